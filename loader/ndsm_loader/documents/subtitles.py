"""Reads the spoken lines of SRT, WebVTT and ASS subtitles. A sentence may run over several cues."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pysubs2

from ndsm_loader.documents.decoding import whole_text
from ndsm_loader.documents.passages import BLANK_LINES, Passage, Source, UnreadableError, ends_sentence
from ndsm_loader.documents.plain import lacks_stops

MAX_PAUSE_MILLISECONDS = 3_000
"""No sentence runs over a longer silence."""
_DRAWING = re.compile(r"^ *Dialogue:.*\\p[1-9].*", re.MULTILINE)
_CUE_START = re.compile(r"^(?: *\d+ *\n)?(.*-->)", re.MULTILINE)
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|[♪♫]")
_TURN = re.compile(r"\s*(?:[-–—]|>>|&gt;&gt;)\s*")
_SPEAKER = re.compile(r"([^\W\d_][\w .'#-]{1,24}):(?:\s+|$)")
_DOTS = re.compile(r"^(?:\.\.\.|…)\s*|\s*(?:\.\.\.|…)$")


class Line(NamedTuple):
    text: str
    number: int
    opens_cue: bool
    opens_turn: bool


def read_subtitles(source: Source) -> Iterator[Passage]:
    lines = list(_lines(whole_text(source)))
    punctuated = not lacks_stops(" ".join(line.text for line in lines))
    sentences: list[list[Line]] = []
    for line in lines:
        last = sentences[-1][-1] if sentences else line
        runs_on = _DOTS.search(last.text) and _DOTS.sub("", line.text)[:1].islower()
        ended = line.opens_cue and (not punctuated or (ends_sentence(last.text) and not runs_on))
        if not sentences or line.opens_turn or ended:
            sentences.append([line])
        elif runs_on:
            sentences[-1][-1:] = [part._replace(text=_DOTS.sub("", part.text)) for part in (last, line)]
        else:
            sentences[-1].append(line)
    for index, parts in enumerate(sentences):
        yield Passage(" ".join(part.text for part in parts), source.name, parts[0].number, opens=not index)


def _lines(text: str) -> Iterator[Line]:
    """The spoken lines, without sounds and speakers' names, and without those that scroll up from the last cue."""
    previous = None
    shown: list[str] = []
    for number, cue in _cues(text):
        lines = [" ".join(line.split()) for line in _SOUND.sub("", cue.plaintext).split("\n") if line.strip()]
        silence = cue.start - previous.end if previous else 0
        scrolled = silence <= 0 and lines[:1] == shown[-1:] and max(len(lines), len(shown)) > 1
        for index, line in enumerate(lines[1:] if scrolled else lines):
            turn = _TURN.match(line)
            line = line[turn.end() :] if turn else line
            speaker = _SPEAKER.match(line)
            named = speaker and speaker[1].isupper()
            spoken = line[speaker.end() :] if speaker and named else line
            if any(map(str.isalnum, spoken)):
                paused = not index and silence > MAX_PAUSE_MILLISECONDS
                yield Line(spoken, number, not index, bool(turn or named or paused))
        previous = cue
        shown = [*shown[-1:], *lines[-1:]] if scrolled else lines


def _cues(text: str) -> Iterator[tuple[int, pysubs2.SSAEvent]]:
    """Yield each cue, with the number of the line that holds its times."""
    is_ass = re.search(r"^\[Events\]", text, re.I | re.M)
    text = _DRAWING.sub("", text) if is_ass else text
    starts = re.compile(r"(Dialogue|Comment):" if is_ass else r"[\d:.,]+ *--> *\d")
    numbers = [number for number, line in enumerate(text.split("\n"), 1) if starts.match(line.strip())]
    kind = "ass" if is_ass else "vtt" if text.lstrip().startswith("WEBVTT") else "srt"
    if kind == "vtt":  # pysubs2 would read its notes, its cues' names and its words' times as speech.
        blocks = (re.search(r"^.*-->(?s:.*)", block, re.M) for block in re.split(r"\n\n+", text))
        text = re.sub(r"<[^<>\n]*>", "", "\n\n".join(block[0] for block in blocks if block))
    text = BLANK_LINES.sub("\n\n", text)
    if not is_ass:  # pysubs2 takes a number on a cue's last line for the next cue's, so each is given one.
        text = _CUE_START.sub(r"\n0\n\1", text) + "\n\n0\n"
    try:
        cues = pysubs2.SSAFile.from_string(text, kind).events
    except (pysubs2.Pysubs2Error, ValueError, LookupError) as error:
        raise UnreadableError("its subtitles are damaged") from error
    if not cues:
        raise UnreadableError("it has no subtitles that ndsm can find")
    for index, cue in enumerate(cues):
        if not cue.is_comment:
            yield numbers[index] if index < len(numbers) else 1, cue
