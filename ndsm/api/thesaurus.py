"""Terms and thesauri."""

from pathlib import Path

from ndsm.api.base import NetworkBase
from ndsm.results.report import Report
from ndsm.thesaurus import usage
from ndsm.thesaurus.sheet import TOP, draft
from ndsm.thesaurus.skos import BASE, export_skos
from ndsm.thesaurus.terms import terms
from ndsm_loader.io.inputs import PathLike


class ThesaurusMethods(NetworkBase):
    def terms(self, *, top: int = 100) -> Report:
        """The nouns, terms and acronyms that are typical of the corpus.

        A term is listed if it is at least eight times as common as in general language, by wordfreq's
        figures. With that ratio r, its keyness is log(1 + count)² × log min(r, 1000).

        Parameters
        ----------
        top : int
            How many to list.

        Returns
        -------
        Report
            By falling keyness, each `term` with its `count`, `keyness`, ratio (`times_general`), any
            `abbreviation` that the text defines, and two example sentences.

        Examples
        --------
        >>> {row["term"]: row["abbreviation"] for row in wiki.terms()}["guide dog"]
        'GD'
        """
        return terms(self.graph, top)

    def contrast(self, first: str, second: str, *, top: int = 12) -> Report:
        """The contexts and neighbours that two terms share, and those that set them apart.

        Parameters
        ----------
        first, second : str
            Two words or terms of the network.
        top : int
            The most words in each row.

        Returns
        -------
        Report
            For each kind of `evidence`, the `words` of both terms, of only the first and of only the second.

        Examples
        --------
        >>> wiki.contrast("dog", "hammer")[:3]["of"]
        ['both', 'dog', 'hammer']
        """
        return usage.contrast(self.graph, first, second, top)

    def thesaurus(self, sheet: PathLike, *, top: int = TOP, encoding: str = "utf-8") -> Report:
        """Propose synonyms, broader terms and related terms in a sheet, for you to decide on.

        If the sheet exists, new proposals are added under its rows, and nothing else in the file changes.

        Parameters
        ----------
        sheet : path
            A .csv, .tsv or .xlsx file.
        top : int
            How many of the most typical terms to make proposals for.
        encoding : str
            A text file's encoding.

        Returns
        -------
        Report
            How many `proposals` of each `relation` were added.

        Examples
        --------
        >>> "broader" in wiki.thesaurus("thesaurus.csv")["relation"]
        True
        >>> len(wiki.thesaurus("thesaurus.csv"))
        0
        """
        return draft(self.graph, Path(sheet), top, encoding)

    def skos(
        self,
        sheet: PathLike,
        path: PathLike,
        *,
        base: str = BASE,
        replace: bool = False,
        encoding: str = "utf-8",
    ) -> Report:
        """Export a sheet's accepted rows as SKOS. Synonyms become one concept, with one preferred label.

        Parameters
        ----------
        sheet : path
            A sheet from `thesaurus`, with your decisions.
        path : path
            The file to write: .ttl, .rdf, .xml, .nt or .jsonld.
        base : str
            The scheme's URI, and the start of each concept's. A separator is added if it ends in none.
        replace : bool
            Overwrite `path` if it exists.
        encoding : str
            The sheet's encoding.

        Returns
        -------
        Report
            The numbers of concepts, synonyms, and broader and related links.

        Examples
        --------
        >>> with open("sheet.csv", "w") as sheet:
        ...     print("term,relation,other,decision", "hammer,broader,tool,accept", sep="\\n", file=sheet)
        >>> wiki.skos("sheet.csv", "tools.ttl")[0]
        {'concepts': 2, 'synonyms': 0, 'broader': 1, 'related': 0}
        """
        language = self.graph.lexicon.normaliser.language
        return export_skos(Path(sheet), Path(path), language, base, replace, encoding)
