"""A game's status in English: what happened, and what to do next."""
from typing import Sequence

from .cards import HAND_SIZE, Card
from .hand_condition import HandCondition
from .hands import HandFeatures, HandKind, build_rank_patterns, has_one_suit
from .pay_table import PayTable
from .ranks import RANKS
from .rounds import Round
from .state import GameState
from .status import StatusKind
from .text import format_count, lowercase_first
from .wager import Wager

_STANDARD_HAND_KINDS = [kind for kind in HandKind if kind is not HandKind.QUICK_QUAD]


def format_status(state: GameState) -> str:
    """Return the message for ``state.status``."""
    prefix = "The deck was reshuffled. " if state.status.was_reshuffled else ""
    return prefix + _format_event(state)


def format_insufficient_credits(state: GameState) -> str:
    """Return why ``state`` cannot pay its stake, and which wagers it could pay."""
    if not state.credits:
        return "Game over: no credits left. Start a new game."
    wager = state.wager
    pay_table = state.setup.pay_table

    def is_affordable(other_wager: Wager) -> bool:
        return other_wager.stake <= state.credits

    bets = [bet for bet in pay_table.bets if is_affordable(wager._replace(bet=bet))]
    hand_counts = [
        hand_count
        for hand_count in pay_table.hand_counts
        if is_affordable(wager._replace(hand_count=hand_count))
    ]
    remedies = []
    if bets:
        remedies.append(f"lower the bet to {max(bets)}")
    if hand_counts:
        remedies.append(f"play at most {format_count(max(hand_counts), 'hand')}")
    advice = " or ".join(remedies) or "choose another game, or start a new one"
    subject = (
        f"{wager.hand_count} hands cost" if wager.hand_count > 1 else "A round costs"
    )
    return f"{subject} {wager.stake} credits; you have {state.credits}: {advice}."


def _format_event(state: GameState) -> str:
    if state.status.kind is StatusKind.ROUND_SETTLED and state.last_round:
        return f"{_format_result(state.last_round)} {_format_next_move(state)}"
    if not state.can_pay_stake:
        return format_insufficient_credits(state)
    match state.status.kind:
        case StatusKind.CARDS_DEALT:
            return _format_deal(state)
        case StatusKind.BET_CHANGED:
            return f"Betting {state.bet}. Deal to play."
        case StatusKind.SETUP_CHANGED:
            return f"{state.setup.pay_table.name}. Deal to play."
        case StatusKind.SETUP_DEFERRED:
            return "Finish this round; your change starts with the next."
        case StatusKind.ROUND_RESUMED:
            move = "draw" if state.can_draw else "deal"
            return f"Welcome back. Your unfinished round is waiting: {move}."
        case StatusKind.CREDITS_RESUMED:
            return "Welcome back. Your credits were kept. Deal to play."
        case StatusKind.RESTARTED_AFTER_GAME_OVER:
            return "Welcome back. Here is a new game. Deal to play."
        case StatusKind.TEST_MODE_STARTED:
            unit = state.setup.rules.unit
            return f"Test mode: play freely for practice {unit}s. Your own are kept."
    if state.wager.fee:
        return f"Welcome! A round costs {state.stake:,} credits. Deal to play."
    if state.setup.rules.is_staked:
        return "Welcome! Choose your bet, then deal."
    return "Welcome! Every win adds to your points. Deal to begin."


def _format_next_move(state: GameState) -> str:
    if state.can_draw:
        return "Draw again, or deal."
    if state.stage_index:
        return f"On to level {state.stage_index + 1}: deal."
    if not state.can_pay_stake:
        return format_insufficient_credits(state)
    if state.last_round and state.last_round.bet != state.wager.bet:
        return f"The bet is now {state.wager.bet}. Deal again."
    return "Deal again."


def _format_deal(state: GameState) -> str:
    bet = state.wager.bet
    pay_line = state.setup.pay_table.score(state.cards, bet)
    prefix = f"{pay_line.name} dealt. " if pay_line and pay_line.get_pay(bet) else ""
    if state.auto_held_positions:
        return f"{prefix}Cards were held for you: change them, or draw."
    return f"{prefix}Choose the cards to hold, then draw."


def _format_result(settled_round: Round) -> str:
    pay_table = settled_round.setup.pay_table
    win_text = format_count(settled_round.win, settled_round.setup.rules.unit)
    hands = settled_round.hands
    if len(hands) > 1 and settled_round.win:
        winner_count = sum(hand.win > 0 for hand in hands)
        return f"{winner_count} of {len(hands)} hands won: {win_text}."
    if hands[0].pay_line_index is None:
        reason = _explain_loss(pay_table, hands[0].cards, settled_round.bet)
        return f"No payout. {reason}".rstrip()
    name = pay_table.lines[hands[0].pay_line_index].name
    if not hands[0].win:
        return f"No payout. {name} pays nothing on this table."
    factor = f" x{hands[0].multiplier}" if hands[0].multiplier > 1 else ""
    return f"{name}{factor}! You win {win_text}."


def _explain_loss(pay_table: PayTable, hand: Sequence[Card], bet: int) -> str:
    """Return why a ``hand`` that resembles a winner has no pay line, or ""."""
    wild_ranks = pay_table.wild_ranks
    hand_features = HandFeatures.from_ranks(
        [card.rank for card in hand], has_one_suit(hand, wild_ranks), wild_ranks
    )
    for hand_kind in reversed(_STANDARD_HAND_KINDS):
        for pattern in reversed(build_rank_patterns(hand_kind)):
            if hand_features.matches(hand_kind, [pattern], is_natural=False):
                ranks = frozenset([pattern[0][0]]) if hand_kind.set_size else None
                name = HandCondition(hand_kind, ranks).name
                return f"{name}{_format_requirement(pay_table, hand_kind, bet)}."
    hand_ranks = {card.rank for card in hand}
    wrapped_ranks = [*RANKS, *RANKS]
    for start in range(len(RANKS)):
        if hand_ranks == set(wrapped_ranks[start : start + HAND_SIZE]):
            return "A straight cannot wrap around the ace."
    return ""


def _format_requirement(pay_table: PayTable, hand_kind: HandKind, bet: int) -> str:
    """Return the clause that names the weakest paying line from ``hand_kind`` up."""
    get_strength = list(HandKind).index
    sort_keys = {
        pay_line: (get_strength(pay_line.condition.hand_kind), pay_line.get_pay(bet))
        for pay_line in pay_table.lines
        if pay_line.get_pay(bet)
        and get_strength(pay_line.condition.hand_kind) >= get_strength(hand_kind)
    }
    if not sort_keys:
        return " is not on this table"
    weakest_line = min(sort_keys, key=sort_keys.__getitem__)
    return f": {lowercase_first(weakest_line.name)} needed"
