"""Finds the inflected forms of a wordnet's entries: those that the lemmatiser lists, and more by analogy with them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from rapidfuzz.distance import Prefix

from ndsm.core.store.senses import SENSE_POS, entry_of
from ndsm.core.text.dictionaries import dictionary, headwords
from ndsm.core.text.normaliser import Normaliser

Classes = Mapping[str, set[int]]
"""The parts of speech of each entry."""
Bases = dict[str, set[tuple[str, int]]]
"""The entries that each spelling is a form of, each with a part of speech."""
Ending = tuple[int, str, str]
"""A part of speech, an entry's last letters, and those that take their place in a form."""
VERB, ADJECTIVE = map(SENSE_POS.index, ("verb", "adjective"))
MIN_EXAMPLES = 20
"""A limit on the endings that are tried: the lemmatiser must show each on this many entries."""


def base_forms(classes: Classes, normaliser: Normaliser) -> Bases:
    """A negative form, a diminutive or an irregular comparative is left out, as it means something else.

    An analogy gives no entry a second lemma in its own part of speech, as Spanish "casa" is no form of "caso". Nor
    does it place another of the lemmatiser's headwords, except as an adjective's form, such as Italian "buona".
    """
    if not normaliser.lemmas:
        return {}
    heads = headwords(normaliser.language)
    lemmas = [
        (entry_of(form), entry_of(lemma))
        for form, lemma in dictionary(normaliser.language).items()
        if form.islower()
        or form.lower() not in heads
        or form.lower() in classes  # "Drängen" does not place the verb.
    ]
    listed = _listed(classes, lemmas)
    bases: Bases = defaultdict(set)
    known = [(form, entry, pos) for form, entry in listed for pos in classes[entry]]
    others = set(map(entry_of, heads)) - classes.keys()
    guessed = [
        (form, entry, pos)
        for form, entry, pos in _by_analogy(classes, listed, {form for form, _ in lemmas})
        if pos not in classes.get(form, ()) and (form not in others or pos == ADJECTIVE)
    ]
    for form, entry, pos in known + guessed:
        if normaliser.marks(form) <= normaliser.marks(entry):
            bases[form].add((entry, pos))
    return dict(bases)


def _listed(classes: Classes, lemmas: list[tuple[str, str]]) -> set[tuple[str, str]]:
    """Each form with its entry.

    A wordnet may cite a verb by another form than the lemmatiser does, as with αγαπώ and αγαπάω.
    And Russian is mostly written without its ё.
    """
    cited = {lemma: form for form, lemma in lemmas if form in classes and VERB in classes[form]}
    cited |= {entry.replace("ё", "е"): entry for entry in classes}
    cited |= {entry: entry for entry in classes}
    forms = [*lemmas, *((form.replace("ё", "е"), lemma) for form, lemma in lemmas if "ё" in form)]
    pairs = {(form, cited[lemma]) for form, lemma in forms if lemma in cited} | cited.items()
    return {(form, entry) for form, entry in pairs if form != entry}


def _by_analogy(
    classes: Classes, listed: set[tuple[str, str]], words: set[str]
) -> Iterator[tuple[str, str, int]]:
    """The lemmatiser gives a form one lemma, so it knows French "porte" as a door and not as a form of "porter".

    An ending is trusted if the lemmatiser agrees with most of the `words` that it makes.
    """
    shown = Counter(
        (pos, entry[stem:], form[stem:])
        for form, entry in listed
        for stem in [Prefix.similarity(form, entry)]
        for pos in classes[entry]
    )
    endings = defaultdict(list)
    for (pos, old, new), count in shown.items():
        if count >= MIN_EXAMPLES:
            endings[pos, old].append(new)
    made: dict[Ending, list[tuple[str, str]]] = defaultdict(list)
    for entry, pos in ((entry, pos) for entry, own in classes.items() for pos in own):
        for stem in range(1, len(entry) + 1):
            for new in endings.get((pos, entry[stem:]), ()):
                if (form := entry[:stem] + new) in words:
                    made[pos, entry[stem:], new].append((form, entry))
    for (pos, *_), pairs in made.items():
        if 2 * sum(pair in listed for pair in pairs) > len(pairs):
            yield from ((form, entry, pos) for form, entry in pairs)
