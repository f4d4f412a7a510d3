"""A real Chromium, whose pages may reach only this machine."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import samples


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=samples.chromium(), args=["--disable-quic", "--disable-background-networking"]
        )


def confined_page(chromium):
    """A page that must never try another host."""
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context = chromium.new_context(
        viewport={"width": 1280, "height": 900}, permissions=["clipboard-read", "clipboard-write"]
    )
    context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", refuse)
    expect.set_options(timeout=30_000)
    yield context.new_page()
    context.close()
    assert outside == []


page = pytest.fixture(confined_page, name="page")
shared_page = pytest.fixture(confined_page, name="shared_page", scope="module")
