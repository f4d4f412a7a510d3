"""Chooses a network's words from the corpus's forms, and from a glossary."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from ndsm_loader.config import MAX_TERMS, Recipe
from ndsm_loader.corpus.shards import WORD_PATTERN
from ndsm_loader.errors import InputError, check_range
from ndsm_loader.io.inputs import ListLike, numbered_entries
from ndsm_loader.text.lexicon import MAX_WORD_CHARACTERS
from ndsm_loader.text.normaliser import Normaliser
from ndsm_loader.text.tally import Tally, find_acronyms, lemmatised, tally
from ndsm_loader.text.tokens import fold, is_word, respell

SMALL_CORPUS_TOKENS = 100_000


def tally_forms(
    forms: pl.DataFrame, normaliser: Normaliser, limit: int, given: Counter[tuple[str, str]]
) -> Tally:
    """`given` counts the forms and lemmas that annotated text supplies, which stand in for the lemmatiser's."""
    words = forms.filter(pl.col("form").str.contains(WORD_PATTERN))
    floor = words["count"].top_k(2 * lemmatised(limit)).min() or 0
    common = words.filter(pl.col("count") >= floor)
    counts, in_mixed_case = (
        dict(zip(common["form"], common[name], strict=True)) for name in ("count", "in_mixed_case")
    )
    acronyms = () if normaliser.keep_case else find_acronyms(counts, in_mixed_case, normaliser.language)
    counted = tally(counts, normaliser, limit, acronyms)
    commonest = {respell(form): respell(lemma) for (form, lemma), _ in reversed(given.most_common())}
    return Tally(normaliser, commonest | counted.words, counted.counts, int(words["count"].sum()))


def least_count(recipe: Recipe, counted: Tally) -> int:
    return recipe.min_count or (1 if counted.total < SMALL_CORPUS_TOKENS else 5)


def glossary_terms(source: ListLike, encoding: str, counted: Tally) -> list[str]:
    """A glossary's terms, spelled as the network's other words are."""
    normaliser, terms = counted.normaliser, dict[tuple[str, ...], str]()
    for line, entry in numbered_entries(source, encoding):
        tokens = normaliser.tokens(entry)
        if len(entry) > MAX_WORD_CHARACTERS or not any(map(is_word, tokens)):
            raise InputError(
                f"Line {line} of the glossary: a term must have a word, and {MAX_WORD_CHARACTERS} characters at most."
            )
        name = spelled(respell(entry).split(), counted, shouted=entry.isupper())
        key = tuple(fold(counted.words.get(fold(token)) or normaliser.lemma(fold(token))) for token in tokens)
        terms.setdefault(key, counted.words.get(name, name) if len(tokens) == 1 else name)
    check_range("The number of terms in the glossary", len(terms), 1, MAX_TERMS)
    return list(terms.values())


def spelled(forms: Sequence[str], counted: Tally, shouted: bool = False) -> str:
    """A term's name: its forms in lower case, but for acronyms."""

    def keeps(form: str) -> bool:
        acronym = form in counted.counts or not (shouted or fold(form) in counted.words)
        return counted.normaliser.keep_case or (form.isupper() and len(form) > 1 and acronym)

    return " ".join(form if keeps(form) else fold(form) for form in forms)


def chosen_words(
    counted: Tally, recipe: Recipe, glossary: Sequence[str], found: Mapping[str, int]
) -> list[str]:
    """The commonest words and found terms, up to the recipe's `words`, and then the whole glossary."""
    pool = replace(counted, counts=counted.counts + Counter(found))
    return [*pool.commonest(recipe.words, least_count(recipe, counted)), *glossary]
