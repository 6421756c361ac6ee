"""The running totals of one session."""
from __future__ import annotations

from dataclasses import dataclass

from ..rules.state import GameState
from ..rules.text import format_count
from ..storage.records import RoundRecord


@dataclass
class SessionTotals:
    """Counts of the rounds played since the program or a game started."""

    round_count: int = 0
    credits_staked: int = 0
    credits_won: int = 0
    graded_count: int = 0
    correct_count: int = 0
    #: The greatest win of one hand in credits, and the name of its pay line.
    best_win: tuple[int, str] = (0, "")

    def add_record(self, record: RoundRecord) -> None:
        """Add the deal and draw in ``record``."""
        settled_round = record.settled_round
        if not settled_round.stage_index:
            self.round_count += 1
        if settled_round.setup.rules.is_staked:
            self.credits_staked += settled_round.stake
            self.credits_won += settled_round.win
            hand = max(settled_round.hands, key=lambda hand: hand.win)
            if hand.pay_line_index is not None and hand.win > self.best_win[0]:
                pay_line = settled_round.setup.pay_table.lines[hand.pay_line_index]
                self.best_win = hand.win, pay_line.name
        if record.verdict:
            self.graded_count += 1
            self.correct_count += not record.verdict.is_mistake

    def format_summary(self, state: GameState) -> str:
        """Return the totals and the balance in ``state`` as a sentence or two."""
        summary = f"You played {format_count(self.round_count, 'round')}"
        if state.setup.rules.is_staked:
            summary += (
                f", bet {self.credits_staked:,}, won {self.credits_won:,} "
                f"and now have {format_count(state.credits, 'credit')}."
            )
        else:
            summary += f" and scored {format_count(state.points, 'point')}."
        return summary + self._format_accuracy()

    def format_game_over(self) -> str:
        """Return the totals and the best win, for a game with no credits left."""
        if not self.round_count:
            return "No credits are left."
        summary = (
            f"You played {format_count(self.round_count, 'round')}, bet "
            f"{format_count(self.credits_staked, 'credit')} "
            f"and won {self.credits_won:,}."
        )
        win, pay_line_name = self.best_win
        if win:
            summary += f" Best hand: {pay_line_name}, for {win:,}."
        return summary + self._format_accuracy()

    def _format_accuracy(self) -> str:
        if not self.graded_count:
            return ""
        return f" Right holds: {self.correct_count:,} of {self.graded_count:,}."
