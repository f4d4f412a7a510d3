"""`ndsm.build` and `ndsm.add`, whose keywords are the fields of a `Recipe`."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Concatenate, ParamSpec, get_args

from ndsm.core.io.inputs import ListLike, PathLike
from ndsm.results.info import Info
from ndsm_loader import adding, building
from ndsm_loader.config import SETTINGS, Recipe

Keywords = ParamSpec("Keywords")


def _with_keywords_of(recipe: Callable[Keywords, Recipe]) -> Callable[Concatenate[PathLike, Keywords], Info]:
    """The function, such that type checkers, editors and `help` all see the recipe's keywords as its own."""

    def build(folder: PathLike, *args: Keywords.args, **keywords: Keywords.kwargs) -> Info:
        """Build a network in a new folder, from a corpus, word vectors, a graph, an ontology, a wordnet or an encoder.

        Parameters
        ----------
        folder
            The folder to make.
        {keywords}

        Returns
        -------
        Info
            The network's size and layers, and notes on what was left out.

        Examples
        --------
        A keyword that would have no effect is refused.

        >>> ndsm.build("starter", encoder=True, window=5)
        Traceback (most recent call last):
        ndsm.core.errors.InputError: `window` has no effect without `corpus`.
        """
        settings = recipe(*args, **keywords)
        return building.build(str(folder), settings, settings.replace)

    described = "\n".join(f"{name}\n    {setting.help}" for name, setting in SETTINGS.items())
    declared = inspect.signature(build)
    keywords = [
        keyword.replace(annotation=get_args(keyword.annotation)[0])
        for keyword in inspect.signature(recipe).parameters.values()
    ]
    build.__doc__ = inspect.cleandoc(build.__doc__ or "").format(keywords=described)
    build.__signature__ = declared.replace(parameters=[declared.parameters["folder"], *keywords])  # type: ignore[attr-defined]
    build.__qualname__ = "build"
    return build


build = _with_keywords_of(Recipe)


def add(
    folder: PathLike,
    *,
    corpus: ListLike | Iterable[PathLike] | None = None,
    edges: PathLike | Sequence[PathLike] | None = None,
    ontology: PathLike | Sequence[PathLike] | None = None,
    wordnet: PathLike | Sequence[PathLike] | None = None,
    directed: bool = False,
    undirected: bool = False,
    tagger: PathLike | None = None,
    column: str | None = None,
    encoding: str = "utf-8",
) -> Info:
    """Add sources to a network, all or nothing. The result is that of a build from its old sources and the new.

    Parameters
    ----------
    folder
        The network. The files that it was built from are not needed.
    corpus, edges, ontology, wordnet
        The new sources, as `ndsm.build` takes them. An edge of weight 0 removes the edges between its words.
    directed, undirected, tagger, column, encoding
        How to read those, as in `ndsm.build`. A corpus that was tagged needs the same tagger again.

    Returns
    -------
    Info
        Its `new_terms` are the words and terms that the network has gained.

    Examples
    --------
    >>> ndsm.add("wiki")
    Traceback (most recent call last):
    ndsm.core.errors.InputError: Give something to add: `corpus`, `edges`, `ontology`, `wordnet`.
    """
    return adding.add(
        str(folder),
        corpus=corpus,
        edges=edges,
        ontology=ontology,
        wordnet=wordnet,
        directed=directed,
        undirected=undirected,
        tagger=tagger,
        column=column,
        encoding=encoding,
    )
