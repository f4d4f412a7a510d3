"""The containers' scripts, outside containers."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_dump_containers_script_takes_a_given_dump(tmp_path):
    (tmp_path / "given").write_bytes(b"dump")
    subprocess.run(["sh", ROOT / "docker/make-dump.sh", tmp_path / "given", tmp_path], check=True)
    assert (tmp_path / "neo4j.dump").read_bytes() == b"dump"
    assert (
        subprocess.run(
            ["sh", ROOT / "docker/make-dump.sh", tmp_path, tmp_path], capture_output=True
        ).returncode
        == 2
    )
