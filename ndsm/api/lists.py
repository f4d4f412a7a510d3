"""Work on whole lists."""

from typing import Unpack

from ndsm.api.similarity import SimilarityMethods
from ndsm.results.report import Report
from ndsm.similarity.options import ModelOptions
from ndsm.similarity.search import search
from ndsm_loader.io.inputs import ListLike, as_list, check_encoding


class ListMethods(SimilarityMethods):
    def search(
        self,
        texts: str | ListLike,
        among: ListLike,
        *,
        top: int = 5,
        encoding: str = "utf-8",
        **options: Unpack[ModelOptions],
    ) -> Report:
        """Rank a list of phrases, such as a glossary, against a text or against each of several.

        Summed vectors pick a shortlist of 40 entries, or four times `top`, and the model scores only those.

        Parameters
        ----------
        texts : str or list
            The text to look for, or several: strings, a Series, a DataFrame or a file's `Path`.
        among : list
            The entries, a million at most: strings, a Series, a DataFrame or a file.
        top : int
            How many matches to give for each text.
        encoding : str
            The files' encoding.
        **options
            The model, as `ModelOptions`. By default it is the preset `fused`.

        Returns
        -------
        Report
            Each text's matches, best first and in the texts' order, with `text`, `rank`, `match`, `score`,
            `unknown` and `note`. A text with no answer, such as an empty one, has one row that says why.

        Examples
        --------
        >>> found = net.search(["share market", ""], ["heart attack", "stock exchange"], top=1)
        >>> found["text"], found["match"]
        (['share market', ''], ['stock exchange', None])
        """
        queries = [texts] if isinstance(texts, str) else texts
        check_encoding(encoding, queries, among)
        asked = as_list(queries, encoding, keep_blank=True)
        return search(self.model(**options), asked, as_list(among, encoding), top)
