"""Reads SKOS and OWL from RDF. A predicate goes by the last part of its URI, so SKOS-XL's are SKOS's too."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ndsm.core.io.ontologies import statements as fields
from ndsm.core.io.ontologies.statements import INEXACT_SYNONYMS, Statement, in_words, link_name

TEXTS = {
    fields.SYNONYM: ("altLabel", "hiddenLabel", "hasExactSynonym", "IAO_0000118", "alternative_term"),
    fields.DEFINITION: ("definition", "hasDefinition", "IAO_0000115"),
    fields.SCOPE_NOTE: ("scopeNote",),
    fields.COMMENT: ("comment", "description"),
    fields.NOTATION: ("notation",),
    fields.OBSOLETE: ("deprecated",),
    **{field: (f"has{scope.title()}Synonym",) for scope, field in INEXACT_SYNONYMS.items()},
}
LINKS = {
    **dict.fromkeys(("broader", "broadMatch", "subClassOf"), fields.BROADER),
    **dict.fromkeys(("exactMatch", "equivalentClass"), fields.EQUIVALENT),
    **dict.fromkeys(("related", "relatedMatch"), "related"),
}
NARROWER = ("narrower", "narrowMatch")
LABELS, VALUES = ("prefLabel", "label"), ("literalForm", "value", "label")
CLASS_PARTS = ("type", "onProperty", "someValuesFrom", "hasValue", "intersectionOf", "first", "rest")
WANTED = {
    *LINKS,
    *NARROWER,
    *LABELS,
    *VALUES,
    *CLASS_PARTS,
    *(name for names in TEXTS.values() for name in names),
}
CONCEPTS = {"Concept", "Class"}
NO_CONCEPTS = re.compile("ConceptScheme|(Ordered)?Collection|Ontology|.*Property")
_OBO_URI = re.compile(r"http://purl\.obolibrary\.org/obo/([A-Za-z][^/#]*)_([^/#_]+)")


def _last_part(uri: str) -> str:
    return uri[max(uri.rfind("/"), uri.rfind("#"), uri.rfind(":")) + 1 :]


class Triples:
    """The objects of the wanted predicates, by their subject. The rest, such as axioms' sources, are not kept."""

    def __init__(self, text: str, media_type: str) -> None:
        import pyoxigraph as ox

        self._literal, self._blank = ox.Literal, ox.BlankNode
        self._objects: dict[Any, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for quad in ox.parse(text, ox.RdfFormat.from_media_type(media_type), lenient=True):
            if (name := _last_part(quad.predicate.value)) in WANTED:
                self._objects[quad.subject][name].append(quad.object)

    def statements(self) -> Iterator[Statement]:
        classes = {node for node in self._objects if self._is_concept(node)}
        for node in list(self._objects):
            kinds = [kind for kind in self._of(node, "type") if kind in classes]
            if node in classes or (kinds and not isinstance(node, self._blank)):
                yield from self._texts(node)
                yield from self._links(node, [] if self._of(node, "prefLabel") else kinds)

    def _of(self, node: Any, *names: str) -> list[Any]:
        own = self._objects.get(node, {})
        return [value for name in names for value in own.get(name, ())]

    def _types(self, node: Any) -> set[str]:
        return {_last_part(kind.value) for kind in self._of(node, "type")}

    def _is_concept(self, node: Any) -> bool:
        is_class = not isinstance(node, self._blank) and (
            self._types(node) & CONCEPTS or self._of(node, "subClassOf")
        )
        return bool(is_class or self._of(node, "prefLabel")) and not any(
            map(NO_CONCEPTS.fullmatch, self._types(node))
        )

    def _id(self, node: Any) -> str:
        """An OBO class has the ID that the OBO format gives it."""
        obo = _OBO_URI.fullmatch(node.value)
        return ":".join(obo.groups()) if obo and "Concept" not in self._types(node) else node.value

    def _literals(self, node: Any, *names: str) -> list[Any]:
        """A text is a literal, or a resource that has one. A resource that has none gives an empty text."""
        return [
            text
            for value in self._of(node, *names)
            for text in (
                [value]
                if isinstance(value, self._literal)
                else self._of(value, *VALUES) or [self._literal("")]
            )
            if isinstance(text, self._literal)
        ]

    def _texts(self, node: Any) -> Iterator[Statement]:
        """A class with no label goes by the end of its URI, as in Protégé, unless that is a code."""
        concept, preferred = self._id(node), self._literals(node, "prefLabel")
        roles = TEXTS | {fields.LABEL: LABELS[:1] if preferred else LABELS[1:]}
        for field, names in roles.items():
            for text in self._literals(node, *names):
                yield Statement(concept, field, text.value, text.language or "")
        name = _last_part(node.value)
        is_own = "Class" in self._types(node) and not node.value.startswith("http://www.w3.org/")
        if is_own and not self._of(node, *LABELS) and re.fullmatch(r"\D+\d?\D*", name):
            yield Statement(concept, fields.LABEL, in_words(name))

    def _links(self, node: Any, kinds: list[Any]) -> Iterator[Statement]:
        concept = self._id(node)
        yield from (Statement(concept, fields.INSTANCE_OF, self._id(kind)) for kind in kinds)
        yield from (
            Statement(self._id(other), fields.BROADER, concept) for other in self._of(node, *NARROWER)
        )
        for predicate, field in LINKS.items():
            for other in self._of(node, predicate):
                if _last_part(other.value) == "ObsoleteClass":
                    yield Statement(concept, fields.OBSOLETE, "true")
                yield from (Statement(concept, *link) for link in self._expression(field, other))

    def _expression(self, field: str, node: Any, within: tuple[Any, ...] = ()) -> Iterator[tuple[str, str]]:
        """The links that a class gives: to itself, to the target of a restriction, or to an intersection's members."""
        if node in within:
            return
        if not isinstance(node, self._blank) or self._is_concept(node):
            yield field, self._id(node)
        for relation in self._of(node, "onProperty"):
            labels = self._literals(relation, "label")
            name = min(labels, key=lambda label: (label.language or "en") != "en").value if labels else None
            for target in self._of(node, "someValuesFrom", "hasValue"):
                if not isinstance(target, self._blank | self._literal):
                    yield link_name(name or self._unlabelled(relation)), self._id(target)
        for part in (
            self._of(node, "intersectionOf", "first", "rest") if isinstance(node, self._blank) else ()
        ):
            if _last_part(part.value) != "nil":
                yield from self._expression(fields.BROADER, part, (*within, node))

    def _unlabelled(self, relation: Any) -> str:
        return self._id(relation) if _OBO_URI.fullmatch(relation.value) else _last_part(relation.value)
