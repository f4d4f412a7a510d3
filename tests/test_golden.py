"""Holds every preset, scheme, metric, composition and relation to its recorded outputs."""

import json

import pytest

import golden


@pytest.mark.parametrize("section", golden.SECTIONS)
def test_a_network_gives_the_recorded_outputs(request, section):
    net = request.getfixturevalue(golden.NETWORKS.get(section, "format_1"))
    tolerance = (
        0.02 if section.startswith("with") else 2e-4
    )  # A quantised encoder's output varies by processor.
    recorded = {
        key: row for key, row in json.loads(golden.FILE.read_text()).items() if key.startswith(section)
    }
    found = {f"{section}: {key}": row for key, row in golden.SECTIONS[section](net).items()}
    assert found == {key: pytest.approx(row, abs=tolerance) for key, row in recorded.items()}
