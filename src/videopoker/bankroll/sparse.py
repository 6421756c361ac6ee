"""Arrays over all integer positions that are 0 outside a few segments."""
from __future__ import annotations

from typing import Iterable, NamedTuple

import numpy as np

from ..analysis.arrays import FloatArray, Int64Array


class Segment(NamedTuple):
    """``weight * values[i]`` at each position ``start + i * stride``."""

    start: int
    stride: int
    values: FloatArray
    #: Lets many scaled copies share one array.
    weight: float = 1

    @property
    def stop(self) -> int:
        """The position one stride after the last value."""
        return self.start + len(self.values) * self.stride

    def clip(self, start: int, stop: int) -> Segment:
        """Return the part, which may be empty, from ``start`` to before ``stop``."""
        start_index = max(0, -((self.start - start) // self.stride))
        stop_index = max(0, -((self.start - stop) // self.stride))
        return self._replace(
            start=self.start + start_index * self.stride,
            values=self.values[start_index:stop_index],
        )

    def add_segment(self, other: Segment) -> None:
        """Add ``other`` to ``values`` in place, at the positions that both have."""
        is_aligned = (other.start - self.start) % self.stride == 0
        if is_aligned and other.start < self.stop and self.start < other.stop:
            overlap = other.clip(self.start, self.stop)
            values = self.clip(overlap.start, overlap.stop).values
            values += overlap.weight * overlap.values


def sum_segments(segments: Iterable[Segment], threshold: float) -> list[Segment]:
    """Return the sum of ``segments`` as segments of weight 1 that share no position.

    Values up to ``threshold`` are dropped from both ends of each.
    """
    sums = []
    for group in _group_overlapping_segments(segments):
        start, stride = group[0].start, group[0].stride
        stop = max(segment.stop for segment in group)
        total = Segment(start, stride, np.zeros((stop - start) // stride))
        for segment in group:
            total.add_segment(segment)
        indices = np.flatnonzero(total.values > threshold)
        if len(indices):
            values = np.maximum(total.values[indices[0] : indices[-1] + 1], 0)
            sums.append(Segment(start + int(indices[0]) * stride, stride, values))
    return sums


def flatten_segments(segments: list[Segment]) -> tuple[Int64Array, FloatArray]:
    """Return the ascending positions of one or more ``segments``, and their values."""
    positions = np.concatenate(
        [
            np.arange(segment.start, segment.stop, segment.stride, dtype=np.int64)
            for segment in segments
        ]
    )
    values = np.concatenate([segment.weight * segment.values for segment in segments])
    # A stable sort merges the ascending runs in linear time.
    order = positions.argsort(kind="stable")
    return positions[order], values[order]


def _group_overlapping_segments(segments: Iterable[Segment]) -> list[list[Segment]]:
    """Return groups that share no position with each other, each ordered by start."""
    groups: list[list[Segment]] = []
    # For each remainder modulo the stride, its latest group and where that stops.
    open_groups: dict[int, tuple[list[Segment], int]] = {}
    for segment in sorted(segments, key=lambda segment: segment.start):
        remainder = segment.start % segment.stride
        group, stop = open_groups.get(remainder, ([], segment.start))
        if not group or stop < segment.start:
            group = []
            groups.append(group)
        group.append(segment)
        open_groups[remainder] = (group, max(stop, segment.stop))
    return groups
