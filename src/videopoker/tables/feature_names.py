"""The names of features in shorthand and in the titles of pasted tables."""
from __future__ import annotations

import re
from typing import Container, Iterable

from ..rules import TableError
from ..rules.text import join_words, quote_input
from .feature_catalog import FeatureFamily, get_feature_families

#: Games whose rules are not implemented. The words of several also spell a supported
#: game: "bonus double super times pay" is not Double Bonus with Super Times Pay.
_UNSUPPORTED_NAMES = (
    "double super times",
    "double stp",
    "dstp",
    "super hot roll",
    "bonus streak",
    "ultimate x gold",
    "super triple play",
    "spin poker",
    "spin fever",
    "dream card",
    "wheel poker",
    "split card",
    "powerhouse",
)


def extract_feature(
    text: str, ignored_aliases: Container[str] = ()
) -> tuple[FeatureFamily | None, str]:
    """Return the feature that ``text`` names, if any, and ``text`` without the name.

    Raise TableError if ``text`` names several features, or an unsupported one.
    """
    # "Double double" and "triple double" are games, whatever follows them.
    if match := _search_names(_UNSUPPORTED_NAMES, text, "(?<!double.)(?<!triple.)"):
        raise TableError(
            f"{quote_input(match[0])} is a feature whose rules are not supported"
        )
    feature_families = []
    for family in get_feature_families():
        aliases = [name for name in family.aliases if name not in ignored_aliases]
        if match := _search_names([family.name, *aliases], text, r"(?:\bwith )?"):
            text = match.re.sub(" ", text)
            feature_families.append(family)
    if len(feature_families) > 1:
        names = join_words((family.name for family in feature_families), "and")
        raise TableError(f"a game can have one feature, not {names}")
    return next(iter(feature_families), None), text


def _search_names(names: Iterable[str], text: str, prefix: str) -> re.Match[str] | None:
    """Search for ``prefix`` and one of ``names``: whole words, in any spacing."""
    lower_text = text.lower()
    word_lists = (
        re.findall(r"\w+", name.lower())
        for name in sorted(names, key=len, reverse=True)
    )
    # A substring test is far faster than the pattern, and rules out most names.
    alternatives = "|".join(
        r"[\W_]{0,3}".join(words)
        for words in word_lists
        if all(word in lower_text for word in words)
    )
    pattern = rf"{prefix}(?<![^\W\d_])(?:{alternatives})s?(?![^\W\d_])"
    return re.search(pattern, text, re.I) if alternatives else None
