"""Senses as a table: all those of one word, or the likeliest of each word of a text."""

from collections.abc import Sequence
from typing import NamedTuple

from ndsm.core.errors import InputError
from ndsm.core.messages import first_few
from ndsm.core.store.senses import Mark
from ndsm.graph.encoder import encoder_of
from ndsm.graph.graph import Graph
from ndsm.reading.disambiguation import Disambiguated, weigh_senses
from ndsm.reading.inventory import inventory_of
from ndsm.reading.mentions import Mention, mention_finder, untagged
from ndsm.reading.offensive import is_offensive
from ndsm.reading.spelling import did_you_mean
from ndsm.reading.usual_senses import sole_mention
from ndsm.results.reading import one_note
from ndsm.results.report import Report
from ndsm.results.senses import SURE, Sense

COLUMNS = ("sense", "name", "pos", "probability", "words", "definition")
LISTED_WORDS = 3


class SenseInText(NamedTuple):
    """A word or a phrase, its likeliest sense, and a note if that is in doubt."""

    word: str
    name: str | None = None
    pos: str | None = None
    probability: float | None = None
    definition: str | None = None
    note: str = ""


def read_in_context(graph: Graph, texts: Sequence[str], every_word: bool = True) -> Disambiguated:
    """With the encoder's states, if the network has an encoder. `every_word` takes in stop words such as "also"."""
    states = None
    if "encoder" in graph.layers:
        spelt = [graph.lexicon.in_standard_spelling(untagged(text)) for text in texts]
        _, states = encoder_of(graph).encode_with_states(spelt)
    return weigh_senses(graph, [mention_finder(graph)(text, every_word) for text in texts], states)


def meant_mentions(texts: Disambiguated, text: int) -> list[tuple[int, Mention, str]]:
    """A text's words and phrases in order, each with its number and any doubt. A phrase stands for its words.

    One with a single content word, such as "lives on", is often no phrase, so that word is listed too.
    """
    mentions, doubts = dict(texts.mentions(text)), {}
    words = {number: word for number, word in mentions.items() if number < len(texts.words)}
    for number, phrase in [item for item in mentions.items() if item[0] not in words]:
        held = [index for index, word in words.items() if phrase.holds(word)]
        is_sure = len(held) != 1 or len(words) == 1 or texts.may_be_concept(number)
        if not is_sure and not texts.is_literal(number):
            doubts[number] = doubts[held[0]] = f'in doubt: "{phrase.text}" may or may not be a phrase here'
        else:
            for hidden in [number] if texts.is_literal(number) else held:
                mentions.pop(hidden, None)
    in_order = sorted(mentions.items(), key=lambda item: item[1].start)
    return [(number, mention, doubts.get(number, "")) for number, mention in in_order]


def senses_in(graph: Graph, text: str) -> Report:
    """The likeliest sense of each word of a text."""
    graph.lexicon.read(text)  # It refuses a text that is too long.
    texts, rows = read_in_context(graph, [text]), []
    for number, mention, doubt in meant_mentions(texts, 0):
        ranked = texts.ranked(number)[:2]
        sense, *rivals = texts.inventory.described([sense for sense, _ in ranked])
        rival = "a name" if texts.may_be_name(number, sense.id) else ranked[0][1] < SURE and rivals[0].name
        note = doubt or (f"in doubt: it may be {rival}" if rival else "")
        rows.append(SenseInText(mention.text, sense.name, sense.pos, ranked[0][1], sense.definition, note))
    rows += [SenseInText(word, note="it has no sense in this network") for word in texts.texts[0].lacking]
    return Report(SenseInText._fields, rows, {"In": text, "Note": texts.texts[0].note})


def senses_of(graph: Graph, word: str, context: str | None = None, show_offensive: bool = False) -> Report:
    """A word's senses, from the likeliest down. With a `context`, they are weighted by the rest of that text."""
    asked = sole_mention(graph, word)
    if asked is None:
        offer = did_you_mean(graph, mention_finder(graph)(word).lacking)
        raise InputError(
            f"{word!r} is not a word or a phrase that has a sense in this network{f': {offer}' if offer else '.'}"
        )
    texts = (
        weigh_senses(graph, [mention_finder(graph)(word)])
        if context is None
        else read_in_context(graph, [context])
    )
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
    facts = {"Word": asked.written(graph.lexicon), "Note": mention_finder(graph)(word).note}
    if context is not None:
        facts |= {"In": context, "Sense": f"{senses[0].name}: {senses[0].definition}"}
        facts["Note"] = one_note(
            facts.pop("Note"),
            "the sense is in doubt" * (ranked[0][1] < SURE * total),
            "the word occurs more than once, and this is its first use" * (len(numbers) > 1),
        )
        for other, phrase in mentions:
            if (
                other >= len(texts.words) > number
                and phrase.holds(texts.words[number])
                and not texts.is_literal(other)
            ):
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
