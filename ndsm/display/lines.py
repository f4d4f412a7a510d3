"""A chart of some series of values, with a line for each."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import TYPE_CHECKING

from ndsm.display.pictures import DRAWN_WORDS, new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARKERS = "osD^v<>"


def plot_lines(series: Mapping[str, Sequence[float]], title: str, x_label: str, y_label: str) -> "Figure":
    """Each series' values at 0, 1, 2 and so on. A line has its own marker as well as its colour."""
    left_out = f" ({len(series) - DRAWN_WORDS} more not drawn)" if len(series) > DRAWN_WORDS else ""
    figure, axes = new_figure(8, 5, title + left_out)
    drawn = dict(islice(series.items(), DRAWN_WORDS))
    lines = [axes.plot(values, marker=marker)[0] for values, marker in zip(drawn.values(), cycle(MARKERS))]
    for label in figure.legend(lines, list(drawn), loc="outside right upper", frameon=False).get_texts():
        label.set_parse_math(False)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.locator_params("x", integer=True)
    return figure
