"""A game as plain data: its machine, and the events of a deal or draw."""
from __future__ import annotations

from ..reports.card_face import build_card_faces
from ..rules import BETS, Game, Round, Wager
from ..rules.cards import HAND_SIZE
from ..rules.text import format_count
from .commands import Action, Invoke
from .controller import build_buttons, build_pay_rows
from .events import CardsDealt, Event, GameOver, RoundSettled
from .feature_view import build_game_feature_view, build_hand_view
from .key_bindings import get_key
from .view_state import Button, HandView, MachineView, Meter, WinSize

#: A win of at least this many times the stake is big.
_BIG_WIN_RATIO = 20


class _HandViewCache:
    """The hand views of the latest round, which every command until a deal reuses."""

    def __init__(self) -> None:
        self._entry: tuple[Round | None, tuple[HandView, ...]] = None, ()

    def get_hand_views(self, settled_round: Round) -> tuple[HandView, ...]:
        # The key is the round's identity: lru_cache would hash up to 500 cards a call.
        cached_round, hand_views = self._entry
        if settled_round is not cached_round:
            pay_table = settled_round.setup.pay_table
            hand_views = tuple(
                build_hand_view(hand, pay_table) for hand in settled_round.hands
            )
            self._entry = settled_round, hand_views
        return hand_views


_HAND_VIEW_CACHE = _HandViewCache()


def get_enabled_actions(game: Game) -> frozenset[Action]:
    """Return the machine's actions that ``game`` allows now."""
    is_enabled = {
        Action.HINT: game.can_hold,
        Action.BET_ONE: game.can_bet,
        Action.BET_MAX: game.can_bet,
        Action.DEAL: game.can_deal,
        Action.DRAW: game.can_draw,
    }
    return frozenset(action for action in is_enabled if is_enabled[action])


def build_game_view(game: Game) -> MachineView:
    """Return the machine for ``game``, without the coach's feedback."""
    last_round = game.last_round
    wild_ranks = game.table.wild_ranks
    is_staked = game.rules.is_staked
    return MachineView(
        title=game.table.name,
        pay_rows=build_pay_rows(game.table),
        bets=tuple(game.table.bets if is_staked else BETS[:1]),
        bet=game.bet,
        cards=build_card_faces(game.cards, wild_ranks),
        held_positions=tuple(sorted(game.held)),
        can_hold=game.can_hold,
        meters=(
            Meter(f"{game.rules.unit}s", game.balance, includes_win=True),
            *([_build_bet_meter(game.wager)] if is_staked else []),
            Meter("win", last_round.win if last_round else 0, includes_win=True),
        ),
        buttons=_build_game_buttons(game),
        message=game.message,
        badge="TEST MODE" if game.test_mode else "",
        hand_count=game.setup.hand_count,
        feature=build_game_feature_view(game),
        hands=_HAND_VIEW_CACHE.get_hand_views(last_round) if last_round else (),
        is_game_over=game.is_over,
        dealt_pay_row_index=_find_dealt_pay_row_index(game),
    )


def build_move_events(game: Game, is_draw: bool) -> list[Event]:
    """Return the events of the deal or draw that ``game`` has just made."""
    kept_positions = game.held if is_draw else frozenset()
    positions = tuple(i for i in range(HAND_SIZE) if i not in kept_positions)
    events: list[Event] = [CardsDealt(positions, is_draw)]
    if last_round := game.last_round:
        events.append(_build_settled_event(last_round))
    if game.is_over:
        events.append(GameOver())
    return events


def _find_dealt_pay_row_index(game: Game) -> int | None:
    """Return the pay row that the cards win before the draw, or None."""
    if not game.can_hold or game.last_round:
        return None
    index = game.table.find_pay_line_index(game.cards, game.bet)
    is_paid = index is not None and game.table.lines[index].get_pay(game.bet)
    return index if is_paid else None


def _build_bet_meter(wager: Wager) -> Meter:
    total_fee = wager.stake - wager.total_bet
    detail = f"{wager.total_bet:,} + {total_fee:,} fee" if total_fee else ""
    return Meter("bet", wager.stake, detail=detail)


def _build_game_buttons(game: Game) -> tuple[Button, ...]:
    """Return the buttons. At game over, Deal offers a new game."""
    new_game_button = Button(
        Action.DEAL, "New Game", get_key(Invoke(Action.NEW_GAME)), is_enabled=True
    )
    return tuple(
        new_game_button if game.is_over and button.action is Action.DEAL else button
        for button in build_buttons(get_enabled_actions(game))
    )


def _build_settled_event(settled_round: Round) -> RoundSettled:
    win_size = _classify_win(settled_round)
    best_hand = max(settled_round.hands, key=lambda hand: hand.win)
    if win_size is not WinSize.JACKPOT or best_hand.pay_line_index is None:
        return RoundSettled(settled_round.win, win_size)
    setup = settled_round.setup
    return RoundSettled(
        settled_round.win,
        win_size,
        headline=setup.pay_table.lines[best_hand.pay_line_index].name,
        detail=f"Jackpot! {format_count(settled_round.win, setup.rules.unit)}",
    )


def _classify_win(settled_round: Round) -> WinSize:
    """Return the win's size. A hand that pays as much as the royal is a jackpot."""
    pay_table = settled_round.setup.pay_table
    if pay_table.royal_index is not None:
        royal_pay = pay_table.lines[pay_table.royal_index].get_pay(settled_round.bet)
        if any(hand.win >= royal_pay > 0 for hand in settled_round.hands):
            return WinSize.JACKPOT
    if settled_round.win >= _BIG_WIN_RATIO * settled_round.wager.stake:
        return WinSize.BIG
    return WinSize.SMALL if settled_round.win else WinSize.NONE
