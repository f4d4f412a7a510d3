"""The containers' scripts, outside containers, with Neo4j's own admin tool."""

import hashlib
import os
import shlex
import subprocess
from pathlib import Path

from ndsm.core.server import java

ROOT = Path(__file__).parents[1]


def script(name, *arguments, **environment):
    command = ["sh", ROOT / "docker" / name, *arguments]
    return subprocess.run(command, env=java.environment(**environment), capture_output=True, text=True)


def test_the_dump_containers_script_takes_a_given_dump(tmp_path):
    (tmp_path / "given").write_bytes(b"dump")
    assert script("make-dump.sh", tmp_path / "given", tmp_path).returncode == 0
    assert (tmp_path / "neo4j.dump").read_bytes() == b"dump"
    assert script("make-dump.sh", tmp_path, tmp_path).returncode == 2


def test_a_new_password_takes_effect_and_the_same_one_disturbs_nothing(toy, tmp_path):
    toy.export(tmp_path / "neo4j.dump")
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf/neo4j.conf").write_text("db.tx_log.preallocate=false\n")
    admin = shlex.join(java.command(tmp_path, "org.neo4j.cli.AdminTool"))
    (tmp_path / "neo4j-admin").write_text(f'#!/bin/sh\ncd "$NEO4J_HOME" && exec {admin} "$@"\n')
    (tmp_path / "neo4j-admin").chmod(0o755)
    data = tmp_path / "data"
    system = data / "databases/system"

    def load(password):
        home = {"NEO4J_HOME": str(tmp_path), "NEO4J_CONF": str(tmp_path / "conf")}
        path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
        done = script("load-dump.sh", tmp_path, data, PASSWORD=password, PATH=path, **home)
        assert done.returncode == 0, done.stderr
        _, digest, salt, rounds = (data / "dbms/auth.ini").read_text().split(":")[1].split(",")
        hashed = bytes.fromhex(salt) + password.encode()
        for _ in range(int(rounds)):
            hashed = hashlib.sha256(hashed).digest()
        assert hashed.hex() == digest.lower()

    load("-with/a slash")
    assert (data / "databases/neo4j/neostore").exists()
    system.mkdir()
    load("-with/a slash")
    assert system.exists()
    load("another one")
    assert not system.exists()
