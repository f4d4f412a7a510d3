"""The dictionary of a language other than English: its wordnets' words, their forms, and the English that is left."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ndsm.core.store.senses import SENSE_POS, Use, entry_of
from ndsm.core.text.dictionaries import dictionary, general_frequencies, has_lemmas, is_listed
from ndsm.core.text.languages import rules_of
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.tokens import is_word
from ndsm.core.threads import cached_property
from ndsm.core.wordnet.database import WordNet
from ndsm.core.wordnet.dictionary import NAME_WEIGHT, Dictionary
from ndsm_loader.layers.concepts import entry_for
from ndsm_loader.layers.sense_index import NOUN

VERB = SENSE_POS.index("verb")
COUNT_POWER = 0.4
"""A sense's prior is its tagged count in English, plus 1, to this power."""


@dataclass(frozen=True)
class OwnWords:
    """`words` has the language's words for each synset of `wordnet`, by its number. `concepts` are an ontology's."""

    wordnet: WordNet
    words: dict[int, list[str]]
    concepts: list[Use]
    lexicon: Lexicon

    @cached_property
    def uses(self) -> list[Use]:
        """Each word in each of its senses. A reflexive verb is also read without its pronoun, if nothing else is."""
        uses, bare = [], []
        for synset, word, prior in self._priors():
            tokens = self.lexicon.normaliser.tokens(word)
            is_name = word[0].isupper()
            use = Use(entry_for(tokens), 0, synset, prior * NAME_WEIGHT**is_name, is_name)
            uses.append(use)
            content = [
                token for token in tokens if is_word(token) and not self.lexicon.normaliser.is_stop(token)
            ]
            if len(content) == 1 < len(tokens) and self.wordnet.synsets[synset].pos == VERB:
                bare.append(use._replace(entry=entry_of(content[0])))
        listed = {use.entry for use in uses}
        uses += [use for use in bare if use.entry not in listed]
        ranked = sorted(uses, key=lambda use: (-use.prior, use.sense))
        return [use._replace(rank=rank) for rank, use in enumerate(ranked)] + self.concepts

    def _priors(self) -> Iterator[tuple[int, str, float]]:
        senses = self.wordnet.senses
        counts = np.bincount([sense.synset for sense in senses], [sense.times for sense in senses])
        for synset, words in self.words.items():
            for word in words:
                yield synset, word, float(counts[synset] + 1) ** COUNT_POWER

    @cached_property
    def classes(self) -> dict[str, set[int]]:
        """The parts of speech of each entry."""
        classes = defaultdict(set)
        for use in self.uses:
            classes[use.entry].add(self.wordnet.synsets[use.sense].pos)
        return dict(classes)

    @cached_property
    def bases(self) -> dict[str, set[str]]:
        """The entries that each spelling is a form of.

        A wordnet may cite a verb or an adjective by another form than the lemmatiser does, as with αγαπώ and
        αγαπάω. Russian is mostly written without its ё.
        """
        normaliser = self.lexicon.normaliser
        lemmas = [
            (entry_of(form), entry_of(lemma)) for form, lemma in dictionary(normaliser.language).items()
        ]
        cited = {lemma: form for form, lemma in lemmas if self.classes.get(form, {NOUN}) - {NOUN}}
        cited |= {entry.replace("ё", "е"): entry for entry in self.classes}
        cited |= {entry: entry for entry in self.classes}
        bases = defaultdict(set)
        for form, lemma in [*lemmas, *zip(cited, cited, strict=True)] if normaliser.lemmas else ():
            if (entry := cited.get(lemma, form)) != form and _marks_agree(self.lexicon, form, entry):
                bases[form].add(entry)
        return dict(bases)

    def has(self, spelling: str) -> bool:
        """Whether the language has a spelling, which is then never read as English.

        Dictionaries and word lists are full of English, so a word that the wordnet lacks must also be commoner in
        the language than in English.
        """
        normaliser = self.lexicon.normaliser
        if spelling in self.classes or spelling in self.bases or normaliser.is_function_word(spelling):
            return True
        language, general = normaliser.language, general_frequencies(normaliser.language)
        if has_lemmas(language) and not is_listed(spelling, language):
            return False
        if general:
            return general.get(spelling, 0) > general_frequencies("en").get(spelling, 0)
        return has_lemmas(language) or spelling in self.lexicon.ids

    def with_english_function_words(self) -> Lexicon:
        """The lexicon, with those of English's stop words, articles and negations that the language lacks."""
        lexicon, english = self.lexicon, rules_of("en")
        lists = {
            name: getattr(lexicon.normaliser.rules, name)
            | {word for word in getattr(english, name) if not self.has(word)}
            for name in ("stop", "articles", "negations")
        }
        normaliser = replace(lexicon.normaliser, own_rules=replace(lexicon.normaliser.rules, **lists))  # type: ignore[arg-type]
        return Lexicon(
            normaliser,
            lexicon.names,
            lexicon.frequency,
            lexicon.forms,
            lexicon.contractions,
            lexicon.inflections(),
        )

    def add_forms(self, entries: Dictionary, lexicon: Lexicon) -> None:
        """Give the language's spellings their own base forms, in place of those that English endings would.

        A form that the vocabulary reads as its word needs none, unless it is an entry too.
        """
        irregular = entries.index.irregular
        lemmas = {
            **lexicon.inflections(),
            **{form: lexicon.names[word] for form, word in lexicon.forms.items()},
        }
        read_as = {entry_of(form): entry_of(lemma) for form, lemma in lemmas.items()}
        general = general_frequencies(lexicon.normaliser.language)
        for form in {*self.classes, *self.bases, *map(entry_of, lexicon.names), *read_as, *general}:
            bases = self.bases.get(form, set())
            if form not in entries.ids and bases == {read_as.get(form)}:
                bases = set()
            for pos, exceptions in enumerate(irregular):
                own = sorted(base for base in bases if pos in self.classes[base])
                if own != entries.base_forms(form, pos) and self.has(form):
                    exceptions[form] = own


def _marks_agree(lexicon: Lexicon, form: str, entry: str) -> bool:
    """A negative form, a diminutive or an irregular comparative does not mean what its lemma does."""
    return lexicon.normaliser.marks(form) <= lexicon.normaliser.marks(entry)
