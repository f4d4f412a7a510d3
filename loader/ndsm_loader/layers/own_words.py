"""The dictionary of a language other than English: its wordnets' words, their priors, and the English that is left."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np

from ndsm.core.store.senses import Use, entry_of
from ndsm.core.text.dictionaries import general_frequencies, has_lemmas, is_listed
from ndsm.core.text.languages import rules_of
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.tokens import is_word
from ndsm.core.threads import cached_property
from ndsm.core.wordnet.database import WordNet
from ndsm.core.wordnet.dictionary import NAME_WEIGHT, Dictionary
from ndsm.results.senses import SURE
from ndsm_loader.layers.concepts import entry_for
from ndsm_loader.layers.own_forms import VERB, Bases, Classes, base_forms

COUNT_POWER = 0.4
"""A sense's prior is its tagged count in English, plus 1, to this power."""


@dataclass(frozen=True)
class OwnWords:
    """`words` has the language's words for each synset of `wordnet`, by its number."""

    wordnet: WordNet
    words: dict[int, list[str]]
    lexicon: Lexicon

    @cached_property
    def _listed(self) -> dict[tuple[int, str], Use]:
        senses, tokens = self.wordnet.senses, self.lexicon.normaliser.tokens
        counts = np.bincount([sense.synset for sense in senses], [sense.times for sense in senses]).tolist()
        return {
            (synset, word): Use(
                entry_for(tokens(word)),
                0,
                synset,
                (counts[synset] + 1) ** COUNT_POWER * NAME_WEIGHT**is_name,
                is_name,
            )
            for synset, words in self.words.items()
            for word in words
            for is_name in [word[0].isupper()]
        }

    @cached_property
    def _unweighted(self) -> list[Use]:
        """A reflexive verb is also read without its pronoun, unless the wordnet has that verb too."""
        uses, is_stop = list(self._listed.values()), self.lexicon.normaliser.is_stop
        entries = {use.entry for use in uses}
        return uses + [
            use._replace(entry=content[0])
            for use in uses
            if " " in use.entry and self.wordnet.synsets[use.sense].pos == VERB
            for content in [[word for word in use.entry.split() if is_word(word) and not is_stop(word)]]
            if len(content) == 1 and content[0] not in entries
        ]

    @cached_property
    def _totals(self) -> Counter[str]:
        totals = Counter[str]()
        for use in self._unweighted:
            totals[use.entry] += use.prior  # type: ignore[assignment]
        return totals

    @cached_property
    def uses(self) -> list[Use]:
        """Each word in each of its senses, ranked from the likeliest down. A word's priors add up to 1."""
        ranked = enumerate(sorted(self._unweighted, key=lambda use: (-use.prior, use.sense)))
        return [use._replace(rank=rank, prior=use.prior / self._totals[use.entry]) for rank, use in ranked]

    def synonyms(self, synset: int) -> list[str]:
        """A synset's words. Those that mostly mean it come first, and of those the commonest."""
        normaliser = self.lexicon.normaliser
        general = general_frequencies(normaliser.language)

        def order(word: str) -> tuple[bool, float]:
            use = self._listed[synset, word]
            return use.prior < SURE * self._totals[use.entry], -general.get(normaliser.fold(word), 0)

        return sorted(self.words.get(synset, ()), key=order)

    @cached_property
    def classes(self) -> Classes:
        classes = defaultdict(set)
        for use in self._unweighted:
            classes[use.entry].add(self.wordnet.synsets[use.sense].pos)
        return dict(classes)

    @cached_property
    def bases(self) -> Bases:
        return base_forms(self.classes, self.lexicon.normaliser)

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
        return lexicon.with_rules(replace(lexicon.normaliser.rules, **lists))

    def add_forms(self, entries: Dictionary, lexicon: Lexicon) -> None:
        """Give the language's spellings their own base forms, in place of those that English endings would.

        A form that the vocabulary reads as its one base form needs none, unless it is an entry too.
        """
        lemmas = {
            **lexicon.inflections(),
            **{form: lexicon.names[word] for form, word in lexicon.forms.items()},
        }
        read_as = {entry_of(form): entry_of(lemma) for form, lemma in lemmas.items()}
        general = general_frequencies(lexicon.normaliser.language)
        for form in sorted({*self.classes, *self.bases, *map(entry_of, lexicon.names), *read_as, *general}):
            bases = self.bases.get(form, set())
            if form not in entries.ids and {base for base, _ in bases} == {read_as.get(form)}:
                bases = set()
            for pos, exceptions in enumerate(entries.index.irregular):
                own = sorted(base for base, its_pos in bases if its_pos == pos) if bases else []
                if own != entries.base_forms(form, pos) and self.has(form):
                    exceptions[form] = own
