"""Formatting of the numbers in reports."""
from __future__ import annotations

from fractions import Fraction

from ..amounts import Coin


def format_percent(value: float | Fraction, decimal_count: int = 2) -> str:
    """Return ``value``, a fraction of 1, as a percentage."""
    return f"{float(value):,.{decimal_count}%}"


def format_probability(probability: float) -> str:
    """Return ``probability`` as a percentage that is 0 or 100 only if exactly so."""
    if 0 < probability < 1e-6:
        return "under 0.0001%"
    if 1 - 5e-5 < probability < 1:
        return "over 99.99%"
    return format_percent(probability, 4 if 0 < probability < 0.001 else 2)


def format_one_in(probability: float | Fraction) -> str:
    """Return the N of "1 in N" for ``probability``, or "never" if it is 0."""
    if not probability:
        return "never"
    decimal_count = 0 if probability < 0.001 else 1
    return f"{1 / float(probability):,.{decimal_count}f}"


def format_decimal(value: float | Fraction) -> str:
    """Return ``value`` with at most two decimals, and no trailing zeros."""
    return f"{float(value):,.2f}".rstrip("0").rstrip(".")


def format_points(return_difference: float | Fraction) -> str:
    """Return ``return_difference``, a fraction of 1, in percentage points."""
    percentage_points = float(return_difference) * 100
    decimal_count = 7 if 0 < abs(percentage_points) < 0.0001 else 4
    return f"{percentage_points:,.{decimal_count}f}"


def format_rough_amount(credits: float, coin: Coin) -> str:
    """Return ``credits`` in the unit of ``coin``, to two significant digits."""
    return coin.format_amount(float(f"{float(credits * coin.value):.2g}") / coin.value)


def format_wager(bet: int, hand_count: int) -> str:
    """Return ``bet 5``, or ``bet 5, 3 hands`` if ``hand_count`` is more than 1."""
    return f"bet {bet}, {hand_count} hands" if hand_count > 1 else f"bet {bet}"
