"""Finds the files of a corpus, and keeps account of those that are not read."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from ndsm.core.errors import InputError
from ndsm.core.messages import first_few
from ndsm.core.text.segmentation import UNSPACED
from ndsm_loader.config import Recipe
from ndsm_loader.documents.formats import NotTextError, UnsupportedError, identify
from ndsm_loader.documents.passages import Source, UnreadableError, ends_sentence

_LIKE_PATH = re.compile(r"^(~|\.\.?|[A-Za-z]:)?[/\\]|\w\.[a-z]\w{1,6}$")
"""The start of a path, or a file's suffix."""


@dataclass
class Folder:
    """One path that was given as a corpus: the files under it, and what became of them."""

    path: Path
    sources: list[Source] = field(default_factory=list)
    documents: int = 0
    """How many of its files should have given text."""
    unread: list[tuple[str, UnreadableError]] = field(default_factory=list)
    passed_over: dict[str, list[str]] = field(default_factory=dict)
    """The names of the files that are no part of the corpus, by their kind."""

    def pass_over(self, name: str, kind: str) -> None:
        self.passed_over.setdefault(kind, []).append(name)

    def check(self) -> None:
        """Refuse a folder in which most documents could not be read, since the network would not represent it."""
        if 2 * len(self.unread) <= self.documents:
            return
        if not self.path.is_dir():
            raise InputError(f"Cannot read {self.path}: {self.unread[0][1]}.")
        raise InputError(
            f"Most of {self.path} could not be read: at least {len(self.unread):,} of its {self.documents:,} "
            "documents. Convert those or move them away, or name the files to read."
            + "".join(f"\n  {entry}." for entry in self._entries({})[:10])
        )

    def skipped(self) -> list[str]:
        return self._entries(self.passed_over)

    def _entries(self, passed_over: dict[str, list[str]]) -> list[str]:
        """A line for each kind of file that is not read, and one for each file that should have been."""
        kinds, faults = dict(passed_over), []
        for name, error in self.unread:
            if isinstance(error, UnsupportedError):
                kinds.setdefault(f"files because {error}", []).append(name)
            else:
                faults.append(f"{name}: {error}")
        return [
            f"{kind}, {len(names):,}: {first_few([name.rpartition('/')[2] for name in names], 3)}"
            for kind, names in kinds.items()
        ] + faults


def are_paths(items: Sequence[object]) -> bool:
    """Whether the first items of a corpus are paths, even mistyped ones, rather than texts."""
    if isinstance(items[0], os.PathLike) or _exists(items[0]):
        return True
    names = [str(item) for item in items if isinstance(item, str | os.PathLike)]
    if len(names) < len(items) or any(
        ends_sentence(n) or "\n" in n or not 0 < len(n.split()) < 8 for n in names
    ):
        return False
    are_single_words = not any(" " in name or UNSPACED.search(name) for name in names)
    return are_single_words or any(_LIKE_PATH.search(name) or _closest_path(name) for name in names)


def _exists(item: object) -> bool:
    return isinstance(item, str) and os.path.exists(item)  # noqa: PTH110  # Path.exists raises on a long text.


def _closest_path(name: str) -> str | None:
    """The existing file or folder that this name most likely stands for, if any is close."""
    path = Path(name)
    if len(path.parts) > 1 and not _exists(str(path.parent)):
        return _closest_path(str(path.parent))
    close = get_close_matches(path.name, [entry.name for entry in path.parent.glob("*")], 1, 0.8)
    return str(path.parent / close[0]) if close else None


def find_files(paths: Sequence[Path], recipe: Recipe) -> list[Folder]:
    """The files under each path, in order of name. One that is reached in several ways is taken once."""
    folders = [Folder(path.expanduser()) for path in paths]
    seen: set[str] = set()
    for folder in folders:
        if not _exists(str(folder.path)):
            meant = _closest_path(str(folder.path))
            raise InputError(
                f"There is no file or folder {folder.path}." + (f" Did you mean {meant}?" if meant else "")
            )
        is_folder = folder.path.is_dir()
        top = folder.path.resolve().name if len(folders) > 1 or not is_folder else ""
        for path, name in _walk(folder, [(folder.path, top if is_folder else folder.path.name)], seen):
            try:
                kind = identify(path, recipe, named=not is_folder)
                folder.sources.append(
                    Source(path, name, kind, recipe.encoding, recipe.column, recipe.tokenised)
                )
            except NotTextError as error:
                folder.pass_over(name, str(error))
                continue
            except UnreadableError as error:
                folder.unread.append((name, error))
            folder.documents += 1
        folder.check()
    return folders


def _walk(folder: Folder, entries: Iterable[tuple[Path, str]], seen: set[str]) -> Iterator[tuple[Path, str]]:
    """Yield each file with its name. Symbolic links are followed, except to a folder that holds the corpus."""
    for path, name in entries:
        real = os.path.realpath(path)
        is_below_top = path != folder.path
        if is_below_top and path.name.startswith((".", "~$", "__MACOSX")):
            folder.pass_over(name, "hidden files and folders")
        elif is_below_top and path.name == "_sources" and path.with_name("_static").is_dir():
            folder.pass_over(name, "Sphinx's copies of its pages")
        elif real in seen or (
            is_below_top and path.is_symlink() and folder.path.resolve().is_relative_to(real)
        ):
            folder.pass_over(name, "repeats and loops")
        elif not os.path.isdir(real):  # noqa: PTH112  # Path.is_dir raises where it may not look.
            seen.add(real)
            yield path, name
        else:
            seen.add(real)
            try:
                children = [(child, f"{name}/{child.name}".lstrip("/")) for child in sorted(path.iterdir())]
            except OSError as error:
                raise InputError(f"Cannot read {path}: {error.strerror}.") from error
            yield from _walk(folder, children, seen)
