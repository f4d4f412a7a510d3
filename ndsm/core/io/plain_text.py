"""Reads the lines of a table or a list, and refuses a file that holds another format."""

import re
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from pathlib import Path

from ndsm.core.errors import InputError
from ndsm.core.io.cells import SAMPLE_LINES
from ndsm.core.io.files import plain_suffix, text_lines
from ndsm.core.messages import option

ONTOLOGY_SUFFIXES = (".ttl", ".rdf", ".owl", ".xml", ".nt", ".jsonld", ".obo", ".tbx")
ONTOLOGIES_READ = "SKOS or OWL as .ttl, .rdf, .owl, .xml, .nt or .jsonld, OBO as .obo, or TBX as .tbx"
FORMATS_READ = (
    "A table may be .csv, .tsv or .xlsx. A list or a glossary may also be a .txt file with an entry on each line, "
    f"{ONTOLOGIES_READ}."
)
HEAD_CHARACTERS = 4096
"""How much of a file's start is searched for the signs of a format."""
OTHER_SUFFIXES = """.obo .owl .owx .ofn .omn .skos .n3 .nq .trig .ttl .rdf .nt .jsonld .xml .tbx .tmx .xlf .xliff .po
.json .jsonl .ndjson .yaml .yml .toml .html .htm .md .rst .tex .bib .rtf .pdf .doc .docx .odt .epub .conll .conllu
.xls .ods .numbers .parquet .sav .dta .rds .rdata .sql .sqlite .zip""".split()
"""Published tables have suffixes of all kinds, such as .test and .snet, so it is the others that are listed."""
_OPENINGS = {
    "XML": r"<\?xml|<rdf:RDF|<(?:TEI|text|corpus|tbx|martif)\b[^<>]*>\s*<",
    "JSON": r"""(?:\[\s*)*(?:\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*,)""",
    "RDF or OBO": r"(?:#.*\s+)*(?:@prefix |@base |PREFIX \w*:|Prefix\(|<\w+:\S+> <\w+:|format-version: |\[Term\]\s)",
    "RTF, TeX or roff": r"""(?:%.*\s+)*(?:\{\\rtf|\\documentclass)|['.]\\"|\.TH |\.so man""",
}


def other_format(head: str) -> str | None:
    """The format that a text's start shows, since a file with the name of plain text may hold one.

    >>> other_format('[{"term": "fever"}]'), other_format("fever")
    ('JSON', None)
    """
    return next((name for name, opening in _OPENINGS.items() if re.match(opening, head.lstrip())), None)


def plain_lines(path: Path, encoding: str = "utf-8") -> Generator[str, None, None]:
    """Each line of a table or a list, with its own line end."""
    if (suffix := plain_suffix(path)) in OTHER_SUFFIXES:
        raise InputError(f"Cannot read {path}: ndsm does not read {suffix} files here. {FORMATS_READ}")
    with closing(text_lines(path, encoding)) as lines:
        start = list(islice(lines, SAMPLE_LINES))
        if any("\0" in line for line in start):
            raise InputError(
                f"{path} is not text in this encoding. Save it in UTF-8, or give {option('encoding')}."
            )
        if name := other_format("".join(start)[:HEAD_CHARACTERS]):
            raise InputError(f"Cannot read {path}: it holds {name}, and not rows of text. {FORMATS_READ}")
        yield from start
        yield from lines


def filled_lines(path: Path, encoding: str = "utf-8") -> list[tuple[int, str]]:
    """Each line that is not blank, stripped, with its number."""
    return [
        (number, line.strip()) for number, line in enumerate(plain_lines(path, encoding), 1) if line.strip()
    ]
