"""The pays that a game usually has, and the orders in which they are listed."""
from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby, product
from operator import ne
from typing import Iterable, Iterator, Sequence

from ..rules import MAX_BET, HandKind, PayTable

#: The pay of each pay line at bet 5, in the order of the game's data file.
Pays = tuple[int, ...]
#: The pay line index of each number in a column or a quote.
Order = tuple[int, ...]

#: A pay line that usually pays this much at bet 5 may have a progressive meter.
_MIN_METER_PAY = 75
#: The bounds of a plausible pay, as factors of the lowest and highest built-in one.
_MIN_FACTOR = 0.7
_MAX_FACTOR = 2
_MAX_METER_FACTOR = 10
_MIN_ROYAL_FACTOR = 0.25
_MAX_ROYAL_FACTOR = 50
#: An unusual pay is more often a raised one than a reduced one.
_REDUCTION_WEIGHT = 3


@dataclass(frozen=True, eq=False)
class PayProfile:
    """A game's ``base_pay_table``, built-in pays and the forms that players quote."""

    game_name: str
    base_pay_table: PayTable
    variation_pays: tuple[Pays, ...]
    quote_forms: tuple[Order, ...]

    @cached_property
    def usual_pays(self) -> Pays:
        """The pays of ``base_pay_table``."""
        return get_pays(self.base_pay_table)

    @cached_property
    def royal_index(self) -> int:
        """The index of the royal flush, which every built-in game pays."""
        return self.base_pay_table.royal_index or 0

    def can_have_meter(self, index: int) -> bool:
        """Return whether the pay line ``index`` may be progressive."""
        return self.usual_pays[index] >= _MIN_METER_PAY

    def is_plausible(self, pays: Pays, allow_meters: bool = True) -> bool:
        """Return whether a casino's machine of this game could have ``pays``."""
        return all(
            min_pay <= pay <= (max_meter if allow_meters else max_pay)
            for pay, (min_pay, max_pay, max_meter) in zip(pays, self._pay_bounds)
        )

    @cached_property
    def _pay_bounds(self) -> list[tuple[float, float, float]]:
        """For each pay line: the least and greatest plausible pay, and meter."""
        bounds = []
        for index, built_in_pays in enumerate(zip(*self.variation_pays)):
            min_factor, max_factor, meter_factor = _MIN_FACTOR, _MAX_FACTOR, _MAX_FACTOR
            if index == self.royal_index:
                min_factor = _MIN_ROYAL_FACTOR
                max_factor = meter_factor = _MAX_ROYAL_FACTOR
            elif self.can_have_meter(index):
                meter_factor = _MAX_METER_FACTOR
            low, high = min(built_in_pays), max(built_in_pays)
            min_pay = max(MAX_BET, min(low * min_factor, low - MAX_BET))
            bounds.append((min_pay, high * max_factor, high * meter_factor))
        return bounds

    def count_changes(self, pays: Pays) -> int:
        """Return how many of ``pays`` differ from those of the nearest variation."""
        return min(sum(map(ne, pays, variation)) for variation in self.variation_pays)

    def compute_distance(self, pays: Pays) -> float:
        """Return the weighted log ratio of ``pays`` to the nearest variation's."""
        return min(
            sum(
                max(log_ratio, -log_ratio * _REDUCTION_WEIGHT)
                for pay, usual_pay in zip(pays, variation)
                for log_ratio in [math.log((pay + 1) / (usual_pay + 1))]
            )
            for variation in self.variation_pays
        )

    @cached_property
    def column_orders(self) -> tuple[Order, ...]:
        """The top-down orders of machines and web pages, the data file's first."""
        pay_lines = self.base_pay_table.lines
        indices = range(len(pay_lines))
        hand_kinds = [pay_line.condition.hand_kind for pay_line in pay_lines]
        groups = [tuple(group) for _, group in groupby(indices, hand_kinds.__getitem__)]
        orders = [
            tuple(chain.from_iterable(arrangement))
            for sequence in self._list_group_sequences(groups)
            for arrangement in product(*map(self._list_group_orders, sequence))
        ]
        royals_first = sorted(
            indices, key=lambda index: hand_kinds[index] is not HandKind.ROYAL_FLUSH
        )
        orders.append(tuple(royals_first))
        # Sorted by pay, equal pays of different hand kinds come in either order.
        royal_index = self.royal_index
        metered_groups = [group for group in groups if self.can_have_meter(group[0])]
        tie_order = dict.fromkeys([royal_index, *chain(*metered_groups[::-1], indices)])
        for pays, tied_indices in product(self.variation_pays, (indices, tie_order)):
            orders.append(tuple(sorted(tied_indices, key=lambda index: -pays[index])))
        return tuple(dict.fromkeys(orders))

    def _list_group_sequences(self, groups: list[Order]) -> Iterator[list[Order]]:
        """Yield ``groups``, then with each bonus group swapped with a neighbour."""
        yield groups
        for index, (upper, lower) in enumerate(zip(groups, groups[1:])):
            has_bonus_group = len(upper + lower) > 2
            if index and has_bonus_group and self.can_have_meter(lower[0]):
                yield [*groups[:index], lower, upper, *groups[index + 2 :]]

    def _list_group_orders(self, group: Order) -> list[Order]:
        """Return the orders of one hand kind's pay lines that differ in usual pays."""
        conditions = [pay_line.condition for pay_line in self.base_pay_table.lines]
        ranks = [conditions[index].ranks for index in group]
        kickers_last = sorted(group, key=lambda index: bool(conditions[index].kickers))
        by_rank = sorted(group, key=lambda index: ranks.index(conditions[index].ranks))
        orders: dict[Pays, Order] = {}
        for order in (group, tuple(kickers_last), tuple(by_rank)):
            for directed_order in (order, order[::-1]):
                pays = tuple(self.usual_pays[index] for index in directed_order)
                orders.setdefault(pays, directed_order)
        return list(orders.values())


def get_pays(pay_table: PayTable) -> Pays:
    """Return the pay of each pay line of ``pay_table`` at bet 5."""
    return tuple(pay_line.pays[-1] for pay_line in pay_table.lines)


def replace_pays(pays: Pays, indices: Sequence[int], new_pays: Iterable[int]) -> Pays:
    """Return ``pays`` with ``new_pays`` at ``indices``."""
    pays_by_index = dict(zip(indices, new_pays))
    return tuple(pays_by_index.get(index, pay) for index, pay in enumerate(pays))
