"""Terms and thesauri."""

from pathlib import Path

from ndsm.api.base import NetworkBase
from ndsm.apps.thesaurus import usage
from ndsm.apps.thesaurus.concordance import concordance
from ndsm.apps.thesaurus.sheet import TOP, draft
from ndsm.apps.thesaurus.skos import BASE, export_skos
from ndsm.apps.thesaurus.terms import terms
from ndsm.core.io.inputs import PathLike
from ndsm.results.report import Report


class ThesaurusMethods(NetworkBase):
    def terms(self, *, top: int = 100) -> Report:
        """The nouns, terms and acronyms that are typical of the corpus.

        A term is listed if it is at least twice as common as in general language, by wordfreq's figures.
        With that ratio r, and n uses as a noun phrase of its own, its keyness is log(1 + n)² × log min(r, 1000).
        A term of several words is marked down if they hold together with a normalised PMI under 0.5.

        Parameters
        ----------
        top : int
            How many to list.

        Returns
        -------
        Report
            By falling keyness, each `term` with its `count`, `keyness`, ratio (`times_general`), any
            `abbreviation` that the text defines, and two example sentences, each with its `source`.

        Examples
        --------
        >>> {row["term"]: row["abbreviation"] for row in wiki.terms()}["guide dog"]
        'GD'
        """
        return terms(self.graph, top)

    def concordance(self, term: str, *, top: int | None = None) -> Report:
        """Every use of a word or a phrase in the corpus, in any inflection, with the place where it stands.

        Parameters
        ----------
        term : str
            A word or a phrase. It need not be one of the network's words.
        top : int, optional
            Give only the first uses. A result may have a million rows.

        Returns
        -------
        Report
            In the corpus's order, each `match` with the rest of its sentence to the `left` and the `right`,
            its `file` from the corpus's folder down, and its `page` in a PDF or else its `line`.

        Examples
        --------
        >>> use = wiki.concordance("guide dog", top=2)[1]
        >>> use["match"], use["right"], use["file"]
        ('guide dogs', ' are good.', 'story.txt')
        """
        return concordance(self.graph, term, top)

    def contrast(self, first: str, second: str, *, top: int = 12) -> Report:
        """The contexts and neighbours that two terms share, and those that set them apart.

        In a network built with a parse, the contexts go by grammatical relation and are ranked by logDice, as in
        a word sketch.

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
            How many `proposals` of each `relation` were added. A `term` is a row for a term alone.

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

        A row's `definition` and `comment` go to its term's concept, whose URI ends in the row's `id`.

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
