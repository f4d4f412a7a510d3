"""Reads Markdown, as CommonMark with the usual extensions, by way of HTML."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins import admon, deflist, dollarmath, footnote, front_matter

from ndsm_loader.documents.decoding import whole_text
from ndsm_loader.documents.html import blocks
from ndsm_loader.documents.passages import GAP, Passage, Source

_DIRECTIVES = re.compile(
    r"""\A\+\+\+\n(?s:.*?)\n\+\+\+$                      # TOML front matter
    | \{%-?\ *highlight(?s:.{0,5000}?)endhighlight\ *-?%\}
    | \{%(?:(?!\{%).)*?%\} | \{\{(?:(?!\{\{).)*?\}\}     # Templates and shortcodes
    | \{:?\ ?[\#.][\w-][^{}\n]*\}                        # Attributes
    | ^\ *:::.* | \[![A-Z]+\] | ^\[TOC\]$                # Containers and alerts
    | ^import\ .*\ from\ ['"].*""",
    re.VERBOSE | re.MULTILINE,
)
"""What site generators add to Markdown."""
_FORMULA = re.compile(
    r"(?<![\w\\$])\$(?!\d[\d.,]*\s)(?:[^\W\d]|(?=[^$\n]*[\\^_{=])[^\s$][^$`\n]*+)(?<!\s)\$(?![\w$])"
)
"""One letter, or TeX, between dollar signs. Other text there may lie between two prices, and stays."""


def read_markdown(source: Source) -> Iterator[Passage]:
    parser, context = _parser(), dict[str, object]()
    text = _DIRECTIVES.sub(lambda directive: "\n" * directive[0].count("\n"), whole_text(source))
    tokens = parser.parse(_FORMULA.sub(GAP, text), context)
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        if token.type == "html_block":
            token.content = f'<div data-line="{line}"></div>{token.content}'
        elif token.nesting > 0:
            token.attrSet("data-line", line)
    return blocks(parser.renderer.render(tokens, parser.options, context), source.name, generated=True)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.use(front_matter.front_matter_plugin).use(footnote.footnote_plugin).use(deflist.deflist_plugin)
    return parser.use(admon.admon_plugin).use(dollarmath.dollarmath_plugin).disable("math_inline")
