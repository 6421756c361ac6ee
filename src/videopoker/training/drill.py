"""Drills: sampled deals, with spaced repetition of the missed topics."""
from __future__ import annotations

import random
from collections import Counter, defaultdict
from typing import Iterable

from .coach import Verdict, grade_hold, minimize_hold
from .difficulty import POOL_BLOCKS, QuestionPool
from .drill_plan import DrillPlan, validate_plan
from .questions import QuestionDealer
from .topics import Topic, get_decision_kind

#: By topic key: "streaks" counts consecutive correct answers, and "due" counts the
#: questions until a repetition.
DrillProgress = dict[str, dict[str, int]]

#: The number of questions until a missed topic is repeated, indexed by its streak.
_REPEAT_INTERVALS = (3, 8, 20)
#: The factor on a topic's sampling weight for each correct answer in its streak.
_STREAK_DECAY = 0.2
_LESSON_COUNT = 3
#: The number of deals to try for one that shows its topic in the sampled state.
_MAX_ATTEMPT_COUNT = 30
#: The number of those attempts that prefer a topic that is due.
_MAX_REPEAT_ATTEMPT_COUNT = 10
#: The maximum share of one kind of decision: for a repetition, and for a new topic.
_MAX_REPEAT_SHARE = 0.25
_MAX_SAMPLED_SHARE = 0.2
#: The shares are of at least this many questions, so that early repetitions fit.
_MIN_SHARE_BASE = 20


