"""Corrects a tagger's lemmas, using the rest of the corpus and the dictionary."""

from collections.abc import Iterator

import polars as pl

from ndsm.core.text.dictionaries import general_frequencies, has_lemmas, headwords, is_listed
from ndsm.core.text.grammar import UPOS
from ndsm.core.text.normaliser import MIN_PLURAL_SHARE, Normaliser
from ndsm.core.text.tokens import is_acronym, is_word, respell

MIN_UNCHANGED_SHARE = 0.1
"""A form is a word of its own if the tagger leaves it unchanged this often. `building` is, and `indexes` is not."""
NOUN, PROPN, VERB = map(UPOS.index, ("NOUN", "PROPN", "VERB"))


def settled_lemmas(analyses: pl.DataFrame, normaliser: Normaliser) -> pl.Series:
    """The lemma that stands for each of a tagger's analyses.

    A tagger lemmatises one form in several ways, leaving `Indexes` as it is in a heading. So a form has one lemma
    for each part of speech, the commonest.
    """
    if not normaliser.lemmas:
        return analyses["form"]
    keys = [form_key(form, normaliser) for form in analyses["form"]]
    table = analyses.with_columns(
        key=pl.Series(keys, dtype=pl.String),
        lemma=pl.Series(_usable(analyses, normaliser), dtype=pl.String),
        pos=pl.col("pos").replace(PROPN, NOUN),
    )
    if has_lemmas(normaliser.language):
        table = table.with_columns(lemma=pl.Series(_checked(table, normaliser), dtype=pl.String))
    table = table.with_columns(lemma=_commonest(table, "key", "pos"))
    unchanged = pl.col("lemma").str.to_lowercase() == pl.col("key").str.to_lowercase()
    rare = (unchanged * pl.col("count")).sum().over("key") < MIN_UNCHANGED_SHARE * pl.col("count").sum().over(
        "key"
    )
    return table.select(
        pl.when(unchanged & rare).then(_commonest(table, "key")).otherwise("lemma")
    ).to_series()


def form_key(form: str, normaliser: Normaliser) -> str:
    """A form in lower case, unless its capitals tell it from another."""
    cased = normaliser.keep_case or normaliser.rules.noun_capitals or is_acronym(form)
    return form if cased else normaliser.fold(form)


def _usable(analyses: pl.DataFrame, normaliser: Normaliser) -> Iterator[str]:
    """The dictionary's lemma stands in where the tagger gave none, or one that would change a function word's kind."""

    def kind(word: str) -> tuple[bool, bool]:
        return normaliser.is_stop(word), normaliser.is_negation(normaliser.fold(word))

    for form, lemma in analyses.select("form", "lemma").iter_rows():
        if not is_word(form) or (is_acronym(form) and normaliser.fold(lemma) in ("", normaliser.fold(form))):
            yield form
        elif (
            lemma
            and is_word(lemma)
            and " " not in lemma
            and (kind(form) == kind(lemma) or not any(kind(form)))
        ):
            yield respell(lemma)
        else:
            yield normaliser.lemma(form_key(form, normaliser))


def _commonest(table: pl.DataFrame, *keys: str) -> pl.Series:
    """For each row, the commonest lemma among the rows with its keys."""
    counted = table.with_columns(pl.col("count").sum().over(*keys, "lemma"))
    first = pl.col("lemma").sort_by("count", "lemma", descending=True).first()
    return counted.select(first.over(*keys)).to_series()


def _checked(table: pl.DataFrame, normaliser: Normaliser) -> Iterator[str]:
    """The dictionary's lemma stands in for one that the tagger invented, or failed to reduce."""
    language, fold = normaliser.language, normaliser.fold
    frequency, written = general_frequencies(language), set(map(fold, table["form"]))
    given = {(fold(lemma), pos) for lemma, pos in table.select("lemma", "pos").iter_rows()}

    def exists(word: str) -> bool:
        return fold(word) in written or is_listed(word, language)

    for form, lemma, pos in table.select("key", "lemma", "pos").iter_rows():
        listed = normaliser.lemma(form)
        if fold(lemma) == fold(form):  # Pakete, where the tagger has Paket too.
            is_mistake = (fold(listed), pos) in given and (pos == VERB or form not in headwords(language))
            is_mistake &= fold(listed) != fold(form) and not is_acronym(form)
        elif exists(lemma):  # Data is not a form of datum.
            usual = MIN_PLURAL_SHARE * frequency.get(fold(form), 0)
            is_mistake = pos == NOUN and frequency.get(fold(lemma), usual) < usual
        else:
            is_mistake = is_listed(form, language) if listed == form else exists(listed)
        yield listed if is_mistake else lemma
