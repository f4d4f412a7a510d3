"""A matrix of scores as a heat map."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from ndsm.display.pictures import LABEL_CHARACTERS, new_figure
from ndsm.display.text import cell

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LABELS, NUMBERED = 100, 12
"""An axis has at most `LABELS` labels. The cells show their scores if neither side is longer than `NUMBERED`."""


def draw(
    values: np.ndarray, rows: Sequence[str], columns: Sequence[str], title: str, groups: Sequence[str] = ()
) -> "Figure":
    """No answer is grey. `groups` names each row's group; those of one group are boxed, and must stand together."""
    steps = [ceil(count / LABELS) for count in values.shape]
    if max(steps) > 1:
        title += f" (one label in {max(steps)} is shown)"
    height, width = (max(3, 0.17 * min(count, LABELS)) for count in values.shape)
    figure, axes = new_figure(width + 4, height + 2.5, title)
    from matplotlib.patches import Rectangle

    low, high = np.nanmin(values, initial=0), np.nanmax(values, initial=1)
    axes.set_facecolor("#cccccc")
    figure.colorbar(axes.imshow(values, "viridis", vmin=low, vmax=high, aspect="auto"), shrink=0.7)
    for axis, labels, step, turn in ((axes.yaxis, rows, steps[0], 0), (axes.xaxis, columns, steps[1], 90)):
        shown = list(map(_short, labels[::step]))
        axis.set_ticks(range(0, len(labels), step), shown, rotation=turn, fontsize=9, parse_math=False)
    if max(values.shape) <= NUMBERED:
        for row, column in np.argwhere(np.isfinite(values)):
            colour = "black" if values[row, column] > (low + high) / 2 else "white"
            axes.text(column, row, f"{values[row, column]:.2f}", ha="center", va="center", c=colour, size=7)
    start, middles = 0, {}
    for name, members in groupby(groups):
        size = len(list(members))
        if name:
            axes.add_patch(Rectangle((start - 0.5, start - 0.5), size, size, fill=False, edgecolor="white"))
            middles[start + (size - 1) / 2] = _short(name)
        start += size
    if middles:
        axes.secondary_yaxis("right").set_yticks(list(middles), list(middles.values()), parse_math=False)
    return figure


def _short(label: str) -> str:
    return cell(label if len(label) <= LABEL_CHARACTERS else f"{label[: LABEL_CHARACTERS - 1]}…")
