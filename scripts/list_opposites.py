"""Writes ndsm/fused/opposites.txt: WordNet's antonyms, among each word's commoner senses."""

from pathlib import Path

from ndsm.lexical.wordnet import find_wordnet, open_wordnet

TARGET = Path(__file__).parent.parent / "ndsm/fused/opposites.txt"
SENSES = 2
CREDIT = """# Antonyms from WordNet 3.0, Copyright 2006 by Princeton University, under the WordNet licence
# (docs/licences.md). Written by scripts/list_opposites.py.
"""


def main() -> None:
    wordnet = open_wordnet(find_wordnet())
    pairs = {
        " ".join(sorted((lemma.name(), other.name())))
        for synset in wordnet.all_synsets()
        for lemma in synset.lemmas()
        for other in lemma.antonyms()
        if all(word.name().isalpha() and word.name().islower() for word in (lemma, other))
        and synset in wordnet.synsets(lemma.name(), synset.pos().replace("s", "a"))[:SENSES]
    }
    TARGET.write_text(CREDIT + "".join(f"{pair}\n" for pair in sorted(pairs)))


if __name__ == "__main__":
    main()
