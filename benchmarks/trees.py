"""How often a query gets a tree from a network, and how often that is the tree that the tagger gives it in context.

Usage: python benchmarks/trees.py NETWORK TAGGER HELD_OUT_TEXT
"""

import sys
from collections import Counter
from collections.abc import Iterator

import ndsm
from ndsm.core.text.lexicon import Lexicon, Reading
from ndsm.core.text.tokens import is_word
from ndsm.core.text.trees import LONGEST_RUN, sure
from ndsm.similarity.baselines.syntactic import Parser
from ndsm_loader.config import Recipe
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.schemes import content_tree
from ndsm_loader.corpus.tagging import Sentence, tagged


def constituents(words: Sentence, lexicon: Lexicon) -> Iterator[tuple[Reading, tuple[int, ...]]]:
    """Each content word's subtree, if all its words are known, with the heads of its content words."""
    heads, _ = content_tree(words)

    def above(place: int) -> list[int]:
        return [] if heads[place] == place else [heads[place], *above(heads[place])]

    ancestors = list(map(above, range(len(words))))
    for top in range(len(words)):
        places = [at for at, word in enumerate(words) if is_word(word.form) and top in (at, *ancestors[at])]
        reading = lexicon.read(" ".join(words[at].form for at in places))
        if len(reading.tokens) == len(places) and not reading.unknown:
            content = [at for at, token in zip(places, reading.tokens, strict=True) if not token.stop]
            if top in content and 3 <= len(content) <= LONGEST_RUN:
                yield (
                    reading,
                    tuple(
                        next((content.index(up) for up in ancestors[at] if up in content), -1)
                        for at in content
                    ),
                )


def main(network: str, tagger: str, text: str) -> None:
    tried, answered, right = Counter[int](), Counter[int](), Counter[int]()
    with ndsm.open(network) as net:
        lexicon, parser = net.graph.lexicon, Parser(net.graph)
        passages = list(Corpus(Recipe(corpus=text)).passages())
        sentences = (
            words
            for parts in tagged(passages, tagger, lexicon.normaliser)
            for part in parts
            for words in part
        )
        for reading, heads in (found for words in sentences for found in constituents(words, lexicon)):
            guess = sure(parser.trees(reading), lambda tree: tree.heads)
            tried[len(heads)] += 1
            answered[len(heads)] += guess is not None
            right[len(heads)] += guess == heads
    print("| Content words | Texts | Given a tree | The tagger's tree |\n|---|---|---|---|")
    for size in sorted(tried):
        print(f"| {size} | {tried[size]} | {answered[size]} | {right[size]} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
