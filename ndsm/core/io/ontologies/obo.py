"""Reads the OBO format."""

import re
from collections.abc import Iterator

from ndsm.core.io.ontologies import statements as fields
from ndsm.core.io.ontologies.statements import INEXACT_SYNONYMS, Statement, link_name

SYNONYM_TAGS = {"synonym": "RELATED"} | {
    f"{scope.lower()}_synonym": scope for scope in ("EXACT", *INEXACT_SYNONYMS)
}
"""Each tag, with the scope of a synonym that states none."""
LINK_TAGS = {"is_a": fields.BROADER, "intersection_of": fields.BROADER, "equivalent_to": fields.EQUIVALENT}
_QUOTED = re.compile(r'"((?:\\.|[^"\\])*)"\s*(\w*)')


def obo_statements(text: str) -> Iterator[Statement]:
    from obonet.read import get_sections

    relations, terms, instances, _ = get_sections(_lines(text))
    names = {relation["id"]: link_name(relation.get("name", relation["id"])) for relation in relations}
    for term in terms + instances:
        if not (concept := term.get("id")):
            raise ValueError(f"the term {term.get('name', '')!r} has no id")
        if "name" in term:
            yield Statement(concept, fields.LABEL, _unescaped(term["name"]))
        if term.get("is_obsolete", "").lower() == "true":
            yield Statement(concept, fields.OBSOLETE, "true")
        if "instance_of" in term:
            yield Statement(concept, fields.INSTANCE_OF, term["instance_of"])
        if definition := term.get("def"):  # An instance's is a list.
            yield Statement(concept, fields.DEFINITION, _quoted("".join(definition))[0])
        for tag, usual in SYNONYM_TAGS.items():
            for synonym, scope in map(_quoted, term.get(tag, ())):
                scope = scope if scope in SYNONYM_TAGS.values() else usual
                yield Statement(concept, INEXACT_SYNONYMS.get(scope, fields.SYNONYM), synonym)
        for tag in ("relationship", *LINK_TAGS):
            for *relation, other in map(str.split, term.get(tag, ())):
                name = names.get(relation[0], link_name(relation[0])) if relation else LINK_TAGS[tag]
                yield Statement(concept, name, other)


def _lines(text: str) -> Iterator[str]:
    """The lines as obonet needs them: a header, blank lines only between stanzas, and no bare ! within quotes."""
    yield "remark: header"
    for line in filter(None, map(str.strip, re.split("[\r\n]", text))):
        if line.startswith("["):
            yield ""
        yield _QUOTED.sub(lambda quoted: quoted[0].replace(" !", r" \!"), line) if '"' in line else line


def _quoted(value: str) -> tuple[str, str]:
    """The text between quotation marks, and the word after it."""
    if match := _QUOTED.match(value):
        return _unescaped(match[1]), match[2]
    raise ValueError(f"a definition or a synonym must be in quotation marks, unlike {value[:60]}")


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "ntW" else escape[1], text)
