"""How long the explorer takes to start, and to show a new text's page in Chromium.

python benchmarks/explorer.py wiki
"""

import random
import shutil
import statistics
import threading
import time
from typing import Annotated
from urllib.parse import urlencode

import typer
from playwright.sync_api import sync_playwright

import ndsm
from ndsm.apps.explorer.app import start

CASES = {
    "Compare two words": ("/", {"first": "{0}", "second": "{1}"}),
    "Compare two sentences": ("/", {"first": "the {0} has a {1} and a {2}", "second": "a {3} is in the {4}"}),
    "Compare by the thesis's model": ("/", {"first": "{0} {1}", "second": "{2} {3}", "scheme": "union"}),
    "Explore a word": ("/word", {"word": "{0}"}),
    "Spread from three cues": ("/spread", {"cues": "{0}, {1}, {2}"}),
}


def main(network: Annotated[str | None, typer.Argument()] = None, pages: int = 20) -> None:
    """Each page has words that no earlier one had, from the 500th to the 10,000th commonest."""
    with ndsm.open(network) as net, sync_playwright() as playwright:
        began = time.perf_counter()
        server = start(net)
        print(f"Start: {time.perf_counter() - began:.1f} s")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(home := f"http://127.0.0.1:{server.port}")
        words = iter(random.Random(0).sample(net.words[500:10_000], 5 * pages * len(CASES)))
        for name, (path, texts) in CASES.items():
            seconds, computing = [], time.process_time()
            for _ in range(pages):
                own = [next(words) for _ in range(5)]
                page.goto(
                    f"{home}{path}?{urlencode({key: text.format(*own) for key, text in texts.items()})}"
                )
                seconds.append(page.evaluate("performance.getEntriesByType('navigation')[0].duration") / 1000)
            computing = (time.process_time() - computing) / pages
            print(
                f"{name}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s, "
                f"Python's CPU time {computing:.3f} s"
            )


if __name__ == "__main__":
    typer.run(main)
