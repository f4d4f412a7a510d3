"""How many of a glossary's entries are among a network's top terms: python benchmarks/glossary.py NETWORK GLOSSARY

An entry is compared without its qualifier in brackets, and whatever its case, hyphens and inflection.
"""

import re
import sys

import ndsm
from ndsm.apps.thesaurus.terms import key_of
from ndsm.core.io.glossaries import read_glossary

TOP = 2_000


def main(network: str, glossary: str) -> None:
    entries = [concept.label for concept in read_glossary(glossary).concepts]
    with ndsm.open(network) as net:

        def key(term: str) -> tuple[str, ...]:
            return key_of(net.graph, re.sub(r" \(.*", "", term).lower().replace("-", " "))

        listed = set(map(key, net.terms(top=TOP)["term"]))
        missing = [entry for entry in entries if key(entry) not in listed]
    print(f"The top {TOP:,} terms hold {len(entries) - len(missing)} of {len(entries)} entries.")
    print(f"Missing: {', '.join(missing)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
