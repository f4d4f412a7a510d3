"""Builds README.md and these pages as a site. The repository is the source folder, so links work as on a forge."""

import re
import shutil
from pathlib import Path

from sphinx.application import Sphinx

import ndsm

DOCS = Path(__file__).parent

project = "ndsm"
release = ndsm.__version__
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "docs/*.rst"]
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx.ext.viewcode"]
default_role = "code"
highlight_language = "python3"
myst_heading_anchors = 4
autodoc_default_options = {"members": True, "member-order": "bysource"}
autodoc_typehints = "description"
autodoc_typehints_description_target = "documented_params"
napoleon_use_ivar = True
napoleon_use_rtype = False
html_theme = "furo"
html_show_copyright = False
html_show_sourcelink = False

suppress_warnings = [
    "misc.highlighting_failure"
]  # Pygments lacks some of Cypher's operators, such as division.


def add_contents(_app: Sphinx, name: str, source: list[str]) -> None:
    """The sidebar has the pages in the order of the README's table of them, and then all others."""
    if name == root_doc:
        rows = "\n".join(line for line in source[0].splitlines() if line.startswith("| ["))
        others = [f"docs/{page.stem}" for page in sorted([*DOCS.glob("*.md"), *DOCS.glob("*.rst")])]
        pages = dict.fromkeys([*re.findall(r"\((docs/[\w-]+)\.", rows), *others, "CHANGELOG"])
        source[0] += "\n".join(["\n```{toctree}", ":hidden:", *pages, "```\n"])


def skip_helpers(app: Sphinx, _scope: str, _name: str, member: object, skip: bool, _options: object) -> bool:
    """Of a module of measures, the reference shows what has an example."""
    return skip or (app.env.docname == "docs/measures" and ">>>" not in (member.__doc__ or ""))


def add_index(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.name == "html":
        shutil.copy(app.outdir / f"{root_doc}.html", app.outdir / "index.html")


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_contents)
    app.connect("autodoc-skip-member", skip_helpers)
    app.connect("build-finished", add_index)
