"""A program written against a release keeps working: every name is there, and takes the same calls.

`python -m tests.test_public_names` prints the list, to be stored when a release is made.
"""

import importlib
import inspect
import json
from pathlib import Path

import pytest

PACKAGES = ["", ".engine", ".agents", ".arena", ".coach", ".rendering", ".search", ".storage"]
ROOT = Path(__file__).parents[1]
RELEASED = sorted((ROOT / "tests" / "data").glob("release-*/public-names.json"))
# Programs are given these values, and never build them.
RESULTS = {"Analysis", "Label", "Solution"}


def parameters(function):
    """Each parameter, as `name`, `name=` if it has a default, or `*name=` if it is keyword-only."""
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(function).parameters.values()
    ]


def public_names(manual):
    """Every exported name. Those in the manual also list their parameters and their members."""
    found = {}
    for package in PACKAGES:
        module = importlib.import_module(f"tictactoe{package}")
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            found[name] = None
            if f"`{short}" not in manual or package == ".engine":
                continue
            if inspect.isroutine(value) or (
                inspect.isfunction(getattr(value, "__init__", None))
                and not hasattr(value, "__members__")
                and short not in RESULTS
            ):
                found[name] = parameters(value)
            if inspect.isclass(value):
                found |= members(name, value)
    return found


def members(name, cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("tictactoe")]
    names = {key for base in own for key in [*vars(base), *getattr(base, "__annotations__", ())]}
    values = {key: getattr(cls, key, None) for key in sorted(names) if not key.startswith("_")}
    return {
        f"{name}.{key}": parameters(value) if inspect.isroutine(value) and callable(value) else None
        for key, value in values.items()
    }


def takes_every_call_of(old, new):
    positional = [each for each in old if not each.startswith("*")]
    in_place = all(now in (was, f"{was}=") for was, now in zip(positional, new, strict=False))
    names = {each.strip("*=") for each in new}
    return (
        in_place
        and all(each.strip("*=") in names for each in old)
        and all(each.endswith("=") or each in old for each in new)
    )


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.parent.name)
def test_every_released_name_and_call_still_works(release):
    released = json.loads(release.read_text(encoding="utf-8"))
    now = public_names("".join(f"`{name.rpartition('.')[2]} " for name in released))
    assert [name for name in released if name not in now] == []
    changed = {
        name: (old, now[name])
        for name, old in released.items()
        if old is not None and not takes_every_call_of(old, now[name])
    }
    assert changed == {}


@pytest.mark.parametrize(
    ("new", "works"),
    [
        (["a", "b=", "c=", "*d="], True),
        (["a=", "b=", "d="], True),
        (["a", "b", "*d="], False),
        (["b=", "a=", "*d="], False),
        (["a", "b=", "*d=", "*e"], False),
        (["a", "*b=", "*d="], False),
        (["a", "b="], False),
    ],
)
def test_which_changes_break_a_call(new, works):
    assert takes_every_call_of(["a", "b=", "*d="], new) is works


if __name__ == "__main__":
    listed = public_names((ROOT / "docs" / "api.md").read_text(encoding="utf-8"))
    lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in listed.items())
    print("{\n" + ",\n".join(lines) + "\n}")
