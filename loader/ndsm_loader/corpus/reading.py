"""Reads a recipe's corpus, be it files, folders, a DataFrame or strings, as passages of clean text."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, compress, islice
from pathlib import Path
from typing import Any

from ndsm.core.errors import InputError, need_extra
from ndsm.core.io.files import codec, describe, sha256
from ndsm.core.io.inputs import named_table
from ndsm.core.messages import first_few, notice, option
from ndsm_loader.config import FILE_SOURCES, Recipe
from ndsm_loader.corpus.kept import KeptCorpus
from ndsm_loader.corpus.places import Places
from ndsm_loader.corpus.tagging import pipeline_title
from ndsm_loader.documents import boilerplate, formats, records
from ndsm_loader.documents.cleaning import cleaned, spaced
from ndsm_loader.documents.conllu import Treebank
from ndsm_loader.documents.converter import Converter
from ndsm_loader.documents.decoding import refuse_mojibake
from ndsm_loader.documents.files import Folder, are_paths, find_files
from ndsm_loader.documents.formats import FORMATS
from ndsm_loader.documents.hyphens import mended
from ndsm_loader.documents.passages import Passage, Source, UnreadableError


class Corpus:
    """A recipe's corpus, to be read once. It collects the sources, skipped files and notes for the manifest."""

    def __init__(
        self,
        recipe: Recipe,
        kept: KeptCorpus | None = None,
        words: Sequence[str] = (),
        repeats: boilerplate.Repeats | None = None,
    ) -> None:
        """`kept` is a network's own corpus, which the recipe's follows. `words` are wanted however rare they are."""
        self.recipe, self.kept, self.words = recipe, kept, words
        self._repeats = repeats or boilerplate.Repeats()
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
        codec(recipe.encoding)  # This refuses an unknown encoding.
        tabular = recipe.corpus is not None and self._open(recipe.corpus)
        kinds = {source.format for folder in self._folders for source in folder.sources}
        self.annotated = "conllu" in kinds
        """Whether it is a treebank, whose words are taken as given."""
        if kept:
            self._follow(kept)
        if recipe.corpus is not None:
            self._check_options(kinds, tabular)

    @property
    def skipped(self) -> list[str]:
        return [entry for folder in self._folders for entry in folder.skipped()]

    def passages(self) -> Iterator[Passage]:
        """Yield the cleaned passages in order. Text that is already tokenised stays as it is written."""
        passages = chain(self._texts, self._from_files())
        if self.recipe.tokenised or self.annotated:
            return passages
        return mended(map(cleaned, passages), self.recipe.language)

    def _open(self, given: Any) -> bool:
        """Find the corpus's files, or prepare to read its Python strings. Returns whether it is a DataFrame."""
        recipe = self.recipe
        table = named_table(given)
        name = "the DataFrame" if table else "strings"
        source = Source(Path(name if table else "The corpus"), name, "", "", recipe.column, recipe.tokenised)
        if table:
            self._texts = self._described(source, records.read_rows(source, table))
            return True
        single = isinstance(given, str | os.PathLike)
        if not single and (isinstance(given, bytes) or not isinstance(given, Iterable)):
            raise InputError(f"A corpus is a path, a DataFrame, or paths or texts; found {given!r:.60}.")
        rest = iter([given] if single else given)
        start = list(islice(rest, 20))
        if single or (start and are_paths(start)):
            paths = [
                Path(item if isinstance(item, os.PathLike) else str(item)) for item in chain(start, rest)
            ]
            self._folders = find_files(paths, recipe)
        else:
            self._texts = self._described(
                source, records.read_cells(source, enumerate(chain(start, rest), 1))
            )
        return False

    def _follow(self, kept: KeptCorpus) -> None:
        """Refuse text that is not annotated as the network's own is, and pass over the files that it has."""
        recipe = self.recipe
        self.given_parts.update(kept.given_parts)
        if recipe.corpus is not None:
            if self.annotated != kept.is_treebank and not (kept.is_treebank and recipe.tokenised):
                own = (
                    "CoNLL-U, so it can take only that"
                    if kept.is_treebank
                    else "plain text, so it takes no CoNLL-U"
                )
                raise InputError(f"The network's corpus is {own}.")
            if (recipe.tagger and pipeline_title(recipe.tagger, recipe.language)) != kept.tagger:
                raise InputError(
                    f"The network's corpus was tagged by {kept.tagger}. Give that pipeline as {option('tagger')}."
                    if kept.tagger
                    else f"The network's corpus is not tagged. Leave out {option('tagger')}."
                )
        self.annotated, hashes, repeated = kept.is_treebank, kept.hashes, []
        for folder in self._folders:
            is_new = [sha256(source.path) not in hashes for source in folder.sources]
            repeated += [source.name for source, new in zip(folder.sources, is_new, strict=True) if not new]
            folder.sources = list(compress(folder.sources, is_new))
        if repeated:
            message = f"The network already has {first_few(repeated, 3)}"
            if not (any(folder.sources for folder in self._folders) or recipe.edges or recipe.ontology):
                raise InputError(f"{message}, so there is nothing to add.")
            notice(f"{message}, so only the other files are read.")

    def _check_options(self, kinds: set[str], tabular: bool) -> None:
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
        listed = recipe.wordnets or any(
            recipe.files(source) for source in FILE_SOURCES if source != "vectors"
        )
        decodes = listed or not all(known.binary for known in used)
        if codec(recipe.encoding) != "utf-8" and not decodes:
            raise InputError(
                f"{option('encoding')} would have no effect: the corpus has no text file. Leave it out."
            )

    def _spaced(self, source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
        return spaced(source, passages) if self.recipe.tagger is None else iter(passages)

    def _described(self, source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
        """Yield passages that come from no file, and then add their size and hash to `sources`."""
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
        """Yield the files' passages in order. Single works go through the filter for repeated paragraphs."""
        files = [(folder, source) for folder in self._folders for source in folder.sources]
        works = [(folder, source) for folder, source in files if formats.is_work(source)]
        filtered = boilerplate.without_repeats(
            (list(self._file(*work)) for work in works), self.notes, self._repeats
        )
        has_filter = bool(works) and self._repeats.files + len(works) >= boilerplate.MIN_FILES
        with closing(self._converter):
            for folder, source in files:
                is_filtered = has_filter and formats.is_work(source)
                yield from next(filtered) if is_filtered else self._file(folder, source)
            if has_filter:
                next(filtered, None)  # The filter writes its note when it ends.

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
