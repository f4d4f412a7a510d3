"""The words near a text, and the chains between words."""

from collections.abc import Iterable
from typing import Unpack, overload

from ndsm.activation.custom import SchemeLike
from ndsm.activation.neighbours import activate, neighbours
from ndsm.activation.paths import Paths, strongest_paths
from ndsm.api.base import NetworkBase
from ndsm.apps.browser.cypher import QUESTIONS, Cypher
from ndsm.apps.browser.guide import example
from ndsm.core.errors import InputError
from ndsm.core.io.inputs import ListLike, as_list
from ndsm.core.messages import command
from ndsm.reading.inventory import has_senses
from ndsm.results.neighbourhood import Neighbourhood
from ndsm.similarity.options import ActivationOptions, QueryOptions, activation_of
from ndsm.similarity.specs import LayerName


class ActivationMethods(NetworkBase):
    @overload
    def neighbours(  # type: ignore[overload-overlap]
        self,
        words: str,
        top: int = ...,
        *,
        minus: str | Iterable[str] = ...,
        layer: LayerName | None = ...,
        show_offensive: bool = ...,
    ) -> Neighbourhood: ...
    @overload
    def neighbours(
        self,
        words: ListLike,
        top: int = ...,
        *,
        minus: str | Iterable[str] = ...,
        layer: LayerName | None = ...,
        show_offensive: bool = ...,
    ) -> dict[str, Neighbourhood]: ...
    def neighbours(
        self,
        words: str | ListLike,
        top: int = 10,
        *,
        minus: str | Iterable[str] = (),
        layer: LayerName | None = None,
        show_offensive: bool = False,
    ) -> Neighbourhood | dict[str, Neighbourhood]:
        """The words nearest to a word, a phrase or a sum of words.

        A sum, such as `king - man + woman`, adds and subtracts its words' unit vectors, and ranks all other
        words by their cosine with the result (Mikolov, Yih and Zweig 2013).

        Parameters
        ----------
        words : str or list of str
            A text, or several.
        top : int
            How many words to list.
        minus : str or list of str, optional
            Texts to subtract from each of `words`.
        layer : str, optional
            By default, the first layer that has the word; on a network with senses, any other text goes
            through the `senses` scheme. A sum needs a layer of vectors.
        show_offensive : bool
            List offensive words too.

        Returns
        -------
        Neighbourhood, or dict
            For several texts, a dict of each to its own.

        Examples
        --------
        >>> net.neighbours("king - man + woman", top=1).words
        ['queen']
        >>> net.neighbours("king woman", top=1, minus="man").words
        ['queen']
        >>> list(net.neighbours(["cat", "dog"]))
        ['cat', 'dog']
        """
        read = self.graph.lexicon.read
        texts = [words] if isinstance(words, str) else list(dict.fromkeys(as_list(words, keep_blank=True)))
        subtracted = [read(text) for text in ([minus] if isinstance(minus, str) else as_list(minus))]
        results = neighbours(self.graph, list(map(read, texts)), top, layer, show_offensive, subtracted)
        return results[0] if isinstance(words, str) else dict(zip(texts, results, strict=True))

    def activate(
        self, text: str, *, show_offensive: bool = False, **options: Unpack[ActivationOptions]
    ) -> Neighbourhood:
        """The words that a text activates under a scheme.

        A member x weighs S(i, x) = w S(modifier, x) + (1 - w) S(head, x), with `w_act` for w (Georgiladakis
        2015, Eq. 3.2), unless the scheme gives weights of its own.

        Parameters
        ----------
        text : str
            A word, phrase or sentence.
        show_offensive : bool
            List offensive words too.
        **options
            `scheme`, `size`, `layer`, `w_act` and `head`, as in `NetworkModel`. The scheme is by default `senses`,
            on a network that has them and with no other option but `size`, and otherwise `union`.

        Returns
        -------
        Neighbourhood

        Examples
        --------
        >>> len(net.activate("capital market", scheme="most-similar", size=5))
        5
        """
        if has_senses(self.graph) and all(
            options.get(name) is None for name in ("scheme", "layer", "head", "w_act")
        ):
            options["scheme"] = "senses"
        spec = activation_of(options, command("activate"))
        return activate(spec.activator(self.graph), self.graph.lexicon.read(text), spec.head, show_offensive)

    def cypher(self, scheme: SchemeLike, *texts: str, **options: Unpack[QueryOptions]) -> Cypher:
        """A statement that reads its texts, and answers for them, wholly in Cypher.

        Parameters
        ----------
        scheme : str or path
            `compare`, `neighbours`, `sense` or `relate`; a scheme's name; or your own scheme's Cypher text or file.
        *texts : str
            Two texts to compare or relate, a word and its text for `sense`, or words or phrases to activate.
        **options
            `size`, `layer` and `head`, as in `NetworkModel`. `compare` takes a `layer`, and `neighbours` a `size` too.

        Returns
        -------
        Cypher
            Print it to paste it into Neo4j Browser.

        Examples
        --------
        >>> net.query(str(net.cypher("neighbours", "Dogs", size=3))).word.tolist() == net.neighbours("dog", 3).words
        True
        >>> net.cypher("union", "the capital markets", size=5).parameters["phrases"]
        [['capital', 'market']]
        """
        if not texts:
            raise InputError("Give a text for the statement to start from.")
        if isinstance(scheme, str) and scheme in QUESTIONS:
            return Cypher.of_question(self.graph, scheme, texts, options)
        spec = activation_of({**options, "scheme": scheme}, command("cypher"))
        return Cypher.of_scheme(spec.activator(self.graph), texts, spec.head)

    def path(
        self,
        first: str,
        second: str,
        *,
        top: int = 3,
        layer: LayerName | None = None,
        show_offensive: bool = False,
    ) -> Paths:
        """The strongest chains of neighbours between two words.

        A chain's strength is the product of its edges' weights. The chains are the strongest of all that have
        at most six steps, where a step joins two words of which either is among the other's 20 nearest.

        Parameters
        ----------
        first, second : str
            Words or terms of the network.
        top : int
            How many chains to give, up to 100.
        layer : str, optional
            By default the association layer, if there is one.
        show_offensive : bool
            Let chains pass through offensive words.

        Returns
        -------
        Paths
            A row for each chain, with its `strength` and its number of `steps`.

        Examples
        --------
        >>> net.path("king", "queen", top=1).chains
        [['king', 'queen']]
        """
        return strongest_paths(self.graph, first, second, top, layer, show_offensive)

    def example(self) -> str:
        """A phrase of two words that the network knows, to try things with.

        Returns
        -------
        str

        Examples
        --------
        >>> net.example()
        'capital market'
        """
        return example(self.graph)
