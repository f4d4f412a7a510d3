"""Writes every spelling that can be read, with its edges to the word and to the senses that it stands for."""

import json
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import polars as pl

from ndsm.core.store.schema import FLAGS, Key
from ndsm.core.store.senses import SENSE_POS, entry_of
from ndsm.core.text.dictionaries import general_frequencies
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm_loader.layers.compounds import MIN_FREQUENCY
from ndsm_loader.layers.writer import Writer, flag

Link = tuple[str, str, str | None]
"""Two spellings, and the one property of the edge between them."""


def store_forms(writer: Writer, lexicon: Lexicon, senses: tuple[Dictionary, int] | None) -> None:
    """A spelling is a :Word if the vocabulary has it, and otherwise a :Form.

    `senses` are the dictionary and the number of the first sense's node.
    """
    normaliser, rules = lexicon.normaliser, lexicon.normaliser.rules.to_dict()
    listed = {
        name: {word.replace("_", " ") for word in rules.pop(rule).split()} for name, rule in FLAGS.items()
    }
    settings = {
        name: getattr(normaliser, name) for name in ("language", "lemmas", "keep_case", "pretokenised")
    }
    reading = {"normaliser": settings, "rules": rules, "contractions": lexicon.contractions}
    writer.blob(Key.READING, json.dumps(reading).encode())

    readings = _readings(lexicon)
    spellings = {*(name for link in readings for name in link[:2]), *set().union(*listed.values())}
    spellings.update(*(senses[0].index.irregular if senses else ()))
    hosts = _hosts(lexicon, senses[0]) if senses else {}
    bases = _bases(senses[0], hosts, spellings, lexicon) if senses else []
    forms = sorted({*spellings, *hosts.values(), *(link[0] for link in bases)} - lexicon.ids.keys())
    first = writer.nodes("Form", pl.DataFrame({"name": forms}))
    nodes = lexicon.ids | {form: number for number, form in enumerate(forms, first)}

    of_words = {
        "stop": lexicon.stop,
        "negation": lexicon.negation,
        "offensive": np.isin(lexicon.names, [*lexicon.offensive]),
    }
    writer.properties(0, *(flag(name, values) for name, values in of_words.items()))
    if forms:
        writer.properties(
            first, *(flag(name, [form in words for form in forms]) for name, words in listed.items())
        )
    _store_links(writer, nodes, "FORM_OF", "kind", readings)
    _store_links(writer, nodes, "BASE_FORM", "pos", bases)
    if senses:
        evidence = _store_uses(writer, [nodes[host] for host in hosts.values()], *senses)
        by_name = {
            host: total for host, total in zip(hosts.values(), evidence.tolist(), strict=True) if total != 1
        }
        for start, names in ((0, lexicon.names), (first, forms)):
            writer.properties(start, pl.Series("evidence", map(by_name.get, names), pl.Float64))


def _readings(lexicon: Lexicon) -> list[Link]:
    """Each form with the one spelling that it is read as. Only an inflection may lead to another form."""
    names = lexicon.names
    targets: dict[str, tuple[str, str | None]] = {
        form: (lemma, "inflection") for form, lemma in lexicon.inflections().items()
    }
    targets |= {form: (names[word], "variant") for form, word in lexicon.variants().items()}
    targets |= {form: (names[word], None) for form, word in lexicon.forms.items()}
    return [(form, *target) for form, target in targets.items() if form not in lexicon.ids]


def _hosts(lexicon: Lexicon, dictionary: Dictionary) -> dict[str, str]:
    """The spelling that has each entry's senses: the entry itself, or else a word such as Paris or ice_cream."""
    words = {entry_of(name): name for name in reversed(lexicon.names)}
    return {
        entry: entry if entry in lexicon.ids else words.get(entry, entry)
        for entry in dictionary.index.entries
    }


def _bases(
    dictionary: Dictionary, hosts: Mapping[str, str], known: Iterable[str], lexicon: Lexicon
) -> list[Link]:
    """The entries that each spelling, or any word of the language, may inflect; and those that it spells plainly.

    Beside another language's wordnet, the dictionary lists that language's forms, and those of English are added.
    """
    frequencies = general_frequencies("en" if dictionary.is_translated else lexicon.normaliser.language)
    general = (word for word, frequency in frequencies.items() if frequency > MIN_FREQUENCY)
    spellings = sorted({*known, *lexicon.names, *hosts, *general})
    links: list[Link] = [(entry, host, None) for entry, host in hosts.items() if entry != host]
    for pos, name in enumerate(SENSE_POS):
        links += [
            (form, hosts[base], name) for form in spellings for base in dictionary.base_forms(form, pos)
        ]
    return links


def _store_links(
    writer: Writer, nodes: Mapping[str, int], kind: str, name: str, links: Sequence[Link]
) -> None:
    starts, ends = np.array([(nodes[start], nodes[end]) for start, end, _ in links], int).reshape(-1, 2).T
    writer.edges(kind, starts, ends, [pl.Series(name, [link[2] for link in links], pl.String)])


def _store_uses(writer: Writer, hosts: list[int], dictionary: Dictionary, first_sense: int) -> np.ndarray:
    """Store each entry's senses, with weights that add up to 1. Returns the sum of each entry's priors."""
    index, sizes = dictionary.index, np.diff(dictionary.index.offsets)
    evidence = np.add.reduceat(index.priors, index.offsets[:-1])
    uses = pl.DataFrame({"host": np.repeat(hosts, sizes), "pos": index.pos[index.senses]})
    properties = [
        pl.Series("weight", index.priors / np.repeat(evidence, sizes)),
        uses.select(rank=1 + pl.int_range(pl.len()).over("host", "pos")).to_series(),
        flag("capitalised", index.capitalised),
        flag("english", index.english),
    ]
    writer.edges("SENSE", uses["host"].to_numpy(), index.senses + first_sense, properties)
    return evidence
