"""Builds strategies, and replays them with the reference player."""
from functools import lru_cache

from videopoker import load_table, make_strategy
from videopoker.analysis.hold_masks import pack_hold_mask
from videopoker.reports.strategy import build_strategy_json
from videopoker.strategy.evaluation import apply_strategy_cards
from videopoker.strategy.strategy_card import find_held_positions
from videopoker.strategy.strategy_file import parse_strategy_card

from .reference_player import ReferencePlayer


def get_strategy(pay_table, level):
    """Return the shared strategy of `pay_table`, which may be a name."""
    return _generate_strategy(load_table(pay_table), level)


@lru_cache(maxsize=None)
def _generate_strategy(pay_table, level):
    return make_strategy(pay_table, level=level)


def evaluate_text(text, pay_table):
    return apply_strategy_cards(
        [parse_strategy_card(text, pay_table)], pay_table, pay_table.create_wager(5)
    )


def find_mismatched_hands(strategy, stride=1):
    """Return the hands, from every `stride`th deal class, on which the holds of
    `strategy` and of the reference player differ in value.
    """
    solver = strategy.stages[0].objective
    player = ReferencePlayer(build_strategy_json(strategy), strategy.table)
    hold_masks = strategy.holds.copy()
    for deal in range(0, solver.deal_classes.count, stride):
        hand = solver.deal_classes.get_cards(deal)
        held_positions = find_held_positions(hand, player.choose_hold(hand))
        hold_masks[deal] = pack_hold_mask(held_positions)
    expected_values = solver.compute_hold_values(hold_masks)
    [deals] = (solver.compute_hold_values(strategy.holds) != expected_values).nonzero()
    return list(map(solver.deal_classes.get_cards, deals))
