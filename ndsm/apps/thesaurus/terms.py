"""The words and terms that are typical of a corpus, against general language."""

from collections import Counter, defaultdict
from itertools import islice
from typing import NamedTuple

import numpy as np

from ndsm.core.errors import InputError, check_range
from ndsm.core.messages import option
from ndsm.core.store.schema import NAME_SHARE, PARTS_OF_SPEECH, Key
from ndsm.core.store.terms import TermCandidates
from ndsm.core.text.dictionaries import general_frequencies
from ndsm.core.text.term_rules import term_rules
from ndsm.core.text.tokens import fold, parts
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.sentences import capitalised_terms, citations
from ndsm.graph.terms import stored_abbreviations, stored_terms
from ndsm.reading.offensive import is_offensive
from ndsm.reading.properties import general_frequency, pos_by_forms
from ndsm.reading.spelling import RARE
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report

SMOOTHING = 1e-6
"""Keyness adds one in a million to both frequencies, as in Kilgarriff's "simple maths" (2009)."""
MIN_RATIO = 2
"""A term is at least this many times as common as in general language."""
MIN_COUNT = 3
"""Fewer occurrences than this are no evidence of a term or a relation."""
EXAMPLE_COLUMNS = ("example", "second_example", "source", "second_source")
COLUMNS = ("term", "count", "keyness", "times_general", "abbreviation", *EXAMPLE_COLUMNS)


class Term(NamedTuple):
    name: str
    times: int
    keyness: float
    ratio: float
    """How many times commoner it is than in general language."""
    quotes: tuple[int, ...]
    """The numbers of its example sentences."""


def definitions(graph: Graph) -> dict[str, tuple[str, int]]:
    """Each abbreviation that the text defines, with its usual long form and how often it is defined so."""
    long_forms: dict[str, Counter[str]] = defaultdict(Counter)
    capitals = graph.lexicon.normaliser.rules.noun_capitals
    for (short, long), times in stored_abbreviations(graph).items():
        plural = "s" if short.endswith("s") and long.endswith("s") else ""
        words = (word if capitals or word[1:] != fold(word[1:]) else fold(word) for word in long.split())
        long_forms[short.removesuffix(plural)][" ".join(words).removesuffix(plural)] += times
    return {short: longs.most_common(1)[0] for short, longs in long_forms.items()}


def word_of(graph: Graph, name: str) -> int | None:
    """A term's id, if it is one of the network's words."""
    tokens = graph.lexicon.read(name).tokens
    return tokens[0].id if len(tokens) == 1 and tokens[0].word else None


@per_network
def candidates(graph: Graph) -> TermCandidates:
    """The terms that the build listed, with the network's other phrases. If the build looked for none, its nouns."""
    names, counts = graph.lexicon.names, graph.usage["counts"]

    def of_network(words: list[int]) -> TermCandidates:
        quotes = graph.records.arrays(Key.EXAMPLES)["quotes"][words]
        return TermCandidates([names[word] for word in words], counts[words], counts[words], quotes)

    if "terms" not in graph.manifest:
        return of_network([word for word in range(len(names)) if _is_noun(graph, word)])
    stored = stored_terms(graph)
    keys = {key_of(graph, name) for name in stored.names if " " in name and graph.lexicon.terms}
    others = of_network(
        sorted(word for key, word in graph.lexicon.terms.items() if key not in keys and " " in names[word])
    )
    return TermCandidates(
        stored.names + others.names, *map(np.concatenate, zip(stored[1:], others[1:], strict=True))
    )


def key_of(graph: Graph, name: str) -> tuple[str, ...]:
    """What a term's inflections and letter cases share."""
    return tuple(map(graph.lexicon.term_key, graph.lexicon.normaliser.tokens(name)))


