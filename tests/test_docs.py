"""Runs the examples in the README and the docs, and checks what they print. See docs/contributing.md."""

import contextlib
import doctest
import io
import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest

import ndsm
from samples import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_MORE = re.compile(r"ndsm[ .](add|build|explore|browser|stop|sweep)\b|DATASETS|bolt://|\.dump")
"""Commands that need the user's own data, or that serve until stopped. Other tests cover these."""
BLOCK = re.compile(
    r"^```(?P<language>\w+)\n(?P<code>.*?)^```\n"
    r"(?:\s*(?:<!-- output of the (?P<network>starter|corpus network) -->\s*)?^```text\n(?P<output>.*?)^```\n)?",
    re.DOTALL | re.MULTILINE,
)
FULL_SIZE = {"starter": "NDSM_TEST_STARTER", "corpus network": "NDSM_TEST_CORPUS"}
"""The variables that name the real networks, for which the tests' small ones otherwise stand in."""


class Example(NamedTuple):
    language: str
    code: str
    network: str | None
    output: str | None


def examples(page):
    found = [Example(*block.groups()) for block in BLOCK.finditer(page.read_text(encoding="utf-8"))]
    runnable = (example for example in found if example.language in ("sh", "python", "cypher"))
    return [example for example in runnable if ":Film" not in example.code]  # test_merging.py runs those.


def run_shell(code):
    """What each of a block's commands prints: its notices, and its results."""
    printed = []
    for line in code.replace("\\\n", " ").splitlines():
        words = shlex.split(line.removeprefix("uv run "), comments=True)
        *command, sign, target = words if {">", ">>"} & set(words[-2:-1]) else [*words, None, None]
        if command[:1] == ["printf"]:
            out, err = command[1].replace("\\n", "\n").replace("\\t", "\t"), ""
        elif command[:1] == ["cat"]:
            out, err = Path(command[1]).read_text(encoding="utf-8-sig"), ""
        elif command[:1] == ["ndsm"] and not NEEDS_MORE.search(line):
            result = run(*command[1:])
            assert result.code == 0, f"{line}\n{result.err}"
            out, err = result.out, result.err
        else:
            continue
        if target:
            with Path(target).open("a" if sign == ">>" else "w", encoding="utf-8") as file:
                file.write(out)
        printed.append((err, "" if target else out))
    return printed


def run_python(code, namespace):
    statements = [line for line in code.splitlines() if not line.startswith(("ndsm.build", "ndsm.add"))]
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec("\n".join(statements), namespace)
    return [("", out.getvalue())]


def run_cypher(code, folders):
    """The table from the first network on which the query finds something."""
    for folder in folders:
        with ndsm.open(folder) as net:
            if (table := net.query(code)).astype(bool).any(axis=None):
                return [("", table.to_string(index=False) + "\n")]
    raise AssertionError(f"{code}\nfinds nothing")


def matches(shown, printed):
    """`...` stands for any text, and all white space is alike."""
    return doctest.OutputChecker().check_output(
        shown, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )


def layout(shown):
    """What any network would print too: the first line without its numbers, and the labels that start lines."""
    first, *rest = shown.splitlines()
    labels = [found[0] for line in rest if (found := re.match(r"[A-Z][a-z]+( [a-z]+)*(?=  )", line))]
    return "...".join([re.sub(r"-?\d[\d.,]*", "...", first), *labels, ""])


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_run_and_print_what_is_shown(page, story, english, tmp_path, monkeypatch):
    real = {network: os.environ[name] for network, name in FULL_SIZE.items() if name in os.environ}
    namespace = {"ndsm": ndsm}
    monkeypatch.chdir(tmp_path)
    for language, code, network, shown in examples(page):
        folders = {
            "starter": english.graph.connection.folder,
            "corpus network": story.graph.connection.folder,
        }
        if network in real:
            folders[network] = real[network]
        monkeypatch.setenv("NDSM_NETWORK", str(folders["starter"]))
        Path("wiki").unlink(missing_ok=True)
        Path("wiki").symlink_to(folders["corpus network"])
        if language == "cypher":
            printed = run_cypher(code, [folders[network]] if network else folders.values())
        else:
            printed = run_shell(code) if language == "sh" else run_python(code, namespace)
        if shown:
            assert printed, f"Output is shown for commands that are not run:\n{code}"
            expected = layout(shown) if network and network not in real else shown
            results, everything = "".join(out for _, out in printed), "".join(map("".join, printed))
            assert matches(expected, results) or matches(expected, everything), (
                f"{code}\nprints\n{everything}"
            )


def test_a_wrong_figure_or_label_is_caught():
    shown = "Score 0.51  (fused)\n\nNear both  trade 0.6\nFirst  dog\n"
    assert matches(shown, shown.replace("  ", " ")) and not matches(shown, shown.replace("51", "52"))
    assert matches(layout(shown), "Score 0.2  (fused)\nNear both  cat 0.1\nFirst  dog\n")
    assert not matches(layout(shown), shown.replace("Near both", "Shared"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_names_every_command():
    commands = re.findall(r"^  ([a-z]+)  ", run("--help").out, re.MULTILINE)
    reference = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert len(commands) > 20 and [name for name in commands if f"`{name}" not in reference] == []
