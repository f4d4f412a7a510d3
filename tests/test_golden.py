"""Holds every preset, scheme, metric, composition and relation to its recorded outputs."""

import json

import pytest

import golden


@pytest.mark.parametrize("section", golden.SECTIONS)
def test_a_network_gives_the_recorded_outputs(format_1, story, section):
    net = story if section == "deep" else format_1
    recorded = {
        key: row for key, row in json.loads(golden.FILE.read_text()).items() if key.startswith(section)
    }
    found = {f"{section}: {key}": row for key, row in golden.SECTIONS[section](net).items()}
    assert found == {key: pytest.approx(row, abs=2e-4) for key, row in recorded.items()}
