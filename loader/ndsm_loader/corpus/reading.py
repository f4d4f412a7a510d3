"""Reads a recipe's corpus, be it files, folders, a DataFrame or strings, as passages of clean text."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from ndsm_loader.config import Recipe
from ndsm_loader.corpus.marking import marked_pieces
from ndsm_loader.corpus.places import Places
from ndsm_loader.documents import boilerplate, formats, records
from ndsm_loader.documents.cleaning import cleaned, spaced
from ndsm_loader.documents.conllu import Treebank
from ndsm_loader.documents.converter import Converter
from ndsm_loader.documents.decoding import codec_name, refuse_mojibake
from ndsm_loader.documents.files import Folder, are_paths, find_files
from ndsm_loader.documents.formats import FORMATS
from ndsm_loader.documents.hyphens import mended
from ndsm_loader.documents.passages import Passage, Source, UnreadableError
from ndsm_loader.errors import InputError, need_extra
from ndsm_loader.io.files import describe
from ndsm_loader.io.inputs import named_table
from ndsm_loader.messages import option


class Corpus:
    """One reading of a recipe's corpus, and what it met on the way."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.files: list[Path] = []
        """The files that have been read so far. `sources` describes them."""
        self.sources: list[dict[str, Any]] = []
        self.notes: list[str] = []
        self.places = Places()
        self._treebank = Treebank(recipe.keep_forms)
        self.given_parts = self._treebank.parts
        self._converter = Converter()
        self._folders: list[Folder] = []
        self._texts: Iterator[Passage] = iter(())
        if not codec_name(recipe.encoding):
            raise InputError(f"There is no encoding {recipe.encoding!r}. Try utf-8, utf-16 or cp1252.")
        tabular = self._take(recipe.corpus)
        kinds = {source.format for folder in self._folders for source in folder.sources}
        self.annotated = "conllu" in kinds
        """Whether it is a treebank, whose words are taken as given."""
        self._check(kinds, tabular)

    @property
    def skipped(self) -> list[str]:
        return [entry for folder in self._folders for entry in folder.skipped()]

    def pieces(self) -> Iterator[str]:
        """The text as the tokeniser takes it."""
        return marked_pieces(self.places.noted(self.passages()))

    def passages(self) -> Iterator[Passage]:
        """The text, in order, with the place of each part. Given tokens stay as they are written."""
        passages = chain(self._texts, self._from_files())
        if self.recipe.tokenised or self.annotated:
            return passages
        return mended(map(cleaned, passages), self.recipe.language)

    def _take(self, given: Any) -> bool:
        """Find the files, or else set the texts ready. Returns whether they are a DataFrame's."""
        recipe = self.recipe
        table = named_table(given)
        name = "the DataFrame" if table else "strings"
        source = Source(Path(name if table else "The corpus"), name, "", "", recipe.column, recipe.tokenised)
        if table:
            self._texts = self._hashed(source, records.read_rows(source, table))
            return True
        single = isinstance(given, str | os.PathLike)
        if not single and (isinstance(given, bytes) or not isinstance(given, Iterable)):
            raise InputError(f"A corpus is a path, a DataFrame, or paths or texts; found {given!r:.60}.")
        rest = iter([given] if single else given)
        start = list(islice(rest, 20))
        if single or are_paths(start):
            paths = [
                Path(item if isinstance(item, os.PathLike) else str(item)) for item in chain(start, rest)
            ]
            self._folders = find_files(paths, recipe)
        else:
            self._texts = self._hashed(source, records.read_cells(source, enumerate(chain(start, rest), 1)))
        return False

    def _check(self, kinds: set[str], tabular: bool) -> None:
        recipe, used = self.recipe, [FORMATS[kind] for kind in kinds]
        need_extra("documents", *(package for known in used for package in known.needs))
        if self.annotated and len(kinds) > 1 and not recipe.tokenised:
            raise InputError(
                "The corpus mixes CoNLL-U, whose words are taken as given, with other files. "
                f"Give only one kind, or add {option('tokenised', True)} if the other files are tokenised too."
            )
        if self.annotated and recipe.tagger is not None:
            raise InputError(
                f"{option('tagger')} would have no effect on CoNLL-U, which is taken as given. Leave it out."
            )
        if recipe.window == "dependency" and not self.annotated and recipe.tagger is None:
            raise InputError(
                f"{option('window', 'dependency')} needs a parse: give {option('tagger')}, or a corpus in CoNLL-U."
            )
        if recipe.column is not None and not (tabular or any(known.has_columns for known in used)):
            raise InputError(
                f"{option('column')} would have no effect: the corpus has no table. Leave it out."
            )
        listed = any(isinstance(given, str | os.PathLike) for given in (recipe.terms, recipe.stop_words))
        decodes = listed or not all(known.binary for known in used)
        if codec_name(recipe.encoding) != "utf-8" and not decodes:
            raise InputError(
                f"{option('encoding')} would have no effect: the corpus has no text file. Leave it out."
            )

    def _spaced(self, source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
        return spaced(source, passages) if self.recipe.tagger is None else iter(passages)

    def _hashed(self, source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
        """Texts that come from no file, which are described once they have all gone by."""
        digest, size = hashlib.sha256(), 0
        for passage in self._spaced(source, passages):
            data = passage.text.encode()
            digest.update(data + b"\n")
            size += len(data)
            yield passage
        self.sources.append(
            {"kind": "corpus", "name": source.name, "bytes": size, "sha256": digest.hexdigest()}
        )
        self.notes += source.notes

    def _from_files(self) -> Iterator[Passage]:
        with closing(self._converter):
            yield from self._without_repeats()

    def _without_repeats(self) -> Iterator[Passage]:
        """Single works are read first, since what they repeat is known only when all have been."""
        files = [(folder, source) for folder in self._folders for source in folder.sources]
        works = [formats.is_work(source) for _, source in files]
        if sum(works) < boilerplate.MIN_FILES:
            for folder, source in files:
                yield from self._file(folder, source)
            return
        with TemporaryFile() as spool:
            repeats = boilerplate.Repeats(spool)
            for (folder, source), work in zip(files, works, strict=True):
                if work:
                    repeats.add(list(self._file(folder, source)))
            held = repeats.files()
            for (folder, source), work in zip(files, works, strict=True):
                yield from next(held) if work else self._file(folder, source)
        if repeats.left_out:
            self.notes.append(
                f"Paragraphs left out because many files repeat them: {repeats.left_out:,}, "
                f"such as {repeats.example[:60]!r}."
            )

    def _file(self, folder: Folder, source: Source) -> Iterator[Passage]:
        known = FORMATS[source.format]
        if not (known.binary or source.format == "html"):  # A page may name its own encoding.
            refuse_mojibake(source)
        try:
            passages = (
                self._treebank.read(source)
                if source.format == "conllu"
                else self._spaced(source, formats.read(source, self._converter))
            )
            first = next(passages, None)
        except UnreadableError as error:
            folder.unread.append((source.name, error))
            folder.check()
            return
        if first is None:
            folder.pass_over(source.name, "files with no running text")
            return
        yield first
        yield from passages
        self.files.append(source.path)
        self.sources.append({"kind": "corpus", **describe(source.path)})
        self.notes += source.notes
