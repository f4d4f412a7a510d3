"""The private server and the all-or-nothing build, with real processes."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PureWindowsPath
from zipfile import ZipFile

import neo4j
import psutil
import pytest

import ndsm
from ndsm.core.server import java, lifecycle
from ndsm.core.server.home import home_of
from ndsm.core.server.links import on_network_drive
from ndsm.core.server.ports import free_port
from ndsm.core.store import folder as folders
from samples import CLEAN, as_text, run, until

NDSM = [sys.executable, "-m", "ndsm"]
COUNTS = "RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS edges"


def state(folder):
    return lifecycle.recorded(home_of(folders.current_store(folder)))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    (folder / "v.txt").write_text(as_text(CLEAN))
    ndsm.build(folder / "net", vectors=folder / "v.txt")
    return folder


@pytest.fixture
def copy(original, tmp_path):
    yield shutil.copytree(original / "net", tmp_path / "net")
    for folder in tmp_path.glob(f"*/{folders.MARKER}"):
        ndsm.stop(folder.parent)


def test_the_server_is_private(toy):
    running = state(toy.graph.connection.folder)
    listening = [
        link.laddr for link in psutil.Process(running.pid).net_connections() if link.status == "LISTEN"
    ]
    assert [(ip.removeprefix("::ffff:"), port) for ip, port in listening] == [("127.0.0.1", running.bolt)]
    assert running.password not in " ".join(psutil.Process(running.pid).cmdline())
    if os.name == "posix":
        home = home_of(toy.graph.connection.store)
        assert [path.stat().st_mode & 0o077 for path in (home, home / lifecycle.STATE)] == [0, 0]
    with (
        neo4j.GraphDatabase.driver(running.address, auth=("neo4j", "neo4j")) as stranger,
        pytest.raises(neo4j.exceptions.AuthError),
    ):
        stranger.verify_connectivity()


def test_the_server_is_read_only_and_silent(toy, tmp_path):
    (tmp_path / "own.csv").write_text("secret\n")
    with state(toy.graph.connection.folder).driver() as driver:
        for query in (
            "CREATE (:Word)",
            f"LOAD CSV FROM '{(tmp_path / 'own.csv').as_uri()}' AS row RETURN row",
        ):
            with pytest.raises(neo4j.exceptions.ClientError), driver.session() as session:
                session.run(query).consume()
        names = ["dbms.usage_report.enabled", "client.allow_telemetry"]
        assert [
            row[0] for row in driver.execute_query("SHOW SETTINGS $names YIELD value", names=names).records
        ] == ["false"] * 2


def test_an_address_and_a_driver_give_the_folders_answers(toy, monkeypatch):
    running, expected = state(toy.graph.connection.folder), toy.compare("cat", "dog").score
    monkeypatch.setenv("NEO4J_PASSWORD", running.password)
    assert run("compare", "cat", "dog", "--json", "--network", running.address).json()[
        "score"
    ] == pytest.approx(expected)
    with running.driver() as driver:
        with ndsm.open(driver) as net:
            assert net.compare("cat", "dog").score == expected
        driver.verify_connectivity()
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    refused = run("info", "--network", running.address)
    assert (refused.code, "NEO4J_PASSWORD" in refused.err, "not-the-password" in refused.err) == (
        2,
        True,
        False,
    )


def test_two_commands_share_one_server_that_survives_a_kill_and_a_move(copy):
    command = [*NDSM, "neighbours", "cat", "--json", "--network", copy]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    assert [json.loads(child.communicate()[0])[0]["word"] for child in both] == ["dog", "dog"]
    with ndsm.open(copy) as net:
        first = state(copy)
        psutil.Process(first.pid).kill()
        assert net.neighbours("car")[0].word == "bus"
    second = state(copy)
    moved = copy.rename(copy.with_name("moved"))
    with ndsm.open(moved) as net:
        assert net.neighbours("car")[0].word == "bus"
    assert len({first.pid, second.pid, state(moved).pid}) == 3
    assert "Stopped" in run("stop", "--network", moved).out
    assert "No server" in run("stop", "--network", moved).out


def test_a_name_keeps_its_port_whenever_that_is_free(tmp_path):
    usual = free_port(str(tmp_path))
    with socket.create_server(("127.0.0.1", usual)):
        assert free_port(str(tmp_path)) != usual
    assert free_port(str(tmp_path)) == usual


def test_a_changed_password_locks_nothing_out_and_a_restart_keeps_the_ports(copy, monkeypatch):
    def change(user, password):
        with neo4j.GraphDatabase.driver(state(copy).address, auth=(user, password)) as driver:
            change = "ALTER CURRENT USER SET PASSWORD FROM $old TO 'another one'"
            driver.execute_query(change, old=password, database_="system")

    starts, start = [], lifecycle._start
    monkeypatch.setattr(
        lifecycle, "_start", lambda *given, **named: starts.append(1) or start(*given, **named)
    )
    assert (run("browser", "--network", copy).code, len(starts)) == (0, 1)
    with ndsm.open(copy) as net:
        login, first = net.browser(), state(copy)
        change(login.user, login.password)
        assert run("neighbours", "cat", network=net).code == 0
        assert (net.browser(), state(copy)) == (login, first)
        change(login.user, login.password)
        change("neo4j", first.password)
        again = run("neighbours", "cat", network=net)
        assert (again.code, "started again" in again.err, state(copy).bolt) == (0, True, first.bolt)
        assert net.neighbours("cat").words[0] == "dog" and net.browser().url == login.url


def test_a_taken_port_is_passed_over_and_an_idle_server_stops(copy, monkeypatch):
    monkeypatch.setenv("NDSM_IDLE_MINUTES", "0.04")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ports, free = [taken.getsockname()[1]], lifecycle.free_port
        monkeypatch.setattr(lifecycle, "free_port", lambda name: ports.pop() if ports else free(name))
        net = ndsm.open(copy)
    first = state(copy)
    for _ in range(16):
        time.sleep(0.25)
        net.neighbours("cat")
    assert state(copy) == first
    assert until(lambda: state(copy) is None)
    net.close()


def test_a_server_that_was_never_recorded_is_ended(tmp_path):
    server = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)", tmp_path])
    watcher = [sys.executable, "-m", "ndsm.core.server.watcher", tmp_path, str(server.pid)]
    subprocess.run(watcher, check=True, timeout=50)
    assert server.poll() is not None


def test_a_build_overwrites_nothing_unasked(original, copy, tmp_path):
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers/thesis.tex").write_text("years of work")
    assert "--replace" in run("build", copy, "--vectors", original / "v.txt").err
    for target in ("papers", "papers/thesis.tex"):
        assert run("build", tmp_path / target, "--vectors", original / "v.txt", "--replace").code == 2
    assert (tmp_path / "papers/thesis.tex").read_text() == "years of work"


def test_a_killed_or_failed_build_leaves_the_old_network(original, copy, tmp_path, monkeypatch):
    (tmp_path / "new.txt").write_text(as_text(CLEAN | {"cow": [1, 1, 0]}))
    (copy / "my notes.txt").write_text("kept")
    command, before = (
        [*NDSM, "build", copy, "--vectors", tmp_path / "new.txt", "--replace"],
        folders.current_store(copy),
    )
    for stop, stage in (
        (signal.SIGINT if os.name == "posix" else signal.SIGTERM, "*/import/conf"),
        (9, "*/store-*/databases"),
    ):
        child = subprocess.Popen(command, stderr=subprocess.PIPE)
        assert until(lambda stage=stage: any(tmp_path.glob(f".net.ndsm-staging/{stage}")))
        os.kill(child.pid, stop)
        assert b"Traceback" not in child.communicate()[1]
        assert until(lambda: not any(tmp_path.glob(".net.ndsm-staging/*/")))
    with monkeypatch.context() as patch:
        patch.setattr(
            "ndsm_loader.layers.writer.StoreWriter.records", lambda *_: (_ for _ in ()).throw(OSError(28, ""))
        )
        with pytest.raises(ndsm.InputError, match="disk is full"):
            ndsm.build(copy, vectors=tmp_path / "new.txt", replace=True)
    assert folders.current_store(copy) == before
    with ndsm.open(copy) as old:
        assert len(old.words) == 4
        counts, info = old.query(COUNTS), old.info()
        rebuilt = ndsm.build(
            copy, vectors=shutil.copy(original / "v.txt", original / "renamed.txt"), replace=True
        )
        assert (rebuilt.layers, rebuilt.fingerprint) == (info.layers, info.fingerprint)
        with pytest.raises(ndsm.InputError, match="rebuilt"):
            old.neighbours("cat")
    with ndsm.open(copy) as new:
        assert new.query(COUNTS).equals(counts)
    assert sorted(path.name[:6] for path in (*copy.iterdir(), *tmp_path.iterdir())) == [
        "my not",
        "ndsm.j",
        "net",
        "new.tx",
        "store-",
    ]


@pytest.mark.parametrize(
    ("marker", "message"),
    [('{"format": 99}', "Upgrade ndsm"), ("{", "damaged"), ('{"format": 1, "store": "../other"}', "damaged")],
)
def test_a_newer_or_damaged_network_is_refused(tmp_path, marker, message):
    (tmp_path / folders.MARKER).write_text(marker)
    with pytest.raises(ndsm.InputError, match=message):
        ndsm.open(tmp_path)


def test_many_clients_and_threads_get_one_answer(toy):
    def ask(net):
        return net.score([("cat", "dog"), ("car bus", "night bus")] * 50).score.tolist()

    with ndsm.open(toy.graph.connection.folder) as shared, ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(ask, [shared] * 8))
    assert answers == [ask(toy)] * 8


def test_an_interrupt_ends_a_query_and_the_network_still_answers(toy):
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)"
    script = (
        "import ndsm, signal, sys\n"
        "signal.signal(signal.SIGALRM, signal.default_int_handler)\n"
        "with ndsm.open(sys.argv[1]) as net:\n"
        "    net.query('RETURN 1'), signal.alarm(1)\n"
        "    try: net.query(sys.argv[2])\n"
        "    except KeyboardInterrupt: print(net.neighbours('cat')[0].word)\n"
    )
    command = [sys.executable, "-c", script, toy.graph.connection.folder, endless]
    assert subprocess.run(command, capture_output=True, text=True, timeout=60, check=False).stdout == "dog\n"
    running = (
        "SHOW TRANSACTIONS YIELD currentQuery AS query WHERE query STARTS WITH 'UNWIND range' RETURN query"
    )
    assert until(lambda: toy.query(running).empty, 30)


def test_unreachable_jars_fail_a_build_before_its_corpus_is_read(tmp_path, monkeypatch):
    def corpus():
        pytest.fail("The corpus was read.")
        yield

    monkeypatch.setenv("NDSM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NDSM_MAVEN_MIRROR", "nowhere")
    with pytest.raises(ndsm.ServerError, match="Could not fetch"):
        ndsm.build(tmp_path / "net", corpus=corpus())


def test_no_jar_on_the_class_path_is_signed(tmp_path):
    java.command(tmp_path, "Main")
    names = (tmp_path / "class-path").read_text().removeprefix("-cp ").split(os.pathsep)
    for name, fetched in zip(names, java.jars(), strict=True):
        with ZipFile(tmp_path / name) as used, ZipFile(fetched) as original:
            assert not any(entry.endswith(".SF") for entry in used.namelist())
            assert all(entry.startswith("META-INF") for entry in {*original.namelist()} - {*used.namelist()})


def test_the_class_path_holds_no_users_name(tmp_path):
    home = tmp_path / "José Ñú"
    home.mkdir()
    java.command(home, "Main")
    listed = (home / "class-path").read_text("ascii").removeprefix("-cp ").split(os.pathsep)
    assert not any(Path(jar).is_absolute() for jar in listed)
    assert [(home / jar.replace(".unsigned", "")).resolve() for jar in listed] == list(
        map(Path.resolve, java.jars())
    )


@pytest.mark.parametrize(
    ("path", "remote"),
    [
        (r"\\host\share\wiki", True),
        (r"\\?\UNC\host\share\wiki", True),
        (r"C:\wiki", False),
        (r"\\?\C:\wiki", False),
    ],
)
def test_a_network_drive_is_told_from_a_local_one(path, remote):
    assert on_network_drive(PureWindowsPath(path)) == remote


@pytest.mark.parametrize(("version", "lost"), [(2, folders.PAGE_BYTES), (1, 100)])
def test_a_store_that_is_cut_short_is_named(copy, version, lost):
    store = folders.current_store(copy)
    file = store / "databases/neo4j/neostore.relationshipstore.db"
    os.truncate(file, file.stat().st_size - lost)
    if version == 1:
        (store / folders.SIZES).unlink()
    with pytest.raises(ndsm.InputError, match=f"damaged: its file {file.name} is cut short"):
        ndsm.open(copy)


@pytest.mark.skipif(os.name != "posix", reason="It needs Unix's users.")
def test_a_file_that_cannot_be_written_is_named(copy, monkeypatch):
    """Root may write to anything, so here access follows a file's mode."""
    monkeypatch.setattr(os, "access", lambda path, _: bool(Path(path).stat().st_mode & 0o200))
    (folders.current_store(copy) / "databases/neo4j/neostore.counts.db").chmod(0o444)
    with pytest.raises(ndsm.InputError, match=r"counts\.db is read-only"):
        ndsm.open(copy)
    monkeypatch.setattr(os, "getuid", lambda: copy.stat().st_uid + 1)
    with pytest.raises(ndsm.InputError, match=r"counts\.db belongs to another user"):
        ndsm.open(copy)


