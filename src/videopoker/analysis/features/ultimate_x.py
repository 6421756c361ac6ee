"""Ultimate X, solved as an average-reward Markov decision process.

The state is the sum of the multipliers. A hold is worth that sum times its mean pay,
plus the mean *relative value* of the next sum, which adds one multiplier for each hand.
"""
from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from typing import Iterator, NamedTuple, Sequence

import numpy as np

from ...rules import InputError
from ...rules.features import FeatureState
from ...rules.features.ultimate_x import UltimateX
from ..arrays import FloatArray, IndexArray, IntArray, freeze_array, sum_by_index
from ..hand import HoldResult
from ..results import Analysis, PayLineOdds
from .hold_candidates import HoldCandidates, HoldFilter, group_candidates
from .solution import GameSolution

#: Iteration stops when the gain of every state agrees to this relative error.
_TOLERANCE = 1e-13
_MAX_ITERATION_COUNT = 1000
#: The first margin of the hold filter, as a share of a round's win at the plain pays.
_INITIAL_MARGIN_SHARE = 0.03
_FUTURE_VALUE_DIGITS = 12
_FFT_BATCH_SIZE = 1024


class Policy(NamedTuple):
    """The play in every state. Index ``state`` is the sum less the number of hands."""

    candidates: HoldCandidates
    #: [option, state]: the probability of each next sum.
    transitions: FloatArray
    #: [state]: the credits by which it beats the state without multipliers.
    relative_values: FloatArray
    #: [state, deal_group]: the option that is played.
    option_indices: IndexArray


