"""Neo4j Browser and its guide."""

import re

from playwright.sync_api import expect

from ndsm.browser.guide import as_html, drawing, steps
from samples import run


def test_every_query_of_the_guide_draws_the_users_text(story):
    guide = steps(story.graph, "wild horse wombat")
    found = {step.title: story.query(step.query) for step in guide}
    assert all(0 < len(table) <= 100 for table in found.values())
    assert {path[-1]["name"] for path in found["union, size 8"].path} == set(
        story.activate("wild horse", size=8).words
    )
    assert {(path[0]["name"], path[-1]["name"]) for path in found["Paths"].path} == {("wild", "horse")}
    assert 'left out: "wombat"' in guide[1].query


def test_the_guide_and_its_pictures_hide_offensive_words_and_count_them(toy):
    def drawn(step):
        return {node["name"] for path in toy.query(step.query).path.dropna() for node in path[::2]}

    guide = [step for step in steps(toy.graph, "cat dog") if step.query]
    for step in [drawing(toy.graph, "dog"), *guide]:
        assert "bitch" not in drawn(step) and "bitch" not in step.query, step.title
    assert (guide[0].hidden, "dog" in drawn(guide[0]), drawing(toy.graph, "dog").hidden) == (1, True, 1)
    assert "Hidden: 1 offensive word." in as_html("cat dog", guide)
    assert "bitch" in drawn(drawing(toy.graph, "bitch dog"))


def test_browser_draws_expands_and_runs_what_is_pasted(english, page):
    english.browser("capital market")
    login = english.browser("river bank qzxv")
    assert "Unknown:  qzxv" in str(login)
    page.goto(login.url)
    page.get_by_test_id("password").fill(login.password)
    page.get_by_test_id("connect").click()
    expect(page.get_by_text("ndsm: river bank qzxv")).to_be_visible()
    expect(page.get_by_text("union, size 8", exact=True)).to_be_visible()

    page.get_by_test_id("editor-Run").click()
    nodes, edges = page.locator("svg g.node"), page.locator("svg g.relationship")
    expect(edges).to_have_count(len(english.query(drawing(english.graph, "river bank").query)))
    expect(edges.first).to_have_text(re.compile(r"^0\.\d+$"))

    def captions():
        return {caption.strip() for caption in nodes.all_text_contents()}

    drawn = captions()
    assert drawn == {"river", "bank", *english.activate("river bank", scheme="union", size=8).words}
    word = english.neighbours("river", 1).words[0]
    nodes.filter(has_text=re.compile(f"^ *{word}$")).dblclick()
    expect(nodes).not_to_have_count(len(drawn))
    assert set(english.neighbours(word, 10).words) <= captions()

    for scheme in ("most-similar", "senses"):
        printed = run("cypher", scheme, "capital market", "--size", 5, network=english).out
        page.evaluate("text => navigator.clipboard.writeText(text)", printed)
        page.get_by_test_id("activeEditor").click()
        page.keyboard.press("ControlOrMeta+V")
        page.get_by_test_id("editor-Run").click()
        words = english.activate("capital market", scheme=scheme, size=5).words
        cells = page.get_by_test_id("frame").first.locator("tbody tr td:nth-child(2)")
        expect(cells).to_contain_text(words)