def test_a_second_user_is_told_that_the_network_is_open(toy, tmp_path, monkeypatch):
    toy.query("RETURN 1")
    monkeypatch.setattr(lifecycle, "home_of", lambda _: tmp_path / "the-second-users-home")
    with pytest.raises(ndsm.ServerError, match="another user's, has the network"):
        ndsm.open(toy.graph.connection.folder)


def test_a_flipped_bit_on_disk_is_an_error_and_not_an_answer(copy):
    file = folders.current_store(copy) / "databases/neo4j/neostore.propertystore.db.strings"
    data = bytearray(file.read_bytes())
    for blob in re.finditer(rb"i1L/", data):  # A compressed record's start, after its checksum.
        data[blob.end() + 20] ^= 1
    file.write_bytes(data)
    with ndsm.open(copy) as net, pytest.raises(ndsm.InputError, match="damaged: its reading"):
        net.compare("cat", "dog")


def test_building_over_a_network_says_what_would_be_lost(original):
    with pytest.raises(ndsm.InputError, match="delete that network, with any corpus"):
        ndsm.build(original / "net", vectors=original / "v.txt")


@pytest.mark.parametrize("damage", ["", "{}", "[1]"])
def test_a_damaged_record_is_no_record(tmp_path, damage):
    (tmp_path / lifecycle.STATE).write_text(damage)
    assert lifecycle.recorded(tmp_path) is None


