"""Reads reStructuredText, Sphinx's included. No directive reads another file."""

import re
from collections.abc import Iterator

from docutils import nodes
from docutils.core import publish_doctree

from ndsm_loader.documents.decoding import whole_text
from ndsm_loader.documents.passages import GAP, Passage, Source, UnreadableError, unnumbered

_SETTINGS = {
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "_disable_config": True,
    "report_level": 5,
    "halt_level": 5,
    "doctitle_xform": False,
    "syntax_highlight": "none",
}
_NOT_TEXT = (
    *(nodes.FixedTextElement, nodes.Invisible, nodes.system_message, nodes.docinfo, nodes.decoration),
    *(nodes.field_name, nodes.label, nodes.option_group, nodes.image, nodes.citation),
    *(nodes.footnote_reference, nodes.citation_reference),
)
_DIRECTIVE = re.compile(
    r"^( *)\.\. +([\w:-]{1,100}?)::(?: +(.*))?$((?:(?<=[\\(])\n.+|\n\1 +:[\w-]+:.*)*)", re.MULTILINE
)
"""Its indent, its name, its argument, and the lines that hold its options or the rest of a signature."""
_NOT_PROSE = re.compile(
    r"code.*|sourcecode|.*include|toctree|contents|index|math|raw|meta|highlight|doctest|test\w+|ipython|plot"
    r"|graphviz|digraph|mermaid|productionlist|autosummary|parsed-literal|tabularcolumns"
)
_TAKES_PROSE = set(
    """note warning tip hint important caution attention danger error admonition seealso topic sidebar rubric
    todo""".split()
)
_ROLE = re.compile(r":([\w:+-]{1,100}):`([^`]+)`")
_BLOB = re.compile(r"(?<![!-~])[!-~]{1001,}")
"""Such as a picture's data. It is no word, and would take docutils time in the square of its length."""
_NESTING = re.compile(r"^(( *)\.\. +\|[^|\n]+\| +replace::)(.*(?:\n\2 +\S.*)*)", re.MULTILINE | re.IGNORECASE)
_SUBSTITUTION = re.compile(r"\|[^|\s][^|]*\|_*")


def read_rst(source: Source) -> Iterator[Passage]:
    text = _NESTING.sub(_unnested, _BLOB.sub(GAP, whole_text(source)))
    text = _ROLE.sub(_plain_role, _DIRECTIVE.sub(_plain_directive, text))
    settings = _SETTINGS | {
        "line_length_limit": 8 * len(text)
    }  # Past it, docutils would give no text. A tab is 8.
    try:
        blocks = list(_blocks(publish_doctree(text, settings_overrides=settings)))
    except RecursionError as error:
        raise UnreadableError("its markup is nested too deeply") from error
    for index, (line, block, is_heading) in enumerate(blocks):
        yield Passage(block, source.name, line, opens=not index, heading=is_heading)


def _unnested(definition: re.Match[str]) -> str:
    """Substitutions within substitutions could double a text at each step, so they are left out."""
    return definition[1] + _SUBSTITUTION.sub(GAP, definition[3])


def _plain_directive(match: re.Match[str]) -> str:
    """docutils drops a directive that it does not know. So each becomes a comment, or a plain note."""
    indent, name, argument, options = match.groups("")
    if name in ("csv-table", "list-table"):
        return match[0]
    if _NOT_PROSE.fullmatch(name):
        return f"{indent}.. {name}{options}"
    lines = "\n" * options.count("\n")
    return f"{indent}.. note:: {argument if name in _TAKES_PROSE else ''}{lines}"


def _plain_role(match: re.Match[str]) -> str:
    """A role's text as a literal. A reference to a label, or a formula, has no words."""
    role, content = match.groups()
    title = re.sub(r"<[^<>]*>$", "", content).rstrip().lstrip("~!.")
    if role in ("math", "eq", "cite") or (role in ("ref", "doc", "numref") and "<" not in content):
        return GAP
    return title if role in ("term", "dfn", "abbr", "ref", "doc", "emphasis", "strong") else f"``{title}``"


def _blocks(node: nodes.Element) -> Iterator[tuple[int | None, str, bool]]:
    for child in node.children:
        if isinstance(child, _NOT_TEXT) or not isinstance(child, nodes.Element):
            continue
        if not isinstance(child, nodes.TextElement):
            yield from _blocks(child)
        elif any(map(str.isalpha, _text(child, (*_NOT_TEXT, nodes.literal, nodes.reference)))):
            text = " ".join(_text(child, _NOT_TEXT).split())
            if isinstance(child, nodes.title):  # Its line is that of its underline.
                yield child.line and child.line - 1, unnumbered(text), True
            else:
                yield child.line or node.line, text, False


def _text(node: nodes.Node, without: tuple[type, ...]) -> str:
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.problematic):  # A reference to a target in another file.
        return re.sub(r"<[^<>]*>|[`|*]|_+$", "", node.astext())
    left_out = isinstance(node, without) and not isinstance(node, nodes.target)
    return "" if left_out else "".join(_text(child, without) for child in node.children)
