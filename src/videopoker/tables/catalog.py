"""The built-in games and their usual variations, read from data files."""
from __future__ import annotations

import os
from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, Iterable, Mapping, Sequence

import tomli

from ..rules import BETS, MAX_BET, PayLine, PayTable
from .files import read_pay_table_file
from .pay_profile import Order, PayProfile, Pays, get_pays, replace_pays
from .shorthand_readings import Number, read_numbers, select_readings

_DATA_DIRECTORY = os.path.dirname(__file__)
#: In shorthand, marks a column as for bet 5 and in the order of the game's data file.
EXACT_WORD = "exact"


class GameFamily:
    """A game such as Double Bonus, of which casinos offer several pay tables."""

    def __init__(self, name: str, catalog_entry: Mapping[str, Any]) -> None:
        self.name = name
        self.description: str = catalog_entry["description"]
        self.aliases: Sequence[str] = catalog_entry["aliases"]
        #: The nicknames of each variation, keyed by its quoted pays, such as ``9/6``.
        self.nicknames: Mapping[str, Sequence[str]] = catalog_entry.get(
            "variations", {}
        )
        self._quoted_names: Sequence[Sequence[str]] = catalog_entry["quoted"]
        self._quoted_names_by_variation: Mapping[
            str, Sequence[str]
        ] = catalog_entry.get("variation_lines", {})

    @cached_property
    def base_pay_table(self) -> PayTable:
        """The pay table in the game's data file."""
        file_name = f"{self.name.lower().replace(' ', '-')}.toml"
        return read_pay_table_file(os.path.join(_DATA_DIRECTORY, "games", file_name))

    @cached_property
    def profile(self) -> PayProfile:
        """The game's built-in pays and quote forms."""
        all_names = [*self._quoted_names, *self._quoted_names_by_variation.values()]
        return PayProfile(
            self.name,
            self.base_pay_table,
            tuple(self._quotes_by_pays) or (get_pays(self.base_pay_table),),
            tuple(map(self._find_indices, all_names)),
        )

    @cached_property
    def variations(self) -> tuple[PayTable, ...]:
        """The usual pay tables of this game, the default first."""
        return tuple(map(self.build_pay_table, self.profile.variation_pays))

    def build_pay_table(self, pays: Pays) -> PayTable:
        """Return this game with ``pays`` at bet 5, named in shorthand."""
        return self.reprice_pay_table(self.base_pay_table, enumerate(pays))

    def reprice_pay_table(
        self, pay_table: PayTable, new_pays: Iterable[tuple[int, int]]
    ) -> PayTable:
        """Return ``pay_table``, renamed, with each (pay line index, pay at bet 5)."""
        pay_lines = list(pay_table.lines)
        for index, pay in new_pays:
            pay_line = self.base_pay_table.lines[index]
            is_changed = pay != pay_line.pays[-1]
            pay_lines[index] = (
                reprice_pay_line(pay_line, pay) if is_changed else pay_line
            )
        name = self._format_name(pay_lines)
        return replace(pay_table, name=name, lines=tuple(pay_lines))

    def compute_distance(self, pay_table: PayTable) -> float:
        """Return how far the pays of ``pay_table`` are from the nearest variation's."""
        pays = {pay_line.condition: pay_line.pays[-1] for pay_line in pay_table.lines}
        return self.profile.compute_distance(
            tuple(pays[pay_line.condition] for pay_line in self.base_pay_table.lines)
        )

    def find_quoted_pay_lines(self, pay_table: PayTable) -> list[PayLine]:
        """Return the pay lines quoted in the name of ``pay_table``, as in 9/6."""
        pay_lines = {pay_line.condition: pay_line for pay_line in pay_table.lines}
        quote = pay_table.name.partition(" ")[0]
        for form in self.profile.quote_forms:
            lines = [pay_lines[self.base_pay_table.lines[i].condition] for i in form]
            if quote == "/".join(f"{line.pays[-1] / MAX_BET:g}" for line in lines):
                return lines
        return []

    def list_column_names(self, pays: Pays) -> dict[str, Sequence[int]]:
        """Return the columns of ``pays``, per credit and for bet 5, keyed by name."""
        columns = [pays]
        if all(pay % MAX_BET == 0 for pay in pays):
            columns.insert(0, tuple(pay // MAX_BET for pay in pays))
        return {
            f"{self.name} {'-'.join(map(str, column))}": column for column in columns
        }

    @cached_property
    def _quotes_by_pays(self) -> dict[Pays, str]:
        quotes = {}
        for quote in self.nicknames:
            names = self._quoted_names_by_variation.get(quote, self._quoted_names[0])
            pays = replace_pays(
                get_pays(self.base_pay_table),
                self._find_indices(names),
                (int(pay) * MAX_BET for pay in quote.split("/")),
            )
            quotes[pays] = quote
        return quotes

    def _find_indices(self, pay_line_names: Sequence[str]) -> Order:
        names = [pay_line.name for pay_line in self.base_pay_table.lines]
        return tuple(map(names.index, pay_line_names))

    def _format_name(self, pay_lines: Sequence[PayLine]) -> str:
        """Return a name that is also shorthand for exactly ``pay_lines``."""
        pays = tuple(pay_line.pays[-1] for pay_line in pay_lines)
        if quote := self._quotes_by_pays.get(pays):
            nicknames = self.nicknames[quote]
            if nicknames and self.base_pay_table.wild_ranks:
                return f"{quote} {self.name} ({nicknames[0]})"
            return f"{quote} {self.name}"
        usual_pays = self.profile.usual_pays
        if pays == usual_pays:
            return self.name
        for form in self.profile.quote_forms:
            numbers = [pays[index] // MAX_BET for index in form]
            quoted_pays = (number * MAX_BET for number in numbers)
            if (
                replace_pays(usual_pays, form, quoted_pays) == pays
                and numbers == sorted(numbers, reverse=True)
                and self._is_only_reading(numbers, pays)
            ):
                return f"{'/'.join(map(str, numbers))} {self.name}"
        columns_by_name = self.list_column_names(pays)
        for name, column in columns_by_name.items():
            if self._is_only_reading(column, pays):
                return name
        return f"{list(columns_by_name)[-1]} ({EXACT_WORD})"

    def _is_only_reading(self, numbers: Sequence[int], pays: Pays) -> bool:
        readings = read_numbers(self.profile, [Number(number) for number in numbers])
        return {reading.pays for reading in select_readings(readings)} == {pays}


def reprice_pay_line(pay_line: PayLine, max_bet_pay: int) -> PayLine:
    """Return ``pay_line`` paying ``max_bet_pay`` at bet 5, and in proportion below.

    If only a bet of 5 wins the jackpot, the pays at lower bets never increase.
    """
    lower_pays = [max_bet_pay * bet // MAX_BET for bet in BETS[:-1]]
    if pay_line.get_pay(MAX_BET) > pay_line.get_pay(1) * MAX_BET:
        lower_pays = [min(pair) for pair in zip(lower_pays, pay_line.pays)]
    return replace(pay_line, pays=(*lower_pays, max_bet_pay))


def read_data_file(file_name: str) -> dict[str, Any]:
    """Return the contents of this package's TOML file ``file_name``."""
    with open(os.path.join(_DATA_DIRECTORY, file_name), "rb") as file:
        return tomli.load(file)


@lru_cache(maxsize=None)
def get_game_families() -> tuple[GameFamily, ...]:
    """Return every built-in game, in the order of the menus."""
    catalog = read_data_file("catalog.toml")
    return tuple(GameFamily(name, entry) for name, entry in catalog.items())


def get_game_family(name: str) -> GameFamily:
    """Return the built-in game whose name is exactly ``name``."""
    return next(family for family in get_game_families() if family.name == name)


def built_in_tables() -> list[PayTable]:
    """Return every variation of every built-in game, with no feature."""
    return [
        pay_table for family in get_game_families() for pay_table in family.variations
    ]


def find_game_family(pay_table: PayTable) -> GameFamily | None:
    """Return the game with the deck and pay line conditions of ``pay_table``, or None.

    The order of the pay lines is ignored. Of several games, the nearest in pays wins.
    """
    conditions = Counter(pay_line.condition for pay_line in pay_table.lines)
    families = [
        family
        for family in get_game_families()
        if len(family.base_pay_table.lines) == len(pay_table.lines)
        and family.base_pay_table.deck_spec == pay_table.deck_spec
        and Counter(pay_line.condition for pay_line in family.base_pay_table.lines)
        == conditions
    ]
    return min(
        families, key=lambda family: family.compute_distance(pay_table), default=None
    )
