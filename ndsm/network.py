"""An open network: the one object that Python users work with."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, overload

from ndsm import comparing, neighbourhoods, sheets
from ndsm.building import starter
from ndsm.choice import Options, choose_activator, choose_model
from ndsm.connection import Connection, Source, is_address
from ndsm.evaluation import labelled, sets
from ndsm.evaluation.rated import read_rated
from ndsm.exporting import export
from ndsm.fused.weights import PRESETS
from ndsm.graph import Graph
from ndsm.guide import Login, start_browser
from ndsm.info import Info
from ndsm.models.base import Model
from ndsm.modifiers import modifiers
from ndsm.pasting import Cypher
from ndsm.paths import Paths, strongest_paths
from ndsm.relations import relating
from ndsm.relations.classifier import choose_classifier
from ndsm.relations.edges import relations_of
from ndsm.relations.training import Trained, read_labels, train
from ndsm.reports import Report, frame
from ndsm.results import Comparison, Neighbourhood, Relation
from ndsm.search import search
from ndsm.studies import thesaurus, usage
from ndsm.studies.norms import norms
from ndsm.studies.terms import terms
from ndsm_loader.errors import InputError, check_choice, need_extra
from ndsm_loader.store import folder, server
from ndsm_loader.store.home import home_of
from ndsm_loader.words.lexicon import Reading

if TYPE_CHECKING:
    import pandas as pd

    from ndsm.evaluation.similarity import Evaluation
    from ndsm.evaluation.sweep import Sweep
    from ndsm.fused.fitting import Fit
    from ndsm.studies.stimuli import Stimuli


class Network:
    """A network, opened with `ndsm.open`. One may be shared between threads.

    The `options` of its methods choose a model, as the command line's do: see `ndsm.choice.Options`.
    """

    def __init__(self, source: Source | None = None) -> None:
        connection = Connection(source or os.environ.get("NDSM_NETWORK") or starter())
        try:
            self.graph = Graph(connection)
        except BaseException:
            connection.close()
            raise

    def compare(self, first: str, second: str, *, show_offensive: bool = False, **options: Any) -> Comparison:
        """How alike two words, phrases or sentences are, and why."""
        return comparing.compare(self.model(**options), first, second, show_offensive)

    def score(
        self, pairs: Any, *, columns: Sequence[str] | None = None, encoding: str = "utf-8", **options: Any
    ) -> "pd.DataFrame":
        """Score a DataFrame, a table's file or pairs of strings. No answer is NaN.

        Returns the table with `score`, `unknown` and `note` added.
        """
        model = self.model(**options)
        return sheets.extended(
            pairs, columns, comparing.added(model), partial(comparing.scored, model), encoding
        )

    @overload
    def neighbours(  # type: ignore[overload-overlap]
        self, words: str, top: int = ..., *, layer: str | None = ..., show_offensive: bool = ...
    ) -> Neighbourhood: ...
    @overload
    def neighbours(
        self, words: Iterable[str], top: int = ..., *, layer: str | None = ..., show_offensive: bool = ...
    ) -> dict[str, Neighbourhood]: ...
    def neighbours(
        self,
        words: str | Iterable[str],
        top: int = 10,
        *,
        layer: str | None = None,
        show_offensive: bool = False,
    ) -> Any:
        """The nearest words to a word or phrase; for several, a dict of each to its own."""
        texts = [words] if isinstance(words, str) else list(dict.fromkeys(words))
        found = neighbourhoods.neighbours(self.graph, list(map(self.read, texts)), top, layer, show_offensive)
        return found[0] if isinstance(words, str) else dict(zip(texts, found, strict=True))

    def activate(self, text: str, *, show_offensive: bool = False, **options: Any) -> Neighbourhood:
        """The words that a text activates, under a `scheme`, `size`, `layer`, `w_act` and `head`."""
        chosen = Options.of(options)
        return neighbourhoods.activate(
            choose_activator(self.graph, chosen), self.read(text), chosen.head, show_offensive
        )

    def cypher(self, scheme: str, *texts: str, **options: Any) -> Cypher:
        """The query that a scheme runs for these texts."""
        chosen = Options.of(options | {"scheme": scheme})
        return Cypher.of(choose_activator(self.graph, chosen), self.graph.read(texts), chosen.head)

    def evaluate(
        self,
        name: str,
        source: Any,
        *,
        against: Any = None,
        columns: Sequence[str] | None = None,
        rating: str | None = None,
        encoding: str = "utf-8",
        **options: Any,
    ) -> "Evaluation":
        """Test a model on a named set, or on `pairs`, your own rated table or DataFrame.

        `against` is a second model for a paired test: a name, a file, or a dict of options.
        """
        if name in labelled.FILES:
            Options.of(options).allow(f"the set {name}", "model")
            return sets.evaluate_relations(
                self.graph, name, Path(source), choose_classifier(self.graph, options.get("model")), encoding
            )
        models = [
            self.model(**options),
            *([choose_model(self.graph, Options.parse(against))] if against else []),
        ]
        return sets.evaluate(name, source, models, columns, rating, encoding)

    def sweep(
        self,
        name: str,
        source: Any,
        *,
        layer: str | None = None,
        columns: Sequence[str] | None = None,
        rating: str | None = None,
        encoding: str = "utf-8",
    ) -> "Sweep":
        """Run the thesis's grid of network models on a rated set."""
        from ndsm.evaluation.sweep import sweep

        check_choice("rated set", name, sets.RATED_NAMES)
        return sweep(self.graph, read_rated(name, source, columns, rating, encoding), layer)

    def fit(
        self,
        rated: Any,
        *,
        base: str = "fused",
        columns: Sequence[str] | None = None,
        rating: str | None = None,
        encoding: str = "utf-8",
    ) -> "Fit":
        """Fit the default model to your own ratings: a table's file, a DataFrame or triples. `.save` writes it."""
        from ndsm.fused.fitting import fit

        check_choice("preset", base, PRESETS)
        return fit(self.graph, read_rated("pairs", rated, columns, rating, encoding), base)

    def search(
        self, texts: str | Sequence[str], among: Sequence[str], *, top: int = 5, **options: Any
    ) -> Report:
        """Rank a list of phrases, such as a glossary, against a text or against each of several."""
        return search(
            self.model(**options),
            [texts] if isinstance(texts, str) else list(texts),
            sheets.as_list(among),
            top,
        )

    def relate(self, first: str, second: str, *, model: str | os.PathLike | None = None) -> Relation:
        """How the second word is related to the first: `hypernym` means that it is broader."""
        return relating.relate(self.graph, choose_classifier(self.graph, model), first, second)

    def relate_pairs(
        self,
        pairs: Any,
        *,
        columns: Sequence[str] | None = None,
        model: str | os.PathLike | None = None,
        encoding: str = "utf-8",
    ) -> "pd.DataFrame":
        """A DataFrame, a table's file or pairs of words, with the relation and each measure added."""
        rows = partial(relating.related_rows, self.graph, choose_classifier(self.graph, model))
        return sheets.extended(pairs, columns, relating.COLUMNS, rows, encoding)

    def relations(self, word: str, *, show_offensive: bool = False) -> Report:
        """A word's stored antonyms, hypernyms and hyponyms."""
        return relations_of(self.graph, word, show_offensive)

    def train_relations(
        self, pairs: Any, *, columns: Sequence[str] | None = None, encoding: str = "utf-8"
    ) -> Trained:
        """Fit the relation classifier to your own labels: a table's file, a DataFrame or triples."""
        with sheets.open_table(pairs, ("word1", "word2", "relation"), encoding) as table:
            return train(self.graph, read_labels(table, columns))

    def modifiers(self, words: Sequence[str] = (), *, top: int = 60) -> Report:
        """Modifiers by their transformative degree: these words, or the `top` with the most examples."""
        return modifiers(self.graph, [words] if isinstance(words, str) else words, top)

    def norms(
        self,
        table: Any,
        *,
        columns: str | Sequence[str] | None = None,
        layer: str | None = None,
        encoding: str = "utf-8",
    ) -> Report:
        """Lexical norms for a list of words, or for pairs: a table's file, a DataFrame or a list."""
        paired = isinstance(table, list | tuple) and bool(table) and not isinstance(table[0], str)
        with sheets.open_table(table, ("word1", "word2") if paired else ("word",), encoding) as opened:
            return norms(self.graph, opened, columns, layer)

    def stimuli(
        self,
        targets: Any,
        *,
        pool: Any = None,
        avoid: Any = (),
        norms: Any = None,
        match: Sequence[str] = (),
        encoding: str = "utf-8",
        **design: Any,
    ) -> "Stimuli":
        """A related prime and a matched, unrelated control for each target. `design` takes `kind`, `band` and `seed`.

        `pool` and `avoid` are lists or their files. `norms` is your own table, to `match` on as well.
        """
        from ndsm.studies.matching import Norms
        from ndsm.studies.stimuli import stimuli

        if match and norms is None:
            raise InputError("--match names columns of --norms, so give that too.")
        if norms is not None:
            with sheets.open_table(norms, ("word",), encoding) as table:
                norms = Norms.read(self.graph, table, match)
        lists: dict[str, Any] = {
            "pool": None if pool is None else sheets.as_list(pool, encoding),
            "avoid": sheets.as_list(avoid, encoding),
        }
        with sheets.open_table(targets, ("target",), encoding) as table:
            return stimuli(self.graph, table, norms=norms, **lists, **design)

    def terms(self, *, top: int = 100) -> Report:
        """The words and terms that are typical of the corpus, with examples and abbreviations."""
        return terms(self.graph, top)

    def contrast(self, first: str, second: str, *, top: int = 12) -> Report:
        """The contexts and neighbours that two terms share, and those that set them apart."""
        return usage.contrast(self.graph, first, second, top)

    def senses(self, word: str, *, layer: str | None = None) -> Report:
        """A word's neighbours, grouped into senses."""
        return usage.senses(self.graph, word, layer)

    def thesaurus(self, sheet: str | os.PathLike, *, top: int = 300, encoding: str = "utf-8") -> Report:
        """Write proposed synonyms, broader and related terms to a sheet, keeping the decisions in it."""
        return thesaurus.draft(self.graph, Path(sheet), top, encoding)

    def skos(
        self,
        sheet: str | os.PathLike,
        path: str | os.PathLike,
        *,
        base: str = "urn:thesaurus:",
        replace: bool = False,
        encoding: str = "utf-8",
    ) -> Report:
        """Export a sheet's accepted rows as SKOS."""
        return thesaurus.export_skos(
            Path(sheet), Path(path), self.graph.lexicon.normaliser.language, base, replace, encoding
        )

    def path(
        self, first: str, second: str, *, top: int = 3, layer: str | None = None, show_offensive: bool = False
    ) -> Paths:
        """The strongest chains of neighbours between two words."""
        return strongest_paths(self.graph, first, second, top, layer, show_offensive)

    def query(self, cypher: str, /, **parameters: Any) -> "pd.DataFrame":
        """Run your own Cypher, for reading only. A node or an edge comes back as a dict of its properties."""
        names, records = self.graph.connection.records(cypher, parameters)
        return frame(names, [list(record.data().values()) for record in records])

    def py2neo(self) -> Any:
        """A py2neo Graph, connected to the same server, for inspection."""
        need_extra("py2neo", "py2neo")
        from py2neo import Graph as Py2neoGraph

        address, auth = self.graph.connection.login()
        return Py2neoGraph(address, auth=auth, name=self.graph.connection.database)

    def browser(self, text: str | None = None) -> Login:
        """Serve Neo4j Browser on the network. Print the result for its address and login."""
        return start_browser(self.graph, text)

    def export(
        self,
        path: str | os.PathLike,
        *,
        layer: str | None = None,
        top: int | None = None,
        replace: bool = False,
    ) -> str:
        """Write a .dump, .graphml, .csv of edges, or .txt, .vec or .bin of vectors. Says what it holds."""
        return export(self.graph, Path(path), layer, top, replace)

    def read(self, text: str) -> Reading:
        """How the network reads a text."""
        return self.graph.lexicon.read(text)

    def model(self, **options: Any) -> Model:
        """The model that these options choose."""
        return choose_model(self.graph, Options.of(options))

    def info(self) -> Info:
        return Info(self.graph.connection.name, self.graph.manifest)

    @property
    def words(self) -> list[str]:
        """Every word, by its id."""
        return list(self.graph.lexicon.names)

    def __contains__(self, word: str) -> bool:
        """Whether a text is read as one known word."""
        return [token.word is not None for token in self.read(word).tokens] == [True]

    def close(self) -> None:
        """Close the connection. The server stays up for others, until it is idle or stopped."""
        self.graph.connection.close()

    def __enter__(self) -> "Network":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def __repr__(self) -> str:
        info = self.info()
        return f"<ndsm.Network {info.network}: {info.words:,} words; {', '.join(info.layers)}>"


def stop(network: str | os.PathLike | None = None) -> list[str]:
    """Stop a network's private server, or all of this user's. Returns the folders that were being served."""
    if is_address(network):
        raise InputError("ndsm stops only the servers that it starts. Give a network's folder.")
    homes = [home_of(folder.current_store(Path(network).expanduser()))] if network else server.homes()
    running = [(server.recorded(home), home) for home in homes]
    served = [(Path(state.store).parent, home) for state, home in running if state and not state.owner]
    return [str(path) for path, home in served if server.stop(home)]
