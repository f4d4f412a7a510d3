"""Makes an ontology's concepts into senses, which follow WordNet's if the network has those."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ndsm.core.io.ontologies import statements as fields
from ndsm.core.io.ontologies.concepts import OntologyConcept
from ndsm.core.io.ontologies.statements import INEXACT_SYNONYMS
from ndsm.core.messages import first_few
from ndsm.core.store.senses import CATEGORIES, SENSE_POS, Use, entry_of
from ndsm.core.text.lexicon import MAX_WORD_CHARACTERS
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.tokens import is_acronym, is_word, parts
from ndsm.core.wordnet.database import LINKS, Synset, WordNet
from ndsm.core.wordnet.dictionary import NAME_WEIGHT
from ndsm_loader.layers.sense_index import NOUN

Concepts = Mapping[str, OntologyConcept]
NO_WORDNET = WordNet([], [], {kind: [] for kind in LINKS.values()}, [{} for _ in SENSE_POS], "")
RELATED = "RELATED_TO"
FORWARDS, BACKWARDS, BOTH_WAYS = (1,), (-1,), (1, -1)
LINK_TYPES = {
    fields.BROADER: ("HYPERNYM", FORWARDS),
    fields.INSTANCE_OF: ("INSTANCE_OF", FORWARDS),
    **dict.fromkeys(("part of", "is part of", "BFO:0000050"), ("PART_OF", FORWARDS)),
    **dict.fromkeys(("has part", "BFO:0000051"), ("PART_OF", BACKWARDS)),
    **dict.fromkeys(("member of", "RO:0002350"), ("MEMBER_OF", FORWARDS)),
    **dict.fromkeys(("opposite of", "is opposite of", "RO:0002604"), ("ANTONYM", BOTH_WAYS)),
    fields.EQUIVALENT: ("SIMILAR_TO", BOTH_WAYS),
    INEXACT_SYNONYMS["BROAD"]: ("HYPERNYM", FORWARDS),
    INEXACT_SYNONYMS["NARROW"]: ("HYPERNYM", BACKWARDS),
    INEXACT_SYNONYMS["RELATED"]: ("SIMILAR_TO", BOTH_WAYS),
}
"""The links that mean what one of WordNet's does. Any other is a RELATED_TO that keeps its name."""
LABEL_LEAD = math.sqrt(2)
"""A label's concept leads its word's likeliest everyday sense, as WordNet's first sense leads a second as common."""
CATEGORY = CATEGORIES.index("noun.cognition")
"""WordNet's for a concept as such. A nearer one takes its place if the network has WordNet."""
CONCEPT_RANK = 1000
"""A word's concepts are numbered after its senses in WordNet, whose names thus stay true."""


@dataclass(frozen=True)
class ListedSenses:
    """All the listed senses, of which the first `everyday` are WordNet's.

    `uses` are the concepts' entries in the dictionary, and `link_names` those of the RELATED_TO links, in order.
    """

    wordnet: WordNet
    everyday: int
    uses: list[Use]
    link_names: list[str]
    notes: list[str]


def written_names(concepts: Concepts) -> dict[str, str]:
    """Each label and synonym, as running text would have it: capitals that are only a house style are no acronym."""
    labels = [concept.label for concept in concepts.values()]
    is_shouted = 2 * sum(map(str.isupper, labels)) > len(labels) > 1
    names = (
        name
        for concept in concepts.values()
        for name in (concept.label, *concept.synonyms, *(text for _, text in concept.inexact_synonyms))
    )
    return {
        name: (name.lower() if name.isupper() and (is_shouted or " " in name) else name).replace("_", " ")
        for name in names
    }


def words_of(concepts: Concepts, normaliser: Normaliser) -> list[str]:
    """The words in the concepts' names, which a network needs vectors of to tell the concepts apart."""
    tokens = (token for name in written_names(concepts).values() for token in normaliser.tokens(name))
    words = dict.fromkeys(part for token in tokens for part in parts(token))
    return [word for word in words if any(map(str.isalpha, word)) and len(word) <= MAX_WORD_CHARACTERS]


