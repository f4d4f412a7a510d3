"""Makes paragraphs of the text boxes that pdfminer finds on printed pages, and leaves out what is not prose."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import mode

from pdfminer.layout import LAParams, LTComponent, LTLayoutContainer, LTText, LTTextLine, LTTextLineHorizontal
from pdfminer.utils import Rect, get_bound

from ndsm_loader.documents.passages import ends_sentence, unnumbered
from ndsm_loader.documents.superscripts import superscript

LAYOUT = LAParams(char_margin=1.2)
"""pdfminer's defaults, except that a space of over 1.2 ems separates two cells or columns."""
_BULLET = re.compile(r"(?:[•◦▪■●‣∙·*–—\uf0a7\uf0b7-]|\(?\d{1,2}[.)]|\(?[a-z]\))\s+|[•◦▪■●‣\uf0a7\uf0b7]")
_LEADERS = re.compile(r"(?:[.·] ?){5}\s*[\divxlc]*$")
_PAGE_REFERENCE = re.compile(r"(?:^|[\s,–-])\d{1,4}$")


class Text(LTComponent, LTText):
    """A word or a line. Its box stands on its baseline and is one em high. `font` is bold, monospaced or empty."""

    def __init__(self, text: str, left: float, right: float, baseline: float, size: float, font: str) -> None:
        super().__init__((left, baseline, right, baseline + size))
        self.text, self.font = text, font
        self.width = size  # pdfminer measures a gap in widths, and is used to those of single characters.

    def get_text(self) -> str:
        return self.text


@dataclass
class Page:
    number: int
    bounds: Rect
    lines: list[Text]


def read_page(number: int, words: list[Text]) -> Page:
    """A page's lines, from its words in the order in which they were drawn."""
    bounds = get_bound(corner for word in words for corner in ((word.x0, word.y0), (word.x1 + 1, word.y1)))
    words = _without_line_numbers(words)
    groups = LTLayoutContainer(bounds).group_objects(LAYOUT, words) if words else ()
    lines = [_line([word for word in group if isinstance(word, Text)]) for group in groups]
    return Page(number, bounds, _without_page_references([line for line in lines if line.text]))


def _without_line_numbers(words: list[Text]) -> list[Text]:
    """Line numbers count up in equal steps, in a column that has more numbers than words."""
    numbers = [word for word in words if re.fullmatch(r" ?[0-9]{1,5}", word.text)]
    dropped: set[Text] = set()
    for _, aligned in groupby(sorted(numbers, key=lambda word: word.x1), lambda word: round(word.x1)):
        first, *others = aligned
        if not others:
            continue
        column = sorted(filter(first.is_hoverlap, numbers), key=lambda word: -word.y0)
        steps = [int(below.text) - int(above.text) for above, below in pairwise(column)]
        counts_up = bool(steps) and mode(steps) > 0 and 2 * steps.count(mode(steps)) > len(steps)
        if counts_up and 2 * len(column) > sum(map(first.is_hoverlap, words)):
            dropped.update(column)
    return [word for word in words if word not in dropped]


def _line(words: list[Text]) -> Text:
    lettered = [word for word in words if any(map(str.isalpha, word.text))] or words
    main = max(lettered, key=lambda word: (round(word.height), len(word.text)))
    text, right = "", words[0].x0
    runs = [
        (is_raised, list(run))
        for is_raised, run in groupby(
            words, lambda word: word.y0 > main.y0 + 1 and word.height < main.height - 1
        )
    ]
    for (is_raised, run), (_, following) in pairwise([*runs, (False, [])]):
        written = ""
        for word in run:
            is_apart = word.x0 - right > LAYOUT.word_margin * main.height
            written += f" {word.text}" if is_apart else word.text
            right = word.x1
        if is_raised:
            text += " " * written.startswith(" ")
            written = superscript(text, written.strip(), following[0].text if following else "")
        text += written
    fonts = {word.font for word in lettered}
    font = fonts.pop() if len(fonts) == 1 else ""
    return Text(" ".join(text.split()), words[0].x0, right, main.y0, main.height, font)


def _rows(lines: list[Text]) -> dict[int, list[Text]]:
    rows = defaultdict(list)
    for line in lines:
        rows[round(line.y0)].append(line)
    return rows


def _without_page_references(lines: list[Text]) -> list[Text]:
    """The entries of a table of contents or an index end in dots or, on most of a page's rows, in numbers."""
    rows = _rows(lines)
    entries = {y for y, row in rows.items() if any(_LEADERS.search(line.text[-40:]) for line in row)}
    numbered = {y for y, row in rows.items() if _PAGE_REFERENCE.search(row[-1].text[-6:])}
    if 2 * len(numbered) > len(rows):
        entries |= {y for y in numbered if not any(ends_sentence(line.text) for line in rows[y])}
    return [line for line in lines if round(line.y0) not in entries]


