"""The search is there to be read, so its guides must keep up with it."""

import re
from pathlib import Path

import pytest

from tictactoe import search

FOLDER = Path(search.__file__).parent
ALGORITHMS = (Path(__file__).parents[2] / "ALGORITHMS.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("module", ["normal", "misere"])
def test_each_cut_off_has_one_name_in_the_code_and_the_docs(module):
    section = ALGORITHMS.split(f"(`search/{module}.py`)\n")[1].split("\n#")[0]
    documented = set(re.findall(r"^\| ([A-Z][a-z ]+) \|", section, re.MULTILINE))
    source = (FOLDER / f"{module}.py").read_text(encoding="utf-8")
    assert set(re.findall(r"\S  # ([A-Z][a-z ]+)\.$", source, re.MULTILINE)) <= documented
    assert len(documented) >= 4
    assert [name for name in documented if not re.search(f"#.*{name}", source)] == []


def test_the_reading_order_names_every_module():
    modules = {path.stem for path in FOLDER.glob("[!_]*.py")}
    assert set(re.findall(r"`(\w+)`", search.__doc__)) == modules
