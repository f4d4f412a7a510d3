"""Reads a language's wordnets: the Open Multilingual Wordnet's tables, and WN-LMF through the `wn` package."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

import regex

from ndsm.core.errors import InputError, need_extra
from ndsm.core.io.files import describe, plain_suffix, text_lines
from ndsm.core.messages import first_few, option
from ndsm.core.text.languages import language_code
from ndsm.core.text.lexicon import MAX_WORD_CHARACTERS
from ndsm.core.text.tokens import respell
from ndsm.core.wordnet.interlingual import interlingual_ids, sense_keys

LMF_SUFFIXES = (".xml", ".lmf", ".tar", ".tgz")
NO_LICENCE = "not stated"
MAX_ALTERNATIVE_WORDS = 2
"""A lemma with commas is a list of alternatives if none has more words than this. A proverb has."""
_ROW = regex.compile(r'\s*"?(\d{8})-([nvasr])"?[ ]*([\t,;|])', regex.IGNORECASE)
_LABEL = regex.compile(r"(?:(\w+):)?((?:lemma|def|exe|count|pron)\b.*)")
_TITLE = regex.compile(r'\s*"?#.*?([\t,;|])\s*"?\w{2,3}"?\s*\1')
_REMARK = regex.compile(r"\([^()]*\)|\[[^][]*\]|\*|\+\p{Han}+$|^(?:PSEUDO)?GAP!$")
"""A gloss in brackets, a footnote's star, a Chinese particle, or the mark of a sense that has no word."""
_READING_AIDS = regex.compile(r"(?<=[\p{Cyrillic}\p{Arabic}\p{Hebrew}])\p{Mn}+")
"""Dictionaries mark stress and vowels, and running text does not."""


@dataclass
class Wordnet:
    """What one wordnet says of WordNet 3.0's synsets, by their IDs. `unlinked` has its words for other meanings."""

    title: str
    licence: str = ""
    url: str = ""
    languages: set[str] = field(default_factory=set)
    words: dict[str, list[str]] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    unlinked: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def add(self, synset: str | None, lemma: str) -> None:
        for word in spellings(lemma):
            if synset not in sense_keys():
                self.unlinked.append(word)
            elif len(word) > MAX_WORD_CHARACTERS or word.endswith("-") or not any(map(str.isalnum, word)):
                self.unread.append(word[:40])
            else:
                self.words.setdefault(str(synset), []).append(word)

    @property
    def notes(self) -> list[str]:
        left_out = {
            "words whose senses have no counterpart in the English WordNet": self.unlinked,
            "lines or lemmas that hold no word, or only an affix": self.unread,
        }
        return [
            f"{self.title}: left out {what}: {first_few(items, 3)}."
            for what, items in left_out.items()
            if items
        ]


def spellings(lemma: str) -> list[str]:
    """The words that a lemma gives, as running text would spell them.

    >>> spellings("παχαίνω,χοντραίνω"), spellings("αρτεμισία (φυτό)"), spellings("за́мок"), spellings("GAP!")
    (['παχαίνω', 'χοντραίνω'], ['αρτεμισία'], ['замок'], [])
    """
    plain = _READING_AIDS.sub("", _REMARK.sub("", respell(lemma).strip())).replace("_", " ")
    listed = [part.split() for part in regex.split(r"[,;](?!\d)", plain)]
    is_list = all(len(words) <= MAX_ALTERNATIVE_WORDS for words in listed)
    return [" ".join(words) for words in (listed if is_list else [plain.split()]) if words]


def read_wordnets(source: str, language: str, encoding: str) -> list[tuple[Wordnet, dict[str, Any]]]:
    """The wordnets of a language in a file, or in a lexicon that `wn` fetches, each with its entry for a manifest."""
    is_file = Path(source).is_file()
    path = Path(source) if is_file else _fetched(source)
    is_table = is_file and plain_suffix(path) not in LMF_SUFFIXES
    held = [_read_table(path, encoding)] if is_table else list(_read_lmf(path, source))
    own = [wordnet for wordnet in held if wordnet.languages <= {language}]
    if not own or language == "en":
        raise InputError(_of_another_language(source, held, language))
    if not any(wordnet.words for wordnet in own):
        raise InputError(
            f"{source} ties no word to a sense of the English WordNet. A wordnet is WN-LMF with interlingual IDs, or "
            "a table with rows such as: 02084071-n, deu:lemma, Hund."
        )
    file = {"kind": "wordnet", **describe(path), "name": path.name if is_file else source.rpartition("/")[2]}
    return [  # A copy may withhold a file's name, so that is no title.
        (
            one,
            file
            | {
                "title": one.title.removesuffix(path.name),
                "licence": one.licence or NO_LICENCE,
                "url": one.url,
            },
        )
        for one in own
    ]