def _drop_running_heads(pages: list[Page]) -> None:
    """Drop the pages' first or last rows at each height where most are repeated, numbers aside."""
    outermost = defaultdict(list)
    for page in pages:
        rows = _rows(page.lines)
        for y in {min(rows), max(rows)} if rows else ():
            text = "".join(line.text for line in rows[y])
            gap = min((abs(y - other) for other in rows if other != y), default=0)
            if gap > 2 * rows[y][0].height or not ends_sentence(text):
                outermost[y].append((page, re.sub(r"\d+|\b[ivxlc]+\b|\s", "", text)))
    for y, heads in outermost.items():
        counts = Counter(text for _, text in heads)
        if 2 * sum(count for text, count in counts.items() if count > 1 or not text) > len(heads):
            for page, _ in heads:
                page.lines = [line for line in page.lines if round(line.y0) != y]


def _blocks(page: Page) -> Iterator[list[Text]]:
    """pdfminer's text boxes, each split where a heading, a list item, a cell or code starts."""
    boxed: dict[LTTextLine, Text] = {LTTextLineHorizontal(0): line for line in page.lines}
    for container, line in boxed.items():
        container.add(line)
    for box in LTLayoutContainer(page.bounds).group_textlines(LAYOUT, boxed):
        lines = sorted((boxed[container] for container in box), key=lambda line: (-round(line.y0), line.x0))
        block = lines[:1]
        for above, below in pairwise(lines):
            if not (_continues(above, below, box.x1) or above.font == below.font == "monospaced"):
                yield block
                block = []
            block.append(below)
        yield block


def _continues(above: Text, below: Text, margin: float) -> bool:
    """Whether a sentence runs on from one line to another that is set like it."""
    if round(above.height) != round(below.height) or _BULLET.match(below.text):
        return False
    if re.search(r"\w[-‐\u00ad]$", above.text[-2:]):
        return True
    if above.font != below.font:
        return _is_full(above, below, margin) and not ends_sentence(above.text) and above.text[-1] != ":"
    return _is_full(above, below, margin) or (below.text[0].islower() and not ends_sentence(above.text))


def _is_full(above: Text, below: Text, margin: float) -> bool:
    """Whether a line of several words has no room for the next line's first."""
    next_word = (below.x1 - below.x0) * (len(below.text.split()[0]) + 2) / len(below.text)
    return above.text.count(" ") > 2 and above.x1 + next_word > margin


def _resumes(above: Text, below: Text, margin: float) -> bool:
    """Whether a block goes on with an earlier one's sentence: in a new column or page, or after double spacing."""
    if ends_sentence(above.text) or above.is_voverlap(below) or not _continues(above, below, margin):
        return False
    return (
        above.text.endswith("-")
        or _is_full(above, below, margin)
        or (below.y0 > above.y1 and above.text.count(" ") > 2)
    )


def paragraphs(pages: list[Page]) -> Iterator[tuple[int, str, bool]]:
    """Each paragraph, heading, list item and cell: the page on which it starts, its text, and if it is a heading."""
    for _ in range(2):  # A head or a foot may have two rows.
        _drop_running_heads(pages)
    body_size, body_font = _body_style([line for page in pages for line in page.lines])
    joined: list[tuple[int, list[Text]]] = []
    latest: dict[int, tuple[list[Text], float]] = {}
    """For each size of type: its last paragraph, which may go on past smaller notes, and its right margin."""
    for page in pages:
        for block in _blocks(page):
            size = round(block[0].height)
            earlier, margin = latest.pop(size, ([], 0))
            latest = {other: held for other, held in latest.items() if other > size}
            if body_font != "monospaced" and all(line.font == "monospaced" for line in block):
                continue
            if earlier and _resumes(earlier[-1], block[0], margin):
                earlier += block
            else:
                joined.append((page.number, earlier := block))
            latest[size] = earlier, _right_margin(block[-1], page)
    for number, lines in joined:
        text = "\n".join(line.text for line in lines)
        text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
        is_heading = lines[0].font == "bold" or round(lines[0].height) > body_size
        yield number, unnumbered(text) if is_heading else text, is_heading


def _right_margin(line: Text, page: Page) -> float:
    """Where the lines of a line's column end: the upper quartile, since a title may span two columns."""
    ends = sorted(other.x1 for other in page.lines if other is line or line.is_hoverlap(other))
    return ends[3 * len(ends) // 4]


def _body_style(lines: Sequence[Text]) -> tuple[int, str]:
    """The size and the font of most of the text."""
    styles = Counter[tuple[int, str]]()
    for line in lines:
        styles[round(line.height), line.font] += len(line.text)
    return max(styles, key=styles.__getitem__, default=(0, ""))
