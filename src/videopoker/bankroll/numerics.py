"""Numerical functions that the bankroll calculations share."""
from __future__ import annotations

from math import sqrt
from typing import Callable, NamedTuple

import numpy as np

from ..analysis.arrays import FloatArray, Int64Array
from ..rules.validation import require_integer

#: The half-width of a 95% normal confidence interval, in standard deviations.
Z_SCORE_95 = 1.959964
#: A probability under exp(-40), or 4e-18, is below the precision of float64 sums.
_NEGLIGIBLE_LOG_PROBABILITY = -40


class Estimate(NamedTuple):
    """A ``value`` and its 95% ``margin``, which is 0 if the value is exact."""

    value: float
    margin: float = 0


def estimate_mean(samples: FloatArray | Int64Array) -> Estimate:
    """Return the mean of the independent ``samples``, with its margin."""
    margin = Z_SCORE_95 * float(samples.std()) / sqrt(len(samples))
    return Estimate(float(samples.mean()), margin)


def compute_chernoff_bound(
    steps: Int64Array, probabilities: FloatArray, step_count: int
) -> Int64Array:
    """Return a total that up to ``step_count`` steps exceed with negligible odds.

    ``steps`` is ``[step]``, ``probabilities`` is ``[..., step]``, and the result is
    ``[...]``. It is never negative.
    """
    rates = np.geomspace(1e-3, 300, 60) / max(1, np.abs(steps).max())
    moments = probabilities @ np.exp(np.outer(steps, rates))
    # A moment under 1 would bound only the last total, and not the earlier ones.
    log_moments = np.log(np.maximum(moments, 1))
    bounds = (step_count * log_moments - _NEGLIGIBLE_LOG_PROBABILITY) / rates
    max_totals = step_count * np.where(probabilities > 0, steps, 0).max(axis=-1)
    tightest_bounds = np.ceil(bounds.min(axis=-1))
    return np.clip(tightest_bounds, 0, np.maximum(max_totals, 0)).astype(np.int64)


def choose_fft_size(length: int) -> int:
    """Return a size of at least ``length`` that has only small prime factors."""
    power_of_two = 1 << max(0, length.bit_length() - 3)
    sizes = (factor * power_of_two for factor in (4, 5, 6, 8))
    return next(size for size in sizes if size >= length)


def convolve(first: FloatArray, second: FloatArray, length: int) -> FloatArray:
    """Return the first ``length`` terms of the convolution of the two, by FFT."""
    first, second = first[:length], second[:length]
    size = choose_fft_size(max(length, len(first) + len(second)))
    spectrum = np.fft.rfft(first, size) * np.fft.rfft(second, size)
    return np.fft.irfft(spectrum, size)[:length]


def create_convolution(kernel: FloatArray) -> Callable[[FloatArray], FloatArray]:
    """Return :func:`convolve` for arrays as long as ``kernel``, reusing its FFT."""
    size = choose_fft_size(2 * len(kernel))
    spectrum = np.fft.rfft(kernel, size)

    def convolve_kernel(values: FloatArray) -> FloatArray:
        return np.fft.irfft(np.fft.rfft(values, size) * spectrum, size)[: len(kernel)]

    return convolve_kernel


def compute_probability_margin(probability: float, sample_count: int) -> float:
    """Return the Agresti-Coull 95% margin of a ``probability`` that was sampled."""
    count = sample_count + Z_SCORE_95**2
    center = (probability * sample_count + Z_SCORE_95**2 / 2) / count
    half_width = Z_SCORE_95 * sqrt(center * (1 - center) / count)
    return half_width + abs(center - probability)


def encode_seed(seed: int) -> list[int]:
    """Return ``seed``, which may be negative, as entropy for numpy's generators."""
    return list(str(seed).encode())


def require_count(value: float, name: str) -> int:
    """Return ``value``, which may be a float such as 1e6, as an ``int``.

    Any other value raises an InputError that calls it ``name``.
    """
    if isinstance(value, (float, np.floating)) and float(value).is_integer():
        return int(value)
    return require_integer(value, name)
