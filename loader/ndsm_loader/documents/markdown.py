"""Reads Markdown, as CommonMark with the usual extensions, by way of HTML."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins import admon, deflist, dollarmath, footnote, front_matter

from ndsm_loader.documents.decoding import whole_text
from ndsm_loader.documents.html import blocks
from ndsm_loader.documents.passages import Passage, Source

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


def read_markdown(source: Source) -> Iterator[Passage]:
    parser, context = _parser(), dict[str, object]()
    tokens = parser.parse(
        _DIRECTIVES.sub(lambda found: "\n" * found[0].count("\n"), whole_text(source)), context
    )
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
    return parser.use(admon.admon_plugin).use(
        dollarmath.dollarmath_plugin, allow_space=False, allow_digits=False
    )
