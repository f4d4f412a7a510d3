"""The words and terms that are typical of a corpus, against general language."""

from collections import Counter, defaultdict
from itertools import takewhile

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.sentences import capitalised_terms, examples
from ndsm.lexical.offensive import hidden_words
from ndsm.lexical.properties import general_frequency, pos_by_forms
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report
from ndsm_loader.errors import InputError, check_range
from ndsm_loader.messages import option
from ndsm_loader.store.codecs import unpack_abbreviations
from ndsm_loader.store.schema import NAME_SHARE, PARTS_OF_SPEECH, Key
from ndsm_loader.text import lists
from ndsm_loader.text.dictionaries import general_frequencies
from ndsm_loader.text.tokens import fold, parts

UNSEEN_SHARE = 1e-8
"""The share of general language that is given to a word that wordfreq lacks."""
LEAST_RATIO, LEAST_COUNT, LEAST_NOUN = 8, 3, 0.45
COLUMNS = ("term", "count", "keyness", "times_general", "abbreviation", "example", "second_example")


def definitions(graph: Graph) -> dict[str, tuple[str, int]]:
    """Each abbreviation that the text defines, with its usual long form and how often it is defined so."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for (short, long), times in unpack_abbreviations(graph.records.blob(Key.ABBREVIATIONS)).items():
        plural = "s" if short.endswith("s") and long.endswith("s") else ""
        words = (word if word.isupper() else fold(word) for word in long.split())
        found[short.removesuffix(plural)][" ".join(words).removesuffix(plural)] += times
    return {short: longs.most_common(1)[0] for short, longs in found.items()}


def as_word(graph: Graph, text: str) -> str:
    """The network's own name for a text, if it is one of its words; otherwise the text."""
    tokens = graph.lexicon.read(text).tokens
    return tokens[0].word or text if len(tokens) == 1 else text


def keyness(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """How many times commoner each word is than in general language, and log(1 + count)² × the log of that.

    A term's general frequency is guessed as a twentieth of its rarest word's.
    """
    lexicon, general = graph.lexicon, general_frequency(graph)
    forms = general_frequencies(lexicon.normaliser.language)
    if not forms:
        raise InputError(
            f"wordfreq has no general frequencies for the language {lexicon.normaliser.language!r}."
        )
    for word, name in enumerate(lexicon.names):
        if len(pieces := parts(name.replace(" ", "-"))) > 1:
            general[word] = min(forms.get(fold(piece), 0) for piece in pieces) / 20
    ratios = lexicon.frequency / np.maximum(general, UNSEEN_SHARE)
    return ratios, np.log1p(graph.usage["counts"]) ** 2 * np.log(np.clip(ratios, 1, 1000))


def typical_words(graph: Graph, top: int) -> tuple[list[int], int]:
    """Nouns, noun phrases and acronyms, most typical first, and how many offensive ones among them are hidden."""
    graph.need_corpus("Listing terms")
    check_range(option("top"), top, 1, 10**6)
    lexicon, usage = graph.lexicon, graph.usage
    ratios, keys = keyness(graph)
    language = lexicon.normaliser.language
    noun = usage["classes"][:, PARTS_OF_SPEECH.index("noun")]

    def is_name(word: int, name: str) -> bool:
        """A term's capitals are not counted, so its examples decide."""
        if " " not in name:
            return "." in name or (not name.isupper() and usage["capitalised"][word] > 2 * NAME_SHARE)
        return bool(capitalised_terms(graph)[word])

    def is_term(word: int, name: str) -> bool:
        nominal = " " in name or (noun[word] >= LEAST_NOUN and pos_by_forms(name) != "adjective")
        opening = parts(name.replace(" ", "-"))[0]
        english = (
            nominal and opening not in lists.english()["light"] and not lexicon.normaliser.is_stop(opening)
        )
        plain = len(name) > 2 - name.isupper() and name[0].isalpha()
        return (
            plain
            and (english or language != "en")
            and (lexicon.normaliser.rules.noun_capitals or not is_name(word, name))
        )

    common = (
        (ratios >= LEAST_RATIO) & (usage["counts"] >= min(LEAST_COUNT, usage["counts"].max())) & ~lexicon.stop
    )
    ranked = (
        word
        for word in np.argsort(-keys, kind="stable").tolist()
        if common[word] and is_term(word, lexicon.names[word])
    )
    offensive = hidden_words(lexicon, ())
    words: list[int] = []
    hidden = 0
    for word in takewhile(lambda _: len(words) < top, ranked):
        if lexicon.names[word] in offensive:
            hidden += 1
        else:
            words.append(word)
    return words, hidden


def terms(graph: Graph, top: int = 100) -> Report:
    words, hidden = typical_words(graph, top)
    ratios, keys = keyness(graph)
    defined = definitions(graph)
    partners = {short: long for short, (long, _) in defined.items()}
    partners |= {
        as_word(graph, long): short
        for short, (long, _) in sorted(defined.items(), key=lambda item: item[1][1])
    }
    rows = []
    for word, sentences in zip(words, examples(graph, words), strict=True):
        name = graph.lexicon.names[word]
        figures = int(graph.usage["counts"][word]), float(keys[word]), round(float(ratios[word]))
        rows.append((name, *figures, partners.get(name, ""), *[*sentences, "", ""][:2]))
    advice = f"Build with {option('find_terms', True)} or {option('terms')} to get terms of several words."
    return Report(
        COLUMNS,
        rows,
        {"Note": "" if graph.lexicon.terms else advice, "Hidden": hidden_note(hidden, can_show=False)},
    )
