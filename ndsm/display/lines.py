"""A chart of some series of values, with a line for each."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import TYPE_CHECKING

from ndsm.core.errors import need_extra
from ndsm.display.pictures import showable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_LINES = 20
MARKERS = "osD^v<>"


def plot_lines(series: Mapping[str, Sequence[float]], title: str, x_label: str, y_label: str) -> "Figure":
    """Each series' values at 0, 1, 2 and so on. A line has its own marker as well as its colour."""
    need_extra("plot", "matplotlib")
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = showable(Figure)(figsize=(8, 5), layout="constrained")
    axes = figure.subplots()
    drawn = dict(islice(series.items(), MAX_LINES))
    lines = [axes.plot(values, marker=marker)[0] for values, marker in zip(drawn.values(), cycle(MARKERS))]
    for label in figure.legend(lines, list(drawn), loc="outside right upper", frameon=False).get_texts():
        label.set_parse_math(False)
    left_out = f" ({len(series) - MAX_LINES} more not drawn)" if len(series) > MAX_LINES else ""
    axes.set_title(title + left_out, parse_math=False)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return figure
