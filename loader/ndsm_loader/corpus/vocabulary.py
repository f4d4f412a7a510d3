"""Chooses a network's words from the corpus's forms, and from a glossary."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import polars as pl

from ndsm.core.errors import InputError, check_range
from ndsm.core.text.lexicon import MAX_WORD_CHARACTERS
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.segmentation import UNSPACED, segmented
from ndsm.core.text.tally import Tally, find_acronyms, lemmatised, noun_spellings, tally
from ndsm.core.text.tokens import is_acronym, is_word, respell
from ndsm_loader.config import MAX_TERMS, Recipe
from ndsm_loader.corpus.lemmas import form_key
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.shards import WORD_PATTERN

SMALL_CORPUS_TOKENS = 100_000


def tally_forms(forms: pl.DataFrame, normaliser: Normaliser, corpus: Corpus) -> Tally:
    words, limit = forms.filter(pl.col("form").str.contains(WORD_PATTERN)), corpus.recipe.words
    floor = words["count"].top_k(2 * lemmatised(limit)).min() or 0
    common = words.filter(pl.col("count") >= floor)
    counts, inner, in_mixed_case = (
        dict(zip(common["form"], common[name], strict=True)) for name in ("count", "inner", "in_mixed_case")
    )
    acronyms = () if normaliser.keep_case else find_acronyms(counts, in_mixed_case, normaliser)
    has_nouns = normaliser.rules.noun_capitals and not normaliser.keep_case
    cased = noun_spellings(counts, inner, normaliser) if has_nouns else None
    return replace(tally(counts, normaliser, limit, acronyms, cased), total=int(words["count"].sum()))


def tally_analyses(analyses: pl.DataFrame, normaliser: Normaliser, corpus: Corpus) -> Tally:
    """Annotated text's lemmas stand in for the lemmatiser's. A query reads a form as its commonest lemma."""
    lemmas = analyses.group_by(form="word").agg(pl.col("count", "inner", "in_mixed_case").sum()).sort("form")
    counted = tally_forms(lemmas, replace(normaliser, lemmas=False), corpus)
    uses = Counter[tuple[str, str]]()
    for form, lemma, count in analyses.select("form", "word", "count").iter_rows():
        uses[
            form_key(form, normaliser),
            counted.words.get(lemma) or counted.words.get(form_key(lemma, normaliser), lemma),
        ] += count
    forms = {form: word for (form, word), _ in reversed(uses.most_common())}
    contractions = {
        normaliser.fold(respell(token)): list(map(respell, parts))
        for (token, parts), _ in reversed(corpus.given_parts.most_common())
    }
    return Tally(normaliser, forms | counted.words, counted.counts, counted.total, contractions)


def min_count(recipe: Recipe, counted: Tally) -> int:
    return recipe.min_count or (1 if counted.total < SMALL_CORPUS_TOKENS else 5)


def wanted_words(corpus: Corpus, counted: Tally) -> list[str]:
    """The words to keep however rare: a glossary's, and those of an ontology's that will have a vector."""
    recipe, glossary = corpus.recipe, _terms(corpus.recipe.term_list or (), counted)
    if recipe.term_list is not None:
        check_range("The number of terms in the glossary", len(glossary), 1, MAX_TERMS)
    others = (word for word in _terms(corpus.words, counted) if recipe.uses_encoder or counted.counts[word])
    return list(dict.fromkeys([*glossary, *others]))


def _terms(entries: Iterable[str], counted: Tally) -> list[str]:
    """Some terms, spelled as the network's other words are."""
    normaliser, fold = counted.normaliser, counted.normaliser.fold
    terms: dict[tuple[str, ...], str] = {}

    def share(form: str) -> float:
        return counted.counts[counted.words.get(form, form)] / max(counted.total, 1)

    for entry in entries:
        if UNSPACED.search(entry) and entry not in counted.words:  # The corpus may have it as several words.
            entry = " ".join(word for run in entry.split() for word in segmented(run, share))
        tokens = normaliser.tokens(entry)
        if len(entry) > MAX_WORD_CHARACTERS or not any(map(is_word, tokens)):
            raise InputError(
                f"The glossary has {entry[:40]!r}. "
                f"A term must have a word, and {MAX_WORD_CHARACTERS} characters at most."
            )
        name = spelled(respell(entry).split(), counted, shouted=entry.isupper())
        forms = (spelled([token], counted) for token in tokens)
        key = tuple(fold(counted.words.get(form) or normaliser.lemma(form)) for form in forms)
        terms.setdefault(key, counted.words.get(name, name) if len(tokens) == 1 else name)
    return list(terms.values())


def spelled(forms: Sequence[str], counted: Tally, shouted: bool = False) -> str:
    """A term's name: its forms in lower case, but for acronyms and for nouns that have capitals."""
    normaliser = counted.normaliser

    def keeps_case(form: str) -> bool:
        if is_acronym(form):
            return form in counted.counts or not (shouted or normaliser.fold(form) in counted.words)
        return (
            normaliser.rules.noun_capitals
            and (counted.words.get(form) or normaliser.lemma(form))[0].isupper()
        )

    written = " ".join(f if normaliser.keep_case or keeps_case(f) else normaliser.fold(f) for f in forms)
    return written.replace("' ", "'") if normaliser.rules.elided and not normaliser.pretokenised else written


def chosen_words(
    counted: Tally, recipe: Recipe, glossary: Sequence[str], terms: Mapping[str, int]
) -> list[str]:
    """The commonest words and discovered terms, up to the recipe's `words`, followed by the whole glossary."""
    pool = replace(counted, counts=counted.counts + Counter(terms))
    return [*pool.commonest(recipe.words, min_count(recipe, counted)), *glossary]