class Drill:
    """The questions of ``plan``. Each answer updates the JSON data ``progress``."""

    def __init__(self, plan: DrillPlan, progress: DrillProgress) -> None:
        self.plan = validate_plan(plan)
        self.progress = progress
        #: The verdicts that count toward the score.
        self.verdicts: list[Verdict] = []
        #: Those of ``verdicts`` that are mistakes.
        self.mistakes: list[Verdict] = []
        #: The number of answers that were not scored because of a hint.
        self.hinted_count = 0
        self.question_count = 0
        self._kind_counts: Counter[str] = Counter()
        self._pending_pools: list[QuestionPool] = []
        self._streaks = progress.setdefault("streaks", {})
        self._countdowns = progress.setdefault("due", {})
        self._rng = random.Random(self.plan.seed)
        self._dealer = QuestionDealer(self.plan, self._rng)
        self._topic_key = ""
        self.deal_question()

    def deal_question(self) -> None:
        """Set ``question`` to a new deal, and ``expected_positions`` to its answer."""
        topic, verdict = self._sample_question()
        self._topic_key = topic.key
        self._kind_counts[get_decision_kind(verdict.expected_hold_name)] += 1
        self.question_count += 1
        self.question = verdict.analysis
        expected_hold = minimize_hold(verdict.analysis, verdict.expected_hold)
        self.expected_positions = expected_hold.positions

    def grade_answer(
        self, held_positions: Iterable[int], is_hinted: bool = False
    ) -> Verdict:
        """Return the verdict on ``held_positions``, and record it.

        An answer that ``is_hinted`` is not scored, and is repeated like a mistake.
        """
        verdict = grade_hold(self.question, held_positions, self.expected_positions)
        if is_hinted:
            self.hinted_count += 1
        else:
            self.verdicts.append(verdict)
            if verdict.is_mistake:
                self.mistakes.append(verdict)
        self._update_progress(is_missed=is_hinted or verdict.is_mistake)
        return verdict

    def compute_mistake_cost(self) -> float:
        """Return the credits that ``mistakes`` would cost in play."""
        return sum(mistake.credit_cost for mistake in self.mistakes)

    def select_lessons(self) -> list[Verdict]:
        """Return an example of each of the costliest mistakes, three at most."""
        costs: dict[tuple[str, str], float] = defaultdict(float)
        examples = {}
        for mistake in self.mistakes:
            hold_names = (mistake.expected_hold_name, mistake.actual_hold_name)
            costs[hold_names] += float(mistake.cost)
            examples[hold_names] = mistake
        costliest = sorted(costs, key=costs.__getitem__, reverse=True)[:_LESSON_COUNT]
        return [examples[hold_names] for hold_names in costliest]

    def _pop_pool(self) -> QuestionPool:
        """Return the pool of the next question."""
        if not self._pending_pools:
            remaining_count = max(1, self.plan.hand_count - self.question_count)
            block = POOL_BLOCKS[self.plan.difficulty][:remaining_count]
            self._pending_pools = self._rng.sample(block, len(block))
        return self._pending_pools.pop()

    def _sample_question(self) -> tuple[Topic, Verdict]:
        """Return a topic, and the verdict on its mistake in a new deal.

        A state or the cards' positions can remove the mistake, so deals are retried.
        """
        is_specific = bool(self.plan.habit or self.plan.known_pay_table)
        scheduled_pool = self._pop_pool()
        state, pools = self._dealer.sample_state()
        attempt_count = 0
        while True:
            pool = scheduled_pool if scheduled_pool in pools else next(iter(pools))
            allows_repeat = attempt_count < _MAX_REPEAT_ATTEMPT_COUNT
            topic = self._select_topic(pools[pool], allows_repeat)
            verdict = self._dealer.deal_question(topic, state)
            attempt_count += 1
            if attempt_count == _MAX_ATTEMPT_COUNT or (
                _shows_topic(verdict, topic) and self._dealer.is_in_pool(verdict, pool)
            ):
                return topic, verdict
            # Otherwise the state is kept, so that it is as frequent as in play.
            if is_specific:
                state, pools = self._dealer.sample_state()

    def _update_progress(self, is_missed: bool) -> None:
        key = self._topic_key
        streak = 0 if is_missed else self._streaks.get(key, 0) + 1
        self._streaks[key] = streak
        for scheduled_key in self._countdowns:
            self._countdowns[scheduled_key] -= 1
        if streak >= len(_REPEAT_INTERVALS):
            self._countdowns.pop(key, None)
        elif is_missed or key in self._countdowns:
            self._countdowns[key] = _REPEAT_INTERVALS[streak]

    def _filter_by_share(self, topics: list[Topic], max_share: float) -> list[Topic]:
        """Return the ``topics`` whose kind, if asked, stays within ``max_share``.

        If there are none, return those of the least asked kinds.
        """
        counts = [self._kind_counts[topic.decision_kind] for topic in topics]
        base_count = max(self.question_count + 1, _MIN_SHARE_BASE)
        max_count = max(max_share * base_count - 1, min(counts))
        return [topic for topic, count in zip(topics, counts) if count <= max_count]

    def _select_topic(self, topics: list[Topic], allows_repeat: bool) -> Topic:
        countdowns = self._countdowns
        due_topics = [
            topic
            for topic in self._filter_by_share(topics, _MAX_REPEAT_SHARE)
            if topic.key in countdowns and countdowns[topic.key] <= 1
        ]
        if due_topics and allows_repeat:
            return min(due_topics, key=lambda topic: countdowns[topic.key])
        topics = self._filter_by_share(topics, _MAX_SAMPLED_SHARE)
        candidates = [
            topic
            for topic in topics
            if topic.key not in countdowns and topic.key != self._topic_key
        ] or topics
        weights = list(map(self._compute_weight, candidates))
        return self._rng.choices(candidates, weights)[0]

    def _compute_weight(self, topic: Topic) -> float:
        streak = min(self._streaks.get(topic.key, 0), len(_REPEAT_INTERVALS))
        return topic.total_weight * _STREAK_DECAY**streak


def _shows_topic(verdict: Verdict, topic: Topic) -> bool:
    """Return whether ``verdict`` is the mistake that ``topic`` is about."""
    return bool(verdict.cost) and verdict.expected_hold_name == topic.hold_names[0]
