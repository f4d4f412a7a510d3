"""Neo4j Browser and the explorer, in a real Chromium."""

import threading
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import samples
from ndsm.browser.guide import as_html, drawing, example, steps
from ndsm.explorer.app import start

NODES = "document.getElementById('graph')._cyreg.cy.nodes()"


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=samples.chromium(), args=["--disable-quic", "--disable-background-networking"]
        )


@pytest.fixture
def page(chromium):
    """A page that may reach only this machine, and that must never try anything else."""
    outside = []

    def guard(route):
        if urlsplit(route.request.url).hostname == "127.0.0.1":
            route.continue_()
        else:
            outside.append(route.request.url)
            route.abort()

    page = chromium.new_page(viewport={"width": 1300, "height": 900})
    page.route("**/*", guard)
    expect.set_options(timeout=30_000)
    yield page
    page.close()
    assert outside == []


@pytest.fixture(scope="module")
def explorer(story):
    server = start(story)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


def test_the_explorer_follows_its_controls_and_keeps_them_in_the_address(story, explorer, page):
    page.goto(f"{explorer}?first=dog&second=animal&layer=encoder")
    expect(page.locator("#reasons")).to_contain_text("animal is broader than dog")
    page.get_by_label("Second text").fill("wild horse")
    page.get_by_label("cosine").focus()
    page.keyboard.press("ArrowRight")
    expected = story.compare("dog", "wild horse", layer="encoder", size=10, metric="M")
    expect(page.locator("#caption")).to_contain_text(f"{expected.score:.3f}  (encoder, union of 10, M)")
    shared = sorted(share.word for share in expected.parts[0].words if share.in_first and share.in_second)
    page.wait_for_function(
        f"words => {NODES}.filter('.both').map(node => node.data('label')).sort().join() == words",
        arg=",".join(shared),
    )
    page.evaluate(f"{NODES}.filter(node => node.data('label') == '{shared[0]}').emit('tap') && null")
    expect(page.locator("#neighbours")).to_contain_text(story.neighbours(shared[0], layer="encoder").words[0])
    state = parse_qs(urlsplit(page.url).query)
    assert (state["second"], state["metric"], state["word"]) == (["wild horse"], ["M"], [shared[0]])
    for button, start_of_file in (("Save the table", b"part,word,"), ("Save the picture", b"\x89PNG")):
        with page.expect_download() as download:
            page.get_by_text(button).click()
        assert download.value.path().read_bytes().startswith(start_of_file)


def test_the_explorer_shows_faults_keeps_text_as_text_and_fits_a_phone(explorer, page):
    page.set_viewport_size({"width": 380, "height": 800})
    page.goto(f"{explorer}?first=<img src=x>dog&second=cat&scheme=onion")
    expect(page.get_by_role("alert")).to_contain_text("There is no scheme 'onion'")
    expect(page.locator("#reasons")).to_contain_text("img")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    assert page.request.get(explorer, headers={"Host": "example.org"}).status == 400


def test_every_query_of_the_guide_draws_its_activation(story):
    for step in steps(story.graph):
        found = story.query(step.query)
        assert 0 < len(found) <= 100, step.title
        if step.title == "union":
            assert {path[-1]["name"] for path in found.path} == set(
                story.activate(example(story.graph), size=8).words
            )


def test_the_guide_and_its_pictures_hide_offensive_words_and_count_them(toy):
    def drawn(step):
        return {node["name"] for path in toy.query(step.query).path.dropna() for node in path[::2]}

    guide = [step for step in steps(toy.graph) if step.query]
    for step in [drawing(toy.graph, "dog"), *guide]:
        assert "bitch" not in drawn(step) and "bitch" not in step.query, step.title
    assert (guide[0].hidden, "dog" in drawn(guide[0]), drawing(toy.graph, "dog").hidden) == (1, True, 1)
    assert "Hidden: 1 offensive word." in as_html(guide)
    assert "bitch" in drawn(drawing(toy.graph, "bitch dog"))


def test_an_address_cannot_bring_its_own_cypher(explorer, page):
    page.goto(f"{explorer}?first=dog&second=cat&scheme=RETURN $phrases AS activations")
    expect(page.get_by_role("alert")).to_contain_text("There is no scheme")


def test_browser_logs_in_plays_the_guide_and_draws_a_small_graph(english, page):
    login = english.browser()
    page.goto(login.url)
    page.get_by_test_id("password").fill(login.password)
    page.get_by_test_id("connect").click()
    expect(page.get_by_text("Click a query, and then run it")).to_be_visible()
    page.get_by_test_id("editor-Run").click()
    expect(page.locator("svg g.node").filter(has_text="market").first).to_be_visible()
    page.wait_for_timeout(1000)  # Browser would by now have added every edge among the nodes.
    assert page.locator("svg g.relationship").count() <= 24
