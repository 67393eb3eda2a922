import ast
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import tictactoe

SOURCE = Path(tictactoe.__file__).parent
FOUNDATION = {"ansi", "errors", "fields", "plaintext", "user_files"}
BETWEEN = {"storage", "arena", "coach", "search"}
MAY_IMPORT = {
    "engine": set(),
    "search": {"engine"},
    "bots": {"search", "engine"},
    "agents": {"bots", "search", "engine"},
    "arena": {"agents", "bots", "search", "engine"},
    "coach": {"agents", "search", "engine"},
    "storage": {"engine"},
    "rendering": {"engine", "search"},
    "reports": {"engine", "agents", "rendering"} | BETWEEN,
    "terminal": set(),
    "session": {"engine", "agents", "rendering", "reports", "terminal", "bots"} | BETWEEN,
    "cli": {"engine", "agents", "rendering", "reports", "terminal", "session", "__version__"}
    | BETWEEN
    | {"bots"},
    **{name: set() for name in FOUNDATION},
}


def imports_of(path):
    """Every (module, name) that a file imports, even for type checking or inside a function."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)


def imports(layer):
    for path in [*SOURCE.glob(f"{layer}.py"), *SOURCE.glob(f"{layer}/**/*.py")]:
        yield from imports_of(path)


@pytest.mark.parametrize("layer", sorted(MAY_IMPORT))
def test_imports_go_one_way_and_stay_in_the_standard_library(layer):
    found = list(imports(layer))
    assert found
    for module, name in found:
        package, *inner = [*module.split("."), name]
        if package == "tictactoe":
            assert inner[0] in MAY_IMPORT[layer] | FOUNDATION | {layer}, f"{layer} imports {module}"
        else:
            assert package in sys.stdlib_module_names | {"annotationlib"}  # That is new in 3.14.


@pytest.mark.parametrize("layer", ["rendering", "reports"])
def test_output_takes_only_types_from_the_layers_between(layer):
    taken = [name for module, name in imports(layer) if BETWEEN & set(module.split(".")[1:2])]
    assert taken
    assert all(name[0].isupper() for name in taken)


def test_the_engine_has_no_clock_randomness_or_io():
    modules = {module for module, _ in imports("engine")}
    assert not modules & {"time", "datetime", "random", "os", "sys", "io", "pathlib"}


def test_no_files_import_one_another_in_a_circle():
    files = {
        ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in SOURCE.rglob("*.py")
    }
    graph = {
        importer: {
            f"{module}.{name}" if f"{module}.{name}" in files else module
            for module, name in imports_of(path)
        }
        for importer, path in files.items()
    }
    assert len(list(TopologicalSorter(graph).static_order())) > len(files)  # A circle raises.
