"""In a network with a wordnet: reads a compound that the graph lacks, and says how a word got its sense."""

from functools import lru_cache

from ndsm_queries import query

from ndsm.core.store.senses import entry_of
from ndsm.core.text.lexicon import CACHED_FORMS
from ndsm.core.text.tokens import is_number
from ndsm.core.wordnet.dictionary import PossibleSenses
from ndsm.core.wordnet.own_entries import OwnEntries
from ndsm.graph.graph import Graph, per_network
from ndsm.reading.inventory import inventory_of, is_translated


class Placer:
    def __init__(self, graph: Graph) -> None:
        self._entries = OwnEntries(graph.lexicon, inventory_of(graph).dictionary)
        placed = graph.table("placed", lambda: dict(graph.connection.one(query("placed-senses"))))
        self._told = dict(zip(placed["ids"], placed["told"], strict=True))
        self.parts = lru_cache(CACHED_FORMS)(self._parts)

    def _parts(self, token: str) -> tuple[str, ...]:
        """The words that a token is read as, if it is a compound that neither the vocabulary nor a sense has."""
        lexicon, dictionary = self._entries.lexicon, self._entries.dictionary
        if any(read.word or read.stop for read in lexicon.read_token(token)) or dictionary.candidates(
            entry_of(token)
        ):
            return ()
        return tuple(part.word for part in self._entries.parts(token))

    def note(self, text: str, candidates: PossibleSenses, with_lemma: bool) -> str:
        """Empty for one of the wordnet's own words."""
        entry = candidates.entries[candidates.priors.argmax()]
        if told := self._told.get(candidates.senses.item(0)):
            return placed_by(text, told)
        if self._entries.dictionary.is_english(entry):
            return "" if is_number(text) else f"{text} is read as English"
        if with_lemma and not self._entries.dictionary.spelling(entry_of(text)):
            lemma = self._entries.find(entry.capitalize() if candidates.capitalised.all() else entry)
            return placed_by(text, f"its lemma, {lemma.word}") if lemma else ""
        return ""


def placed_by(text: str, told: str) -> str:
    return f"{text} is placed by {told}"


@per_network
def placer_of(graph: Graph) -> Placer | None:
    return Placer(graph) if is_translated(graph) else None