def _is_noun(graph: Graph, word: int) -> bool:
    """Whether a word is a common noun, a term or an acronym, by what every network knows of its words."""
    lexicon, usage = graph.lexicon, graph.usage
    name, normaliser = lexicon.names[word], lexicon.normaliser
    if lexicon.stop[word] or not name[0].isalpha() or {".", "_"} & set(name):
        return False
    if name.isupper() or normaliser.rules.noun_capitals:
        return name != name.lower()
    if capitalised_terms(graph)[word] if " " in name else usage["capitalised"][word] > 2 * NAME_SHARE:
        return False
    if normaliser.language != "en" or " " in name:
        return True
    return PARTS_OF_SPEECH[usage["classes"][word].argmax()] == "noun" and pos_by_forms(name) != "adjective"


def _general_shares(graph: Graph, names: list[str]) -> np.ndarray:
    """Each term's share of general language. One of several parts is given a twentieth of its rarest part's."""
    lexicon, by_word = graph.lexicon, general_frequency(graph)
    forms = general_frequencies(lexicon.normaliser.language)
    if not forms:
        raise InputError(
            f"wordfreq has no general frequencies for the language {lexicon.normaliser.language!r}."
        )

    def share(piece: str) -> float:
        lower = lexicon.normaliser.fold(piece)
        word = lexicon.ids.get(piece, lexicon.ids.get(lower))
        return max(forms.get(lower, 0), 0 if word is None else by_word[word])

    pieces = (parts(name.replace(" ", "-").replace("'", "-")) for name in names)
    return np.array([min(map(share, words)) / (20 if len(words) > 1 else 1) for words in pieces])


@per_network
def ranked_terms(graph: Graph) -> list[Term]:
    listed = candidates(graph)
    general = np.maximum(_general_shares(graph, listed.names), RARE)
    shares = listed.counts / graph.manifest["corpus"]["tokens"]
    ratios, smoothed = shares / general, (shares + SMOOTHING) / (general + SMOOTHING)
    keyness = np.sqrt(np.log1p(listed.own_counts) * np.log1p(listed.counts)) * np.log(smoothed)
    typical = (ratios >= MIN_RATIO) & (listed.counts >= min(MIN_COUNT, graph.usage["counts"].max()))
    empty = term_rules(graph.lexicon.normaliser.language).empty
    ranked: dict[str, Term] = {}
    for index in np.argsort(-keyness, kind="stable").tolist():
        name, quotes = (
            listed.names[index],
            tuple(quote for quote in listed.quotes[index].tolist() if quote >= 0),
        )
        if typical[index] and len(name.encode()) > 2 - name.isupper() and fold(name) not in empty:
            term = Term(name, int(listed.counts[index]), float(keyness[index]), float(ratios[index]), quotes)
            ranked.setdefault(name if graph.lexicon.normaliser.keep_case else fold(name), term)
    return list(ranked.values())


def typical_terms(graph: Graph, top: int) -> tuple[list[Term], int]:
    """Nouns, noun phrases and acronyms, most typical first, and how many offensive ones among them are hidden."""
    graph.need_corpus("Listing terms")
    check_range(option("top"), top, 1, 10**6)
    ranked = ranked_terms(graph)
    shown = list(islice((term for term in ranked if not is_offensive(graph.lexicon, term.name)), top))
    return shown, (ranked.index(shown[-1]) + 1 if len(shown) == top else len(ranked)) - len(shown)


def terms(graph: Graph, top: int = 100) -> Report:
    shown, hidden = typical_terms(graph, top)
    defined = definitions(graph)
    partners = {key_of(graph, short): long for short, (long, _) in defined.items()}
    partners |= {
        key_of(graph, long): short
        for short, (long, _) in sorted(defined.items(), key=lambda item: item[1][1])
    }
    cited = iter(citations(graph, [quote for term in shown for quote in term.quotes]))
    rows = []
    for term in shown:
        sentences, sources = zip(*[*(next(cited) for _ in term.quotes), ("", ""), ("", "")][:2], strict=True)
        partner = partners.get(key_of(graph, term.name), "")
        rows.append((term.name, term.times, term.keyness, round(term.ratio), partner, *sentences, *sources))
    advice = f"Build with {option('find_terms', True)} or {option('terms')} to get terms of several words."
    single = not (graph.lexicon.terms or "terms" in graph.manifest)
    return Report(
        COLUMNS, rows, {"Note": advice if single else "", "Hidden": hidden_note(hidden, can_show=False)}
    )