def test_a_server_whose_record_is_lost_is_replaced(copy):
    ndsm.open(copy).close()
    home, old = home_of(folders.current_store(copy)), state(copy)
    psutil.Process(old.watcher).kill()
    (home / lifecycle.STATE).write_text("")
    with ndsm.open(copy) as net:
        assert net.neighbours("cat")[0].word == "dog"
    assert lifecycle.process(old.pid, home) is None


def test_a_cache_that_cannot_be_written_names_the_remedy(original, tmp_path, monkeypatch):
    (tmp_path / "home").write_text("a file, in which no folder can be made")
    monkeypatch.setenv("NDSM_HOME", str(tmp_path / "home/ndsm"))
    with pytest.raises(ndsm.InputError, match="Set NDSM_HOME"):
        ndsm.open(original / "net")


def test_a_server_that_is_too_old_is_refused(toy, monkeypatch):
    address, (_, password) = toy.graph.connection.login()
    monkeypatch.setenv("NEO4J_PASSWORD", password)
    monkeypatch.setattr("ndsm.graph.connection.MIN_VERSION", (5, 27))
    with pytest.raises(ndsm.InputError, match=r"runs Neo4j 5\.26\.\d+, and ndsm needs 5\.27 or later"):
        ndsm.open(address)


def test_a_connection_to_an_address_that_drops_is_made_again(toy, monkeypatch):
    address, (_, password) = toy.graph.connection.login()
    monkeypatch.setenv("NEO4J_PASSWORD", password)
    with ndsm.open(address) as remote:
        port = state(toy.graph.connection.folder).bolt
        for connection in psutil.Process().net_connections():
            if connection.raddr and connection.raddr.port == port:
                with socket.socket(fileno=os.dup(connection.fd)) as dropped:
                    dropped.shutdown(socket.SHUT_RDWR)
        assert remote.query("RETURN 1 AS one").one[0] == 1


def test_results_name_a_network_by_a_fingerprint_of_its_own(toy, cloud):
    scored = toy.score([("cat", "dog")]).attrs["fingerprint"]
    assert (
        toy.compare("cat", "dog").fingerprint == scored == toy.info().fingerprint != cloud.info().fingerprint
    )
