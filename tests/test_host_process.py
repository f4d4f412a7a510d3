"""The library as a guest in someone else's process: it changes no setting, tells nobody, and survives a fork."""

import gc
import json
import os
import subprocess
import sys
import weakref

import pytest

import ndsm
from ndsm.core.io.files import cache_folder
from ndsm.graph.encoder import encoder_of
from ndsm.reading.inventory import inventory_of

WATCHED_WORK = """
import csv, ctypes, gc, json, logging, os, signal, sys, threading, time, warnings

# Importing a library may change a setting. What matters here is what ndsm's own calls do.
import huggingface_hub.utils, nltk.corpus.reader, numpy, openpyxl, pandas, scipy.linalg, scipy.sparse.linalg
import neo4j, requests, sklearn.cluster, threadpoolctl

pools = threadpoolctl.ThreadpoolController()
getenv = ctypes.CDLL(None).getenv

def settings():
    return {
        "collector": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "switch interval": sys.getswitchinterval(),
        "recursion": sys.getrecursionlimit(),
        "csv": csv.field_size_limit(),
        "environment": dict(os.environ),
        "folder": os.getcwd(),
        "warnings": list(warnings.filters),
        "BLAS": [pool["num_threads"] for pool in pools.info()],
        "logging": [(logger.level, len(logger.handlers)) for logger in loggers],
        "bars": huggingface_hub.utils.are_progress_bars_disabled(),
        "signals": [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)],
        "random": numpy.random.get_state()[1][:4].tolist(),
    }

loggers = list(map(logging.getLogger, ["", "huggingface_hub", "neo4j", "werkzeug", "ndsm"]))
before, changed, hosts, done = settings(), set(), set(), threading.Event()
sys.addaudithook(lambda event, arguments: event == "socket.connect" and hosts.add(arguments[1][0]))

def watch():
    while not done.wait(0.002):
        changed.update(name for name, value in settings().items() if value != before[name])

watcher = threading.Thread(target=watch, daemon=True)
watcher.start()
import ndsm
with ndsm.open(sys.argv[1]) as net:
    words = net.words[100:400]
    pairs = [(" ".join(words[at : at + size]), words[at]) for at in range(200) for size in (1, 3, 12)]
    pandas.DataFrame(pairs, columns=["word1", "word2"]).to_csv("pairs.csv", index=False)
    net.score("pairs.csv")
    net.score(pairs[:3], model="wu-palmer")
    net.matrix(words[:80])
    net.search(words[:5], words[5:50])
done.set()
watcher.join()
changed.update(name for name, value in settings().items() if value != before[name])
print(json.dumps({"changed": sorted(changed), "hosts": sorted(hosts), "variable": getenv(b"ORT_DISABLE_TELEMETRY")}))
"""

FORKS = """
import os, random, signal, sys, threading, time
import ndsm

signal.alarm(240)
net, done, errors = ndsm.open(sys.argv[1]), threading.Event(), []
threading.excepthook = errors.append

def busy(seed):
    rng, words = random.Random(seed), net.words
    while not done.is_set():
        net.score([[" ".join(rng.sample(words, size)) for _ in "ab"] for size in (1, 3, 30) * 10])

workers = [threading.Thread(target=busy, args=[seed], daemon=True) for seed in range(2)]
for worker in workers:
    worker.start()
for delay in (0.05, 0.2, 0.5, 0.1):  # The first forks come while the threads import and load.
    time.sleep(delay)
    if not (child := os.fork()):
        signal.alarm(60)
        os.write(1, b"%f\\n" % net.compare("a wild horse runs in the field", "the young cow eats").score)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
done.set()
for worker in workers:
    worker.join()
assert not errors
"""


def run(program, net, folder):
    """Runs a program with a home of its own, and with none of the variables that would keep a library quiet."""
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))
    }
    environment |= {"HOME": str(folder), "NDSM_HOME": str(cache_folder())}
    command = [sys.executable, "-c", program, str(net.graph.connection.folder)]
    ended = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


@pytest.fixture(scope="module")
def watched(english, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    return json.loads(run(WATCHED_WORK, english, home)) | {"files": [path.name for path in home.rglob("*")]}


def test_no_setting_of_the_process_changes_even_briefly(watched):
    assert (watched["changed"], watched["variable"]) == ([], 0)


def test_only_this_machine_is_contacted(watched):
    assert watched["hosts"] == ["127.0.0.1"]


def test_the_encoder_stores_no_device_id(watched):
    """ONNX Runtime's telemetry is native code, and its first act is to write an ID in the user's home."""
    assert watched["files"] == ["pairs.csv"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows has no fork.")
def test_a_fork_beside_busy_threads_answers(english, tmp_path):
    expected = english.compare("a wild horse runs in the field", "the young cow eats").score
    assert list(map(float, run(FORKS, english, tmp_path).split())) == pytest.approx([expected] * 4, abs=1e-5)


def test_closing_frees_what_was_fetched(english):
    net = ndsm.open(english.graph.connection.folder)
    net.compare("a wild horse", "the young cow")
    graph = net.graph
    held = list(map(weakref.ref, [graph.lexicon, graph.layer(), inventory_of(graph)]))
    net.close()
    gc.collect()
    assert [reference() for reference in held] == [None] * 3
    with pytest.raises(ndsm.InputError, match="closed"):
        net.compare("horse", "cow")


def test_open_networks_share_their_encoder(english):
    with ndsm.open(english.graph.connection.folder) as other:
        assert encoder_of(other.graph) is encoder_of(english.graph)
