"""Scoring verbal fluency."""

from collections.abc import Sequence

from ndsm.api.base import NetworkBase
from ndsm.core.errors import InputError, check_choice
from ndsm.core.io.inputs import TableLike
from ndsm.core.messages import option
from ndsm.results.fluency import Fluency


class FluencyMethods(NetworkBase):
    def fluency(
        self,
        lists: TableLike,
        *,
        category: str | None = None,
        subcategories: TableLike | None = None,
        cluster_type: str = "fluid",
        spellings: TableLike | None = None,
        correct: bool = True,
        columns: str | Sequence[str] | None = None,
        by: str | Sequence[str] | None = None,
        encoding: str = "utf-8",
    ) -> Fluency:
        r"""Score verbal fluency lists: their clusters, switches, repeats and intrusions.

        A response's vector :math:`v` is that of the senses which fit the category. With :math:`c` the mean of the
        category's typical members, its `similarity` to the response before it is

        .. math:: \cos(v_i - c, v_{i-1} - c)

        Parameters
        ----------
        lists : table or list
            One row a response, with the columns `id`, `listnum`, `category` and `item` as in SNAFU, or one row a
            list. Also one list of responses, a list of lists, or a dict of lists by participant.
        category : str, optional
            A category such as "foods", or a letter. Where the table has several, only this one is scored.
        subcategories : table, optional
            Rows of a subcategory and an item, as in SNAFU's scheme files. They then decide clusters and intrusions.
        cluster_type : {"fluid", "static"}
            With `subcategories`: a response must share one with the response before it, or with its whole cluster.
        spellings : table, optional
            Rows of a correct spelling and a misspelling, as in SNAFU's spelling files.
        correct : bool
            Whether to correct other misspellings, and to split words that were run together.
        columns : str or sequence of str, optional
            The column or columns of responses, if ndsm cannot tell from the table.
        by : str or sequence of str, optional
            With one row a response, the columns that tell one list from another, such as "id,session".
        encoding : str
            The files' encoding.

        Returns
        -------
        Fluency
            A row for each response. Its `summary` has a row for each list, with the counts, the mean cluster size,
            forward flow (Gray et al. 2019) and the Divergent Association Task's score (Olson et al. 2021).

        Examples
        --------
        >>> scored = net.fluency(["dog", "cat", "polarbear", "hosre", "window"], category="animals")
        >>> scored["read_as"]
        ['dog', 'cat', 'polar bear', 'horse', 'window']
        >>> scored["intrusion"]
        [False, False, False, False, True]
        """
        from ndsm.apps.fluency.lists import read_lists
        from ndsm.apps.fluency.schemes import read_spellings, read_subcategories
        from ndsm.apps.fluency.scoring import CLUSTER_TYPES, Settings, score_lists  # SciPy loads only now.

        check_choice("cluster type", cluster_type, CLUSTER_TYPES)
        if cluster_type == "static" and subcategories is None:
            raise InputError(f"Static clusters are those of a scheme, so give {option('subcategories')} too.")
        settings = Settings(
            scheme={} if subcategories is None else read_subcategories(subcategories, encoding),
            static=cluster_type == "static",
            spellings={} if spellings is None else read_spellings(spellings, encoding),
            correct=correct,
        )
        return score_lists(self.graph, read_lists(lists, category, columns, by, encoding), settings)
