"""How words are related."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ndsm.api.base import NetworkBase
from ndsm.core.io.inputs import PathLike, TableLike, open_table
from ndsm.io.extended import Extended
from ndsm.relations import relating
from ndsm.relations.listing import relations_of
from ndsm.results.relation import Relation
from ndsm.results.report import Report

if TYPE_CHECKING:
    import pandas as pd

    from ndsm.evaluation.training import Trained


class RelationMethods(NetworkBase):
    def relate(self, first: str, second: str, *, model: PathLike | None = None) -> Relation:
        """How the second word is related to the first. The network must have senses, a corpus, or both.

        Parameters
        ----------
        first, second : str
            A word or term each. With senses: any word or phrase of WordNet's, or one such as `book/v`.
        model : path, optional
            A classifier saved from `train_relations`. By default, the shipped one.

        Returns
        -------
        Relation
            The label, with its probability and its evidence. `hypernym` means that the second word is broader, and
            `meronym` that it is a part of the first.

        Examples
        --------
        >>> wiki.relate("dog", "animal").relation, wiki.relate("animal", "dog").relation
        ('hypernym', 'hyponym')
        >>> found = net.relate("car", "wheel")
        >>> found.relation, found.source
        ('meronym', 'senses')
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
            The two columns of words, by name or number, if ndsm cannot tell from the table.
        model : path, optional
            As in `relate`.
        encoding : str
            The file's encoding.

        Returns
        -------
        DataFrame
            The table with `relation`, `probability`, `likeliest`, `unknown`, `note` and `source` added, and each
            measure if the network has a corpus.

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
        """A word's antonyms, hypernyms and hyponyms; and, with senses, its parts and wholes.

        Parameters
        ----------
        word : str
            As in `relate`. With senses, the rows are those of its usual senses.
        show_offensive : bool
            List offensive words too.

        Returns
        -------
        Report
            A row for each: its `relation`, the other `word`, the classifier's `probability`, its `source`, and the
            `sense` of the word that has the link.

        Examples
        --------
        >>> "animal" in [row["word"] for row in wiki.relations("dog")]
        True
        >>> ("holonym", "hand") in [(row["relation"], row["word"]) for row in net.relations("finger")]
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
