"""How words are related."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ndsm.api.base import NetworkBase
from ndsm.io.extended import Extended
from ndsm.relations import relating
from ndsm.relations.edges import relations_of
from ndsm.results.relation import Relation
from ndsm.results.report import Report
from ndsm_loader.io.inputs import PathLike, TableLike, open_table

if TYPE_CHECKING:
    import pandas as pd

    from ndsm.evaluation.training import Trained


class RelationMethods(NetworkBase):
    def relate(self, first: str, second: str, *, model: PathLike | None = None) -> Relation:
        """How the second word is related to the first. The network must have a corpus.

        Parameters
        ----------
        first, second : str
            A word or term each.
        model : path, optional
            A classifier saved from `train_relations`. By default, the shipped one.

        Returns
        -------
        Relation
            The label, with its probability and its evidence. `hypernym` means that the second word is broader.

        Examples
        --------
        >>> wiki.relate("dog", "animal").relation, wiki.relate("animal", "dog").relation
        ('hypernym', 'hyponym')
        """
        return relating.relate(self.graph, model, first, second)

    def relate_pairs(
        self,
        pairs: TableLike,
        *,
        columns: str | Sequence[str] | None = None,
        model: PathLike | None = None,
        encoding: str = "utf-8",
    ) -> "pd.DataFrame":
        """The relation of each pair in a table, with APSyn, APAnt, SLQS, WeedsPrec and other measures.

        Parameters
        ----------
        pairs : table
            A file, a DataFrame or pairs of strings.
        columns : sequence of str, optional
            The two columns of words, by name or number, where the table does not make them plain.
        model : path, optional
            As in `relate`.
        encoding : str
            The file's encoding.

        Returns
        -------
        DataFrame
            The table with `relation`, `probability`, `likeliest`, each measure, `unknown` and `note` added.

        Examples
        --------
        >>> found = wiki.relate_pairs([("dog", "animal"), ("dog", "qzx")])
        >>> found.relation[0], found.unknown[1]
        ('hypernym', 'qzx')
        """
        with self.relate_rows(pairs, columns=columns, model=model, encoding=encoding) as related:
            return related.to_frame()

    @contextmanager
    def relate_rows(
        self,
        pairs: TableLike,
        *,
        columns: str | Sequence[str] | None = None,
        model: PathLike | None = None,
        encoding: str = "utf-8",
    ) -> Iterator[Extended]:
        """Relate a table's pairs as a stream, for one that is too large to hold in memory.

        Parameters
        ----------
        pairs, columns, model, encoding
            As in `relate_pairs`.

        Returns
        -------
        context manager
            Its value has the `columns`, an iterator of `rows` and the model's name in `attrs`.

        Examples
        --------
        >>> with wiki.relate_rows([("dog", "animal")]) as related:
        ...     next(related.rows)[:3]
        ('dog', 'animal', 'hypernym')
        """
        with open_table(pairs, encoding=encoding) as table:
            yield relating.relation_columns(self.graph, model).added_to(table, table.text_columns(columns))

    def relations(self, word: str, *, show_offensive: bool = False) -> Report:
        """A word's stored antonyms, hypernyms and hyponyms.

        Parameters
        ----------
        word : str
            A word or term of a network that has a corpus.
        show_offensive : bool
            List offensive words too.

        Returns
        -------
        Report
            A row for each edge: its `relation`, the other `word`, and the classifier's `probability`.

        Examples
        --------
        >>> "animal" in [row["word"] for row in wiki.relations("dog")]
        True
        """
        return relations_of(self.graph, word, show_offensive)

    def train_relations(
        self, pairs: TableLike, *, columns: str | Sequence[str] | None = None, encoding: str = "utf-8"
    ) -> "Trained":
        """Fit the relation classifier to your own labels.

        Parameters
        ----------
        pairs : table
            Two columns of words and a `relation` column, with five pairs or more for each label.
        columns, encoding
            As in `relate_pairs`.

        Returns
        -------
        Trained
            Each label's cross-validated recall. `save` writes the file that `model` takes.

        Examples
        --------
        >>> animals = ["dog", "cat", "horse", "cow", "goat"]
        >>> labelled = [(word, "animal", "hypernym") for word in animals]
        >>> labelled += [(word, "hammer", "unrelated") for word in animals]
        >>> wiki.train_relations(labelled).save("mine.toml")
        >>> wiki.relate("animal", "dog", model="mine.toml").relation
        'hyponym'
        """
        from ndsm.evaluation.training import read_labels, train

        with open_table(pairs, ("word1", "word2", "relation"), encoding) as table:
            return train(self.graph, read_labels(table, columns))