def _of_another_language(source: str, held: list[Wordnet], language: str) -> str:
    theirs = sorted(set().union(*(wordnet.languages for wordnet in held)))
    if theirs == ["en"]:
        return f"{source} is English. For English senses, give {option('senses', True)} in its place."
    if len(theirs) == 1:
        return f"{source} is in {theirs[0]}, and the network in {language}. Build with {option('language', theirs[0])}."
    has = f"has words of {first_few(theirs)}" if theirs else "does not name its language"
    return f"{source} {has}, and the network is in {language}. Give a wordnet of one {option('language')}."


def _read_table(path: Path, encoding: str) -> Wordnet:
    """A row has a synset's ID, a label such as `deu:lemma`, and its text. A first comment names the wordnet."""
    wordnet, codes = Wordnet(path.name), set()
    for number, line in enumerate(text_lines(path, encoding), 1):
        if len(line) > csv.field_size_limit():
            wordnet.unread.append(f"line {number}")
        elif row := _ROW.match(line):
            synset = f"{row[1]}-{row[2].lower().replace('s', 'a')}"  # A satellite is an adjective.
            _, label, *texts = [*_cells(line, row[3]), ""]
            code, kind = labelled.groups() if (labelled := _LABEL.fullmatch(label.lower())) else (None, None)
            codes.add(code)
            if kind == "lemma" and any(texts):
                wordnet.add(synset, texts[0])
            elif kind == "def" and any(texts):  # Its number comes before it.
                wordnet.definitions.setdefault(synset, " ".join(max(texts, key=len).split()))
            elif kind in (None, "lemma"):
                wordnet.unread.append(f"line {number}")
        elif not wordnet.words and (title := _TITLE.match(line)):
            name, code, wordnet.url, wordnet.licence = [*_cells(line, title[1]), "", ""][:4]
            wordnet.title = name.lstrip("# ")
            codes.add(code.lower())
        elif any(map(str.isalnum, line)) and not line.lstrip(' "').startswith("#"):
            wordnet.unread.append(f"line {number}")
    wordnet.languages = set(map(language_code, filter(None, codes)))
    return wordnet


def _cells(line: str, separator: str) -> list[str]:
    return [
        cell.strip() for cell in next(csv.reader([line.strip()], delimiter=separator, skipinitialspace=True))
    ]


def _fetched(name: str) -> Path:
    """`wn` keeps what it has fetched in its own folder."""
    if plain_suffix(Path(name)) in (".tab", *LMF_SUFFIXES) and not name.startswith(("http://", "https://")):
        raise InputError(f"There is no file {name}.")
    need_extra("wordnet", "wn")
    import httpx
    import wn

    try:
        return wn.download(name, add=False, progress_handler=None)
    except wn.ProjectError as error:
        raise InputError(
            f"There is no file {name}, and `wn` has no such lexicon ({error}). `python -m wn projects` lists its own."
        ) from None
    except (wn.Error, httpx.HTTPError) as error:
        raise InputError(
            f"`wn` could not fetch {name} ({error}). Try again, or download it and give the file."
        ) from None


def _read_lmf(path: Path, source: str) -> Iterator[Wordnet]:
    need_extra("wordnet", "wn")
    from wn import Error, lmf, project

    try:
        packages = project.iterpackages(path)
        for package in (package for package in packages if package.type == "wordnet"):
            yield from map(_of_lexicon, lmf.load(package.resource_file(), progress_handler=None)["lexicons"])
    except (Error, ExpatError, AssertionError, KeyError, EOFError) as error:
        raise InputError(
            f"Cannot read {source} as WN-LMF: {str(error) or 'a required part is missing'}."
        ) from None


def _of_lexicon(lexicon: Any) -> Wordnet:
    title, language = f"{lexicon['label']} {lexicon['version']}", language_code(lexicon["language"])
    wordnet, by_index = (
        Wordnet(title, lexicon["license"], lexicon.get("url", ""), {language}),
        interlingual_ids(),
    )
    synsets = {synset["id"]: by_index.get(synset.get("ili", "")) for synset in lexicon.get("synsets", ())}
    for entry in (entry for entry in lexicon.get("entries", ()) if not entry.get("external")):
        for sense in entry.get("senses", ()):
            wordnet.add(synsets.get(sense["synset"]), entry["lemma"]["writtenForm"])
    for synset in lexicon.get("synsets", ()):
        own = (
            one
            for one in synset.get("definitions", ())
            if language_code(one.get("language", language)) == language
        )
        if (known := synsets[synset["id"]]) and (text := next((one["text"] for one in own), "")):
            wordnet.definitions.setdefault(known, " ".join(text.split()))
    return wordnet
