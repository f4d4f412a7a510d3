"""What a term's own words say of it: the head is a broader term, and a modifier is a related one."""

from collections.abc import Iterator, Mapping

from ndsm.core.text.compounds import heads
from ndsm.core.text.dictionaries import general_frequencies
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.term_rules import term_rules

MIN_GENERAL_SHARE = 1e-6
"""A word of general language occurs once in a million words."""


class Structure:
    """Splits terms into others of the same corpus. `nouns` has their names, under their lower case."""

    def __init__(self, normaliser: Normaliser, nouns: Mapping[str, str]) -> None:
        self.normaliser, self.nouns = normaliser, nouns
        self.rules = term_rules(normaliser.language)

    def split(self, term: str) -> tuple[str | None, str | None]:
        """A term's longest head that is a term too, and its longest such modifier.

        >>> nouns = {name.lower(): name for name in ("operator", "class", "Datei", "Konfiguration")}
        >>> Structure(Normaliser("en"), nouns).split("operator class")
        ('class', 'operator')
        >>> Structure(Normaliser("de"), nouns).split("Konfigurationsdatei")
        ('Datei', 'Konfiguration')
        """
        splits = list(self._splits(term))
        head = next(filter(None, (self._noun(head) for head, _ in splits)), None)
        modifier = next(filter(None, (self._modifier(rest) for _, rest in reversed(splits))), None)
        return head, modifier

    def _splits(self, term: str) -> Iterator[tuple[str, str]]:
        """Each head with the rest, longest head first."""
        words = term.replace("'", "' ").split() if self.normaliser.rules.elided else term.split()
        links = [cut for cut, word in enumerate(words) if word in (self.rules.links or ())]
        if self.rules.head == "first":
            for cut in reversed(range(1, len(words))):
                yield " ".join(words[:cut]), " ".join(words[cut + (cut in links) :])
        elif self.rules.head == "last" and not links:
            for cut in range(1, len(words)):
                yield " ".join(words[cut:]), " ".join(words[:cut])
            if len(words) == 1:
                ends = heads(term, self.normaliser.language, self._is_word)
                yield from ((end, term.removesuffix(end).rstrip("-")) for end in ends)

    def is_general(self, text: str) -> bool:
        return general_frequencies(self.normaliser.language).get(text, 0) >= MIN_GENERAL_SHARE

    def _is_word(self, text: str) -> bool:
        return (text in self.nouns or self.is_general(text)) and not self.normaliser.is_stop(text)

    def _noun(self, text: str) -> str | None:
        return self.nouns.get(self.normaliser.fold(text))

    def _modifier(self, text: str) -> str | None:
        stems = (text, *(text.removesuffix(joint) for joint in sorted(self.rules.joints or (), key=len)))
        return next(filter(None, map(self._noun, stems)), None)