class UltimateXSolution(GameSolution):
    """Relative value iteration over the holds that can provably be the best."""

    @cached_property
    def multipliers(self) -> tuple[int, ...]:
        """``[pay_line]``: the multiplier that it earns, ending with 1 for no win."""
        feature = self.pay_table.feature
        assert isinstance(feature, UltimateX)
        return tuple(
            feature.get_earned_multiplier(pay_line, self.wager.hand_count)
            for pay_line in (*self.pay_table.lines, None)
        )

    @property
    def sum_range(self) -> range:
        """The sums of multipliers, in the order of the ``state`` axis."""
        hand_count = self.wager.hand_count
        return range(hand_count, hand_count * max(self.multipliers) + 1)

    @cached_property
    def policy(self) -> Policy:
        """The converged policy."""
        solver = self.solver
        state_count = len(self.sum_range)
        if self._fixed_hold_masks is not None:
            class_indices = np.arange(solver.deal_classes.count, dtype=np.intp)
            hold_masks = self._fixed_hold_masks.astype(np.intp)
            return self._iterate_values(
                group_candidates(solver, class_indices, hold_masks, state_count)
            )
        hand_count = self.wager.hand_count
        slope = float(solver.compute_mean_return(solver.best_values)) * solver.bet
        hold_filter = HoldFilter(
            solver, self.multipliers, self.sum_range, slope * hand_count
        )
        margin = _INITIAL_MARGIN_SHARE * slope * hand_count
        while True:
            holds = hold_filter.select_holds(margin)
            candidates = group_candidates(solver, *holds, state_count)
            policy = self._iterate_values(candidates)
            # The filter took relative values to be linear. If their deviations span
            # less than the margin, no dropped hold can be best: the policy is optimal.
            deviations = policy.relative_values - slope * self._sums
            required_margin = 1.001 * float(np.ptp(deviations))
            if required_margin <= margin:
                return policy
            margin = 1.25 * required_margin

    @cached_property
    def sum_probabilities(self) -> FloatArray:
        """``[state]``: the share of rounds that start in it, in the long run."""
        transitions = self._option_probabilities @ self.policy.transitions
        equations = transitions.T - np.eye(len(transitions))
        equations[0] = 1
        probabilities = np.linalg.solve(equations, np.eye(len(transitions))[0])
        return freeze_array(np.maximum(probabilities, 0))

    @cached_property
    def analysis(self) -> Analysis:
        bet, hand_count, _ = self.wager
        stake = self.wager.stake
        # [state, pay_line]
        outcomes = self._option_probabilities @ self.policy.candidates.option_outcomes
        probabilities = self.sum_probabilities @ outcomes
        multiplied_counts = (self.sum_probabilities * self._sums) @ outcomes
        mean_win = float(multiplied_counts @ self._pays)
        odds = tuple(
            PayLineOdds(
                pay_line.name,
                Fraction(pay_line.get_pay(bet), bet),
                probability,
                count * bet / stake / (probability or 1),
            )
            for pay_line, probability, count in zip(
                self.pay_table.lines, probabilities.tolist(), multiplied_counts.tolist()
            )
        )
        variance = self._compute_variance(mean_win) * hand_count / stake**2
        return Analysis(
            self.pay_table, bet, mean_win / stake, variance, odds, hand_count
        )

    @cached_property
    def state_probabilities(self) -> dict[FeatureState, float]:
        # For each sum, the likeliest multipliers that give it, built a hand at a time.
        shares: dict[int, float] = {}
        line_probabilities = [odds.probability for odds in self.analysis.lines]
        line_probabilities.append(1 - sum(line_probabilities))
        for multiplier, probability in zip(self.multipliers, line_probabilities):
            shares[multiplier] = shares.get(multiplier, 0) + probability
        examples: dict[int, tuple[float, FeatureState]] = {0: (1.0, ())}
        for _ in range(self.wager.hand_count):
            extensions = sorted(
                (weight * share, (*state, multiplier))
                for weight, state in examples.values()
                for multiplier, share in shares.items()
            )
            examples = {sum(state): (weight, state) for weight, state in extensions}
        return {
            examples[total][1]: probability
            for total, probability in zip(
                self.sum_range, self.sum_probabilities.tolist()
            )
            if total in examples and probability
        }

    def get_hold_masks(self, state: FeatureState) -> IntArray:
        policy = self.policy
        candidates = policy.candidates
        option_values = sum(state) * (candidates.option_outcomes @ self._pays)
        option_values += policy.transitions @ policy.relative_values
        class_starts = np.flatnonzero(np.diff(candidates.class_indices, prepend=-1))
        values = option_values[candidates.option_indices]
        return candidates.hold_masks[_find_maxima(values, class_starts)]

    def compute_future_values(
        self, holds: Sequence[HoldResult], state: FeatureState
    ) -> list[float]:
        outcomes = np.array([hold.probabilities for hold in holds])
        outcomes = np.column_stack([outcomes, 1 - outcomes.sum(axis=1)])
        transitions = self._convolve_multipliers(outcomes, self.wager.hand_count)
        values = transitions @ self.policy.relative_values / self.wager.total_bet
        # Rounding keeps holds with the same outcomes exactly tied.
        return np.maximum(values, 0).round(_FUTURE_VALUE_DIGITS).tolist()

    @property
    def _sums(self) -> FloatArray:
        return np.array(self.sum_range, float)

    @property
    def _pays(self) -> FloatArray:
        return np.array(self.solver.pays, float)

    @cached_property
    def _option_probabilities(self) -> FloatArray:
        """``[state, option]``: the probability that the deal is played that way."""
        candidates = self.policy.candidates
        option_count = len(candidates.option_outcomes)
        probabilities = np.empty((len(self.sum_range), option_count))
        for row, options in zip(probabilities, self.policy.option_indices):
            row[:] = sum_by_index(options, candidates.group_probabilities, option_count)
        return probabilities

    def _convolve_multipliers(
        self, outcomes: FloatArray, hand_count: int
    ) -> FloatArray:
        """Return ``[option, state]``: the distribution of ``hand_count`` hands' gains.

        A hand's gain is its multiplier less 1; ``outcomes`` is ``[option, pay_line]``.
        """
        state_count = len(self.sum_range)
        # A power of two is the quickest length, and padding prevents wrap-around.
        length = 1 << state_count.bit_length()
        gains = np.array(self.multipliers, np.intp) - 1
        line_spectra = np.fft.rfft(np.eye(length)[gains])
        distributions = np.empty((len(outcomes), state_count))
        for start in range(0, len(outcomes), _FFT_BATCH_SIZE):
            rows = slice(start, start + _FFT_BATCH_SIZE)
            spectra = (outcomes[rows] @ line_spectra) ** hand_count
            distributions[rows] = np.fft.irfft(spectra, length)[:, :state_count]
        return distributions

    def _iterate_values(self, candidates: HoldCandidates) -> Policy:
        outcomes = candidates.option_outcomes
        transitions = self._convolve_multipliers(outcomes, self.wager.hand_count)
        mean_pays = outcomes @ self._pays
        # Most deal groups have one choice, so they need no maximum in any state.
        first_options = candidates.choice_options[candidates.group_starts]
        sizes = np.diff(candidates.group_starts, append=len(candidates.choice_options))
        has_choice = sizes > 1
        probabilities = candidates.group_probabilities
        forced_probabilities = sum_by_index(
            first_options, probabilities * ~has_choice, len(outcomes)
        )
        options = candidates.choice_options[np.repeat(has_choice, sizes)]
        starts = np.cumsum([0, *sizes[has_choice].tolist()], dtype=np.intp)[:-1]
        choice_pays = mean_pays[options]
        choice_probabilities = probabilities[has_choice]
        relative_values = np.zeros(len(self.sum_range))
        for _ in range(_MAX_ITERATION_COUNT):
            futures = transitions @ relative_values
            choice_futures = futures[options]
            totals = self._sums * (forced_probabilities @ mean_pays)
            totals += forced_probabilities @ futures
            totals += [
                np.maximum.reduceat(values, starts) @ choice_probabilities
                for values in self._compute_state_values(choice_pays, choice_futures)
            ]
            error = np.ptp(totals - relative_values)
            relative_values = totals - totals[0]
            if error <= _TOLERANCE * totals[-1]:
                option_indices = np.tile(first_options, (len(totals), 1))
                for row, values in zip(
                    option_indices,
                    self._compute_state_values(choice_pays, choice_futures),
                ):
                    row[has_choice] = options[_find_maxima(values, starts)]
                return Policy(
                    candidates,
                    freeze_array(transitions),
                    freeze_array(relative_values),
                    freeze_array(option_indices),
                )
        raise InputError(f"the values of {self.pay_table.name} do not converge")

    def _compute_state_values(
        self, mean_pays: FloatArray, futures: FloatArray
    ) -> Iterator[FloatArray]:
        """Yield each state's values in turn, since all of them can take gigabytes."""
        return (total * mean_pays + futures for total in self.sum_range)

    def _compute_variance(self, mean_win: float) -> float:
        """Return the long-run variance of a round's win, in squared credits.

        Carried multipliers correlate the rounds. Adding the change in relative value to
        each win removes that correlation, and leaves a long total all but unchanged.
        """
        policy = self.policy
        hand_count = self.wager.hand_count
        outcomes = policy.candidates.option_outcomes
        values = policy.relative_values
        gains = np.array(self.multipliers, np.intp) - 1
        # [option, state]: the gains of all hands but one.
        other_gains = self._convolve_multipliers(outcomes, hand_count - 1)
        # [pay_line, state]: the relative value if that one hand makes the pay line.
        padded_values = np.pad(values, (0, int(gains.max())))
        shifted_values = np.array([padded_values[g : g + len(values)] for g in gains])
        mean_pays = outcomes @ self._pays
        pay_variances = outcomes @ self._pays**2 - mean_pays**2
        pay_value_products = (outcomes * (other_gains @ shifted_values.T)) @ self._pays
        # [state]: its probability times the mean sum of its squared multipliers.
        option_shares = self.sum_probabilities @ self._option_probabilities
        gains_by_line = (outcomes * option_shares[:, None]).T @ other_gains
        square_sums = np.zeros(len(padded_values))
        for gain, row in zip(gains.tolist(), gains_by_line):
            square_sums[gain : gain + len(values)] += hand_count * (gain + 1) ** 2 * row
        # The mean of (win + next relative value) ** 2, by the terms of its expansion.
        probabilities = self._option_probabilities
        mean_squares = (
            self._sums**2 * (probabilities @ mean_pays**2)
            + 2 * self._sums * (probabilities @ pay_value_products)
            + probabilities @ (policy.transitions @ values**2)
        )
        variance = self.sum_probabilities @ (mean_squares - (mean_win + values) ** 2)
        variance += square_sums[: len(values)] @ (probabilities @ pay_variances)
        return max(0.0, float(variance))


def _find_maxima(values: FloatArray, starts: IndexArray) -> IndexArray:
    """Return the index of the first maximum of ``values`` in each run.

    ``starts`` has the index at which each run begins.
    """
    maxima = np.maximum.reduceat(values, starts)
    run_lengths = np.diff(starts, append=len(values))
    indices = np.flatnonzero(values == np.repeat(maxima, run_lengths))
    return indices[np.searchsorted(indices, starts)]
