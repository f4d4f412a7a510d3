"""What `ndsm` exports, and that all of it is documented."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import ndsm
from ndsm.activation.schemes import SCHEMES
from ndsm.core.measures import association, weighting
from ndsm.similarity.baselines import distributions, taxonomy
from ndsm.similarity.composition.functions import COMPOSITIONS
from ndsm.similarity.metrics import METRICS
from samples import run

FAMILIES = [
    SCHEMES,
    METRICS,
    COMPOSITIONS,
    distributions.DISTANCES,
    taxonomy.PLAIN,
    taxonomy.WITH_COUNTS,
    association.MEASURES,
    weighting.WEIGHTINGS,
]


def has_example(thing):
    return ">>>" in (inspect.getdoc(thing) or "")


def functions_in(entry):
    """A family's entry is a function, or a record that holds one."""
    if callable(entry) and hasattr(entry, "__name__"):
        return [entry]
    return list(filter(inspect.isfunction, entry if isinstance(entry, tuple) else vars(entry).values()))


def test_every_public_function_and_method_has_an_example():
    public = inspect.getmembers(ndsm, inspect.isfunction) + inspect.getmembers(
        ndsm.Network, inspect.isfunction
    )
    assert len(public) > 25
    assert [name for name, function in public if name[0] != "_" and not has_example(function)] == []


def test_every_exported_type_has_a_docstring_of_its_own():
    types = inspect.getmembers(ndsm, inspect.isclass)
    assert [name for name, kind in types if not kind.__doc__ or kind.__doc__.startswith(f"{name}(")] == []


def test_every_measure_has_an_example_and_is_in_the_reference():
    reference = (Path(__file__).parents[1] / "docs/measures.rst").read_text(encoding="utf-8").split()
    lacking = [
        name
        for family in FAMILIES
        for name, entry in family.items()
        if not any(has_example(own) and own.__module__ in reference for own in functions_in(entry))
    ]
    assert lacking == []


def test_a_type_checker_sees_what_is_exported():
    stub = ast.parse(Path(ndsm.__file__).with_suffix(".pyi").read_text(encoding="utf-8"))
    assert {node.asname for node in ast.walk(stub) if isinstance(node, ast.alias)} == set(ndsm.__all__)
    assert all(getattr(ndsm, name) for name in ndsm.__all__)


def test_importing_ndsm_loads_no_heavy_library():
    code = "import ndsm, sys; print(ndsm.__version__, *{'numpy', 'neo4j', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == run("--version").out
