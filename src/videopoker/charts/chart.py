"""A chart, as immutable and hashable plain data that ``drawing`` renders."""
import enum
from typing import NamedTuple, Union

Coordinates = tuple[float, ...]


class Curve(NamedTuple):
    """A polyline. A layer that has a ``label`` appears in the legend."""

    x_values: Coordinates
    y_values: Coordinates
    color: str
    label: str = ""


class Band(NamedTuple):
    """The filled area between two polylines."""

    x_values: Coordinates
    lower_values: Coordinates
    upper_values: Coordinates
    color: str
    opacity: float
    label: str = ""


class Marker(NamedTuple):
    """One emphasized point."""

    x_value: float
    y_value: float
    color: str


class ReferenceLine(NamedTuple):
    """A dotted horizontal rule across the panel."""

    y_value: float
    color: str
    label: str = ""


class Histogram(NamedTuple):
    """Horizontal bars, one between each two consecutive ``bin_edges``."""

    bin_edges: Coordinates
    bin_weights: Coordinates
    color: str


Layer = Union[Curve, Band, Marker, ReferenceLine, Histogram]


class TickFormat(str, enum.Enum):
    """The notation of the numbers along an axis."""

    DEFAULT = "default"
    #: These two have thousands separators.
    INTEGER = "integer"
    AMOUNT = "amount"
    PERCENT = "percent"
    INTEGER_PERCENT = "integer_percent"


class Axis(NamedTuple):
    """One axis of a panel. A ``minimum`` or ``maximum`` of None fits the data."""

    label: str = ""
    minimum: float | None = None
    maximum: float | None = None
    tick_format: TickFormat = TickFormat.DEFAULT
    is_logarithmic: bool = False


class Panel(NamedTuple):
    """A plotting area, whose ``layers`` are drawn in order."""

    title: str
    x_axis: Axis
    layers: tuple[Layer, ...]
    relative_width: float = 1


class Chart(NamedTuple):
    """Panels side by side, which share one vertical axis."""

    y_axis: Axis
    panels: tuple[Panel, ...]
