"""Outputs of every model, for the golden test. To record one section of tests/data/golden.json again:

    uv run tests/golden.py NETWORK SECTION

NETWORK is tests/data/format-1.tar.xz, unpacked, or the tests' network that NETWORKS names for the section.
The thesis's models keep their scores, so `thesis`, `deep` and `format 2` are never recorded again.
"""

import json
import sys
from pathlib import Path

import ndsm
from ndsm.reading.disambiguation import disambiguate

FILE = Path(__file__).parent / "data/golden.json"
PHRASES = [
    ("wild horse", "young cow"),
    ("sharp axe", "ripe plum"),
    ("dog", "cat"),
    ("rusty truck", "car"),
    ("old hungry goat", "big noisy bus"),
]
SENTENCES = [("The dog eats the bone", "The cat licks the meat"), ("it is not big", "it is small")]
WORDS = [("cat", "animal"), ("tool", "saw"), ("big", "small"), ("pear", "plum"), ("bus", "jam")]
SCHEMES = "intersection intersection-variable union most-similar headedge".split()
METRICS = "M M5 R Q P3 H E cosine".split()
COMPOSITIONS = "additive multiplicative weighted-additive dilation full-additive lexical-function".split()


def scores(net, pairs=PHRASES, **options):
    return [None if score != score else round(score, 5) for score in net.score(pairs, **options).score]


def thesis(net):
    settings = [
        *(
            {"layer": layer, "scheme": scheme, "size": 8}
            for layer in ("association", "context")
            for scheme in SCHEMES
        ),
        *({"layer": "association", "scheme": "most-similar", "size": 10, "metric": name} for name in METRICS),
        {"scheme": "most-similar", "size": 8, "metric": "Q", "w_act": 0.75, "w_sim": 0.25, "head": "first"},
        *({"composition": name} for name in COMPOSITIONS),
        {"composition": "lexical-function", "regression": "least-squares"},
        {"fusion": "additive"},
        *({"fusion": name, "size": 8} for name in ("network", "calibrated")),
    ]
    found = {
        " ".join(map("{}={}".format, options, options.values())): scores(net, **options)
        for options in settings
    }
    measures = net.relate_pairs(WORDS)
    names = ("cosine", "cooccurrence", "apsyn", "apant", "slqs", "weeds_prec", "hearst")
    return found | {name: measures[name].clip(upper=1e9).round(5).tolist() for name in names}


def deep(net):
    """The models that need longer lists of neighbours than the stored network has."""
    return {
        "projection": scores(net, layer="association", scheme="projection"),
        "predication": scores(net, composition="predication"),
    }


def presets(net):
    return {name: scores(net, PHRASES + SENTENCES, model=name) for name in ("fused", "network")}


def with_senses(net):
    pairs = WORDS + PHRASES + SENTENCES
    return {
        name: scores(net, pairs, model=name) for name in ("fused", "network", "similarity", "relatedness")
    }


def relations(net):
    found = net.relate_pairs(WORDS)
    return {"relation": found.relation.tolist(), "probability": found.probability.round(5).tolist()}


def without_states(net, text):
    """The senses of a text's first word, with the probabilities that the stored vectors alone give."""
    texts = disambiguate(net.graph, [text])
    senses, probabilities = zip(*texts.ranked(0), strict=True)
    return zip((sense.name for sense in texts.inventory.described(senses)), probabilities, strict=True)


def format_2(net):
    """What the second release answered on tests/data/format-2.tar.xz, which it built with every kind of source."""

    def listed(result):
        return [item for word, weight in result for item in (word, round(weight, 5))]

    def cells(rows):
        return [round(cell, 5) if isinstance(cell, float) else cell for row in rows for cell in row]

    return thesis(net) | {
        **{
            f"{layer} scores": scores(net, layer=layer, scheme="union", size=8) for layer in net.info().layers
        },
        "words": list(net.read("The Guide dogs and their sharpest axes").words),
        "spread": listed(net.spread("dog farm", along="context,compound,definition,link", top=5)),
        "patterns": cells(net.relate("cat", "animal").patterns),
        "terms": cells(
            [row["count"], row["example"], row["source"]] for row in net.terms() if row["term"] == "chisel"
        ),
        "concordance": cells(row.values() for row in net.concordance("chisel", top=2)),
        "senses": cells(without_states(net, "He saws the wood")),
    }


SECTIONS = {"thesis": thesis, "deep": deep, "presets": presets, "relations": relations}
SECTIONS |= {"with senses": with_senses, "with everything": with_senses, "format 2": format_2}
NETWORKS = {"deep": "story", "with senses": "english", "with everything": "complete", "format 2": "format_2"}

if __name__ == "__main__":
    recorded = json.loads(FILE.read_text()) if FILE.exists() else {}
    with ndsm.open(sys.argv[1]) as network:
        recorded |= {f"{sys.argv[2]}: {key}": row for key, row in SECTIONS[sys.argv[2]](network).items()}
    FILE.write_text(
        "{\n" + ",\n".join(f'"{key}": {json.dumps(row)}' for key, row in recorded.items()) + "\n}\n"
    )
