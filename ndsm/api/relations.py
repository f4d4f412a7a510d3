"""How words are related."""

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ndsm.api.base import NetworkBase
from ndsm.io import sheets
from ndsm.relations import relating
from ndsm.relations.classifier import choose_classifier
from ndsm.relations.edges import relations_of
from ndsm.results.relation import Relation
from ndsm.results.report import Report

if TYPE_CHECKING:
    import pandas as pd

    from ndsm.evaluation.training import Trained


class RelationMethods(NetworkBase):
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
    ) -> "Trained":
        """Fit the relation classifier to your own labels: a table's file, a DataFrame or triples."""
        from ndsm.evaluation.training import read_labels, train

        with sheets.open_table(pairs, ("word1", "word2", "relation"), encoding) as table:
            return train(self.graph, read_labels(table, columns))