def with_concepts(wordnet: WordNet, concepts: Concepts, normaliser: Normaliser) -> ListedSenses:
    first = len(wordnet.synsets)
    synsets, links = _synsets_and_links(concepts)
    typed = defaultdict(set)
    for name, start, end in links:
        kind, directions = LINK_TYPES.get(name, (RELATED, FORWARDS))
        for step in directions:
            one, other = [first + start, first + end][::step]
            typed[kind].add((one, other))
    others = [(name, (first + start, first + end)) for name, start, end in links if name not in LINK_TYPES]
    by_type = {kind: pairs + sorted(typed[kind]) for kind, pairs in wordnet.links.items()}
    left_out = {
        "Links to concepts that are obsolete, or are in no file given,": dict.fromkeys(
            other for concept in concepts.values() for _, other in concept.links if other not in concepts
        ),
        f"Names with no word, or with over {MAX_WORD_CHARACTERS} characters,": dict.fromkeys(
            word[:40] for synset in synsets for word in synset.words if not _is_readable(word)
        ),
    }
    return ListedSenses(
        replace(
            wordnet,
            synsets=wordnet.synsets + synsets,
            links=by_type | {RELATED: [pair for _, pair in others]},
        ),
        first,
        list(_uses(wordnet, synsets, concepts, normaliser)) if concepts else [],
        [name for name, _ in others],
        [f"{what} are left out: {first_few(items, 3)}." for what, items in left_out.items() if items],
    )


def _synsets_and_links(concepts: Concepts) -> tuple[list[Synset], list[tuple[str, int, int]]]:
    """A synonym that is not exact, and names no concept, becomes a sense of its own, with a link from its concept."""
    numbers = {name: number for number, name in enumerate(concepts)}
    synsets = [
        Synset(NOUN, CATEGORY, [own.label, *own.synonyms], own.definition, [], name)
        for name, own in concepts.items()
    ]
    named = {word.lower(): numbers[synset.name] for synset in synsets for word in synset.words}
    links = []
    for number, concept in enumerate(concepts.values()):
        links += [(name, number, numbers[other]) for name, other in concept.links if other in numbers]
        for name, text in concept.inexact_synonyms:
            if named.setdefault(text.lower(), len(synsets)) == len(synsets):
                synsets.append(Synset(NOUN, CATEGORY, [text], "", [], text))
            if named[text.lower()] >= len(concepts):  # How two concepts stand is for their own links to say.
                links.append((name, number, named[text.lower()]))
    return synsets, [(name, start, end) for name, start, end in links if start != end]


def entry_for(tokens: list[str]) -> str:
    """A name as the dictionary has it. In one of several words, a hyphen is as good as a space."""
    return entry_of(
        " ".join(part for token in tokens for part in (parts(token) if tokens[1:] else ()) or [token])
    )


def _is_readable(name: str) -> bool:
    return len(name) <= MAX_WORD_CHARACTERS and is_word(name)


def _uses(
    wordnet: WordNet, synsets: list[Synset], concepts: Concepts, normaliser: Normaliser
) -> Iterator[Use]:
    """A synonym is as likely as its word's likeliest everyday sense. An acronym is a name, as in WordNet."""
    by_prior = sorted(wordnet.senses, key=lambda sense: sense.prior)
    likeliest, written = {sense.word: sense.prior for sense in by_prior}, written_names(concepts)
    for number, synset in enumerate(synsets, len(wordnet.synsets)):
        # Of two names with one entry, the index keeps the later. That should be the label.
        for rank, name in reversed([*enumerate(synset.words)]):
            if not _is_readable(name):
                continue
            tokens = normaliser.tokens(written[name])
            entry = entry_of(" ".join(tokens))
            entry = entry if entry in likeliest else entry_for(tokens)
            is_name = len(tokens) == 1 and is_acronym(tokens[0])
            if is_name or synset.name not in concepts:
                prior = NAME_WEIGHT if is_name else 1
            else:
                prior = likeliest.get(entry, 1) * (1 if rank else LABEL_LEAD)
            yield Use(entry, CONCEPT_RANK + bool(rank), number, prior, is_name)
