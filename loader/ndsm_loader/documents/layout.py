"""Finds the paragraphs among the lines of printed pages, and leaves out what is not running text."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

from ndsm_loader.documents.passages import ends_sentence, unnumbered

MARGIN = 0.15
"""The share of a page's height, at its top and at its foot, in which running heads are looked for."""
_BULLET = re.compile(r"(?:[•◦▪■●‣∙·*–\uf0a7\uf0b7-]|\(?\d{1,2}[.)]|\(?[a-z]\))\s+|[•◦▪■●‣\uf0a7\uf0b7]")
_LEADERS = re.compile(r"(?:[.·] ?){5,}\s*[\divxlc]*$")
_PAGE_REFERENCE = re.compile(r"(?:^|[\s,–-])\d{1,4}$")
_BASELINE = attrgetter("baseline")


@dataclass
class Line:
    """Words that follow one another on a baseline. `bold` and `monospaced` hold for all their letters."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    monospaced: bool

    def extend(self, word: "Line", space: str) -> None:
        if any(map(str.isalpha, word.text)):
            first = not any(map(str.isalpha, self.text))
            self.bold = word.bold and (first or self.bold)
            self.monospaced = word.monospaced and (first or self.monospaced)
        self.text += space + word.text
        self.right = word.right
        if word.size > self.size:
            self.size = word.size
            self.baseline = word.baseline


@dataclass
class Page:
    number: int
    bottom: float
    top: float
    lines: list[Line]

    def rows(self) -> dict[int, list[Line]]:
        """The lines at each height."""
        rows = defaultdict(list)
        for line in self.lines:
            rows[round(line.baseline)].append(line)
        return rows

    @cached_property
    def _upwards(self) -> list[Line]:
        return sorted(self.lines, key=_BASELINE)

    def around(self, line: Line, reach: float) -> list[Line]:
        """The lines less than this far above or below one. The page must have its final lines by now."""
        lowest = bisect_right(self._upwards, line.baseline - reach, key=_BASELINE)
        return self._upwards[lowest : bisect_left(self._upwards, line.baseline + reach, key=_BASELINE)]


@dataclass
class Paragraph:
    page: int
    lines: list[Line]


def paragraphs(pages: list[Page]) -> Iterator[tuple[int, str]]:
    """Each paragraph, heading, list item and cell, after the page on which it starts."""
    _drop_running_heads(pages)
    for page in pages:
        _drop_page_references(page)
    lines = [line for page in pages for line in page.lines]
    sizes = Counter[int]()
    for line in lines:
        sizes[round(line.size)] += len(line.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    typescript = sum(len(line.text) for line in lines if line.monospaced) > 0.9 * sizes.total()
    leading = _leading(lines)
    found: list[Paragraph] = []
    unfinished = None
    for page in pages:
        for block in _blocks(page, leading):
            if all(line.monospaced for line in block) and not typescript:
                unfinished = None
                continue
            in_body = round(block[0].size) == body_size
            if unfinished and in_body and _resumes(unfinished, page, block[0]):
                unfinished.lines += block
                continue
            found.append(Paragraph(page.number, block))
            if round(block[0].size) >= body_size:  # A paragraph may go on past the notes at a page's foot.
                unfinished = found[-1]
    for paragraph in found:
        text = "\n".join(line.text for line in paragraph.lines)
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
        if any(map(str.isalpha, text)):
            first = paragraph.lines[0]
            yield paragraph.page, unnumbered(text) if first.bold or round(first.size) > body_size else text


def _drop_running_heads(pages: list[Page]) -> None:
    """Drop the outermost rows at each height where most pages have, but for numbers, what another page has."""
    heights = defaultdict(list)
    for page in pages:
        rows, margin = page.rows(), MARGIN * (page.top - page.bottom)
        ranked = sorted(rows)
        for height in {*ranked[:2], *ranked[-2:]}:
            if not page.bottom + margin < height < page.top - margin and _stands_apart(height, rows):
                text = " ".join(line.text for line in rows[height])
                heights[height].append((page, re.sub(r"\d+|\b[ivxlc]+\b|\s", "", text)))
    for height, heads in heights.items():
        counts = Counter(text for _, text in heads)
        repeated = sum(count for text, count in counts.items() if count > 1 or not text)
        if 2 * repeated > len(heads) and 4 * len(heads) >= min(len(pages), 20):
            for page, _ in heads:
                page.lines = [line for line in page.lines if round(line.baseline) != height]


def _stands_apart(height: int, rows: dict[int, list[Line]]) -> bool:
    """Whether a row is no part of the page's text: at most one other row follows it at a line's distance."""
    size = rows[height][0].size
    return sum(0 < abs(height - other) < 2.7 * size for other in rows) < 2


def _drop_page_references(page: Page) -> None:
    """Drop the entries of a table of contents or an index, which end in dots or, row after row, in numbers."""
    rows = page.rows().values()
    entries = [row for row in rows if any(_LEADERS.search(line.text[-40:]) for line in row)]
    numbered = [row for row in rows if _PAGE_REFERENCE.search(row[-1].text[-6:])]
    if len(numbered) >= 3 and 2 * len(numbered) > len(rows):
        entries += [row for row in numbered if row not in entries]
    if 5 * len(entries) > 4 * len(rows):  # The rest are its title, and entries that have wrapped.
        entries += [row for row in rows if not ends_sentence(row[-1].text)]
    dropped = {id(line) for row in entries for line in row}
    page.lines = [line for line in page.lines if id(line) not in dropped]


def _leading(lines: Sequence[Line]) -> float:
    """The usual distance, in ems, between two lines of one sentence."""
    steps = Counter(
        round((above.baseline - below.baseline) / above.size, 1)
        for above, below in pairwise(lines)
        if 0 < above.baseline - below.baseline < 3 * above.size and below.text[0].islower()
    )
    return max(steps, key=steps.__getitem__, default=1.3)


def _blocks(page: Page, leading: float) -> Iterator[list[Line]]:
    """Runs of lines that are each the continuation of the last."""
    block: list[Line] = []
    for line in page.lines:
        if block and not _continues(block[-1], line, page, leading):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _continues(above: Line, below: Line, page: Page, leading: float) -> bool:
    step = above.baseline - below.baseline
    if not (0 < step < 1.2 * leading * above.size and below.left < above.right and above.left < below.right):
        return False
    if re.search(r"\w[-‐\u00ad]$", above.text[-2:]):
        return True
    if abs(above.size - below.size) > 0.12 * above.size or _BULLET.match(below.text):
        return False
    if above.monospaced and below.monospaced:
        return True
    wrapped = _is_full(above, below, page)
    if above.monospaced or below.monospaced or above.bold != below.bold:
        return wrapped and not ends_sentence(above.text) and not above.text.endswith(":")
    return wrapped or (below.text[0].islower() and not ends_sentence(above.text))


def _is_full(above: Line, below: Line, page: Page) -> bool:
    """Whether the next word would not have fitted on the line, going by the lines around it."""
    near = page.around(above, 8 * above.size)
    edge = max(line.right for line in near if abs(line.left - above.left) <= 3 * above.size)
    word = (below.right - below.left) * (len(below.text.split()[0]) + 2) / len(below.text)
    slack = 0.05 if ends_sentence(above.text) or above.text.count(" ") < 7 else 0.25
    return above.text.count(" ") > 2 and above.right + word > edge - slack * (edge - above.left)


def _resumes(paragraph: Paragraph, page: Page, first: Line) -> bool:
    """Whether a block at the top of a column or page goes on with a sentence from the foot of the last."""
    last = paragraph.lines[-1]
    moved = all(line is not last for line in page.lines) or first.baseline > last.baseline + 5 * last.size
    alike = abs(first.size - last.size) < 0.12 * last.size and first.bold == last.bold
    broken = not ends_sentence(last.text) and last.text.count(" ") > 2 and not _BULLET.match(first.text)
    return moved and alike and broken and (first.text[0].islower() or last.text.count(" ") > 6)
