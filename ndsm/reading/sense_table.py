"""A word's senses as a table, alone or in a text."""

from ndsm.core.errors import InputError
from ndsm.core.messages import first_few
from ndsm.core.store.senses import Mark
from ndsm.graph.graph import Graph
from ndsm.reading.disambiguation import disambiguate
from ndsm.reading.inventory import inventory_of
from ndsm.reading.mentions import mention_finder, untagged
from ndsm.reading.offensive import is_offensive
from ndsm.reading.spelling import did_you_mean
from ndsm.reading.usual_senses import sole_mention
from ndsm.results.report import Report
from ndsm.results.senses import Sense

COLUMNS = ("sense", "name", "pos", "probability", "words", "definition")
LISTED_WORDS = 3


def senses_of(graph: Graph, word: str, context: str | None = None, show_offensive: bool = False) -> Report:
    """A word's senses, from the likeliest down. With a `context`, they are weighted by the rest of that text."""
    asked = sole_mention(graph, word)
    if asked is None:
        offer = did_you_mean(graph, mention_finder(graph)(word).lacking)
        raise InputError(
            f"{word!r} is not a word or a phrase that has a sense in this network{f': {offer}' if offer else '.'}"
        )
    texts = disambiguate(graph, [word if context is None else context])
    mentions = texts.mentions(0)
    entries = {*asked.candidates.entries, *map(untagged, asked.candidates.entries)}
    numbers = [number for number, mention in mentions if entries.intersection(mention.candidates.entries)]
    if not numbers:
        raise InputError(f"{untagged(word)!r} is not a content word of {context!r}.")
    number = numbers[-1 if context is None else 0]
    pos = texts.inventory.index.pos
    ranked = [
        (sense, probability) for sense, probability in texts.ranked(number) if asked.pos_weights[pos[sense]]
    ]
    if not ranked:
        raise InputError(f"{untagged(word)!r} cannot have that part of speech in {context!r}.")
    senses = texts.inventory.described([sense for sense, _ in ranked])
    total = sum(probability for _, probability in ranked)
    rows = [
        (
            rank,
            sense.name,
            sense.pos,
            probability / total,
            _words(graph, sense, entries, show_offensive),
            sense.definition,
        )
        for rank, (sense, (_, probability)) in enumerate(zip(senses, ranked, strict=True), 1)
    ]
    facts = {"Word": asked.lemma}
    if context is not None:
        facts |= {"In": context, "Sense": f"{senses[0].name}: {senses[0].definition}"}
        facts["Note"] = (
            "the word occurs more than once, and this is its first use" if len(numbers) > 1 else ""
        )
        for other, phrase in mentions:
            if other >= len(texts.words) > number and phrase.holds(dict(mentions)[number]):
                (sense,) = texts.inventory.described([texts.ranked(other)[0][0]])
                facts["Part of"] = f"{phrase.text}: {sense.definition}"
    return Report(COLUMNS, rows, facts)


def _words(graph: Graph, sense: Sense, asked: set[str], show_offensive: bool) -> str:
    """A sense's other words, unless they are offensive."""
    slur = inventory_of(graph).index.marks[sense.id] & Mark.OFFENSIVE.value
    others = [word for word in sense.words if word.lower() not in asked]
    shown = [word for word in others if show_offensive or not (slur or is_offensive(graph.lexicon, word))]
    hidden = f"[{len(others) - len(shown)} hidden]" if len(shown) < len(others) else ""
    return f"{first_few(shown, LISTED_WORDS)} {hidden}".strip()
