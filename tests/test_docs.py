"""Runs the examples in the README and the docs, on small networks that stand in for those they name."""

import re
import shlex
from pathlib import Path

import pytest

import ndsm
from samples import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_MORE = re.compile(r"ndsm (build|explore|browser|stop|sweep)\b|DATASETS|bolt://|\.dump")
"""ObservedPhrases that need the user's own data, or that serve until stopped. Other tests cover these commands."""


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:sh|python|cypher)")], ids=lambda page: page.name
)
def test_examples_run(page, story, english, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NDSM_NETWORK", str(english.graph.connection.folder))
    (tmp_path / "wiki").symlink_to(story.graph.connection.folder)
    for block in blocks(page, "sh"):
        for line in block.splitlines():
            words = shlex.split(line.removeprefix("uv run "), comments=True)
            if words[:1] == ["printf"]:
                with Path(words[3]).open("a" if words[2] == ">>" else "w") as file:
                    file.write(words[1].replace("\\n", "\n"))
            elif words[:1] == ["ndsm"] and not NEEDS_MORE.search(line):
                result = run(*words[1:])
                assert result.code == 0, f"{line}\n{result.err}"
    for block in blocks(page, "python"):
        exec(
            "\n".join(line for line in block.splitlines() if not line.startswith("ndsm.build")),
            {"ndsm": ndsm},
        )
    for block in blocks(page, "cypher"):
        assert len(story.query(block)), block


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_names_every_command():
    commands = re.findall(r"^  ([a-z]+)  ", run("--help").out, re.MULTILINE)
    reference = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert len(commands) > 20 and [name for name in commands if f"`{name}" not in reference] == []
