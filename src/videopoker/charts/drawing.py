"""Rendering of a chart with matplotlib, in the product's colours."""
from __future__ import annotations

import io
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter
from PIL import Image

from .. import palette
from .chart import Band, Chart, Curve, Histogram, Layer, Marker, Panel, TickFormat

_FONT_POINTS = 9
_POINTS_PER_INCH = 72
_FILE_DPI = 150


def render_image(chart: Chart, size: tuple[int, int], font_size: float) -> Image.Image:
    """Return ``chart`` as an image. ``size`` and ``font_size`` are in pixels."""
    width, height = size
    dpi = _POINTS_PER_INCH * font_size * 0.85 / _FONT_POINTS
    figure = _draw_figure(chart)
    figure.set_dpi(dpi)
    figure.set_size_inches(width / dpi, height / dpi)
    pixels, rendered_size = FigureCanvasAgg(figure).print_to_buffer()
    return Image.frombytes("RGBA", rendered_size, pixels).convert("RGB")


def render_file(chart: Chart, file_format: str) -> bytes:
    """Return ``chart`` as the contents of a file; ``file_format`` is png or svg."""
    buffer = io.BytesIO()
    _draw_figure(chart).savefig(buffer, format=file_format, dpi=_FILE_DPI)
    return buffer.getvalue()


def _draw_figure(chart: Chart) -> Figure:
    figure = Figure(figsize=(9, 4), facecolor=palette.BACKGROUND, layout="tight")
    # matplotlib has no type annotations, and creates many methods at run time.
    axes_grid: Any = figure.subplots(
        ncols=len(chart.panels),
        sharey=True,
        squeeze=False,
        gridspec_kw={"width_ratios": [panel.relative_width for panel in chart.panels]},
    )
    for axes, panel in zip(axes_grid[0], chart.panels):
        _draw_panel(axes, panel)
    first_axes = axes_grid[0][0]
    if chart.y_axis.is_logarithmic:
        first_axes.set_yscale("log")
    first_axes.set_ylim(chart.y_axis.minimum, chart.y_axis.maximum)
    first_axes.set_ylabel(
        chart.y_axis.label, color=palette.MUTED_TEXT, size=_FONT_POINTS
    )
    _set_tick_format(first_axes.yaxis, chart.y_axis.tick_format)
    return figure


def _draw_panel(axes: Any, panel: Panel) -> None:
    axes.set_facecolor(palette.FIELD_BACKGROUND)
    axes.tick_params(colors=palette.MUTED_TEXT, labelsize=_FONT_POINTS)
    axes.grid(color=palette.STRIPE)
    axes.set_axisbelow(True)
    axes.spines[:].set_color(palette.BORDER)
    axes.set_title(panel.title, color=palette.WHITE, size=_FONT_POINTS + 1, loc="left")
    for layer in panel.layers:
        _draw_layer(axes, layer)
    if panel.x_axis.is_logarithmic:
        axes.set_xscale("log")
    axes.set_xlim(panel.x_axis.minimum, panel.x_axis.maximum)
    axes.set_xlabel(panel.x_axis.label, color=palette.MUTED_TEXT, size=_FONT_POINTS)
    _set_tick_format(axes.xaxis, panel.x_axis.tick_format)
    legend_handles, _ = axes.get_legend_handles_labels()
    if legend_handles:
        axes.legend(
            loc="upper left",
            frameon=False,
            labelcolor=palette.WHITE,
            fontsize=_FONT_POINTS,
        )


def _draw_layer(axes: Any, layer: Layer) -> None:
    if isinstance(layer, Curve):
        axes.plot(layer.x_values, layer.y_values, color=layer.color, label=layer.label)
    elif isinstance(layer, Band):
        axes.fill_between(
            layer.x_values,
            layer.lower_values,
            layer.upper_values,
            color=layer.color,
            alpha=layer.opacity,
            linewidth=0,
            label=layer.label,
        )
    elif isinstance(layer, Marker):
        axes.plot([layer.x_value], [layer.y_value], "o", color=layer.color)
    elif isinstance(layer, Histogram):
        axes.hist(
            layer.bin_edges[:-1],
            layer.bin_edges,
            weights=layer.bin_weights,
            orientation="horizontal",
            color=layer.color,
        )
    else:
        axes.axhline(
            layer.y_value,
            color=layer.color,
            linewidth=0.8,
            linestyle=":",
            label=layer.label,
        )


def _set_tick_format(axis: Any, tick_format: TickFormat) -> None:
    if tick_format is TickFormat.INTEGER:
        axis.get_major_locator().set_params(integer=True)
    if tick_format in (TickFormat.INTEGER, TickFormat.AMOUNT):
        axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    elif tick_format is TickFormat.PERCENT:
        axis.set_major_formatter(PercentFormatter(1))
    elif tick_format is TickFormat.INTEGER_PERCENT:
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
