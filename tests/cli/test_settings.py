import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.in_process import call
from tests.support.program import run
from tictactoe import Rules
from tictactoe.cli.agent_arguments import registry_for
from tictactoe.cli.parser import parse_arguments
from tictactoe.cli.settings import Settings
from tictactoe.storage import StorageError


@pytest.fixture
def configured(home):
    def settings(config, command="play"):
        home.mkdir(exist_ok=True)
        (home / "config.toml").write_bytes(config if isinstance(config, bytes) else config.encode())
        return Settings(parse_arguments(command.split()))

    return settings


@pytest.mark.parametrize(
    ("config", "flags", "rules"),
    [
        ("", "", Rules()),
        ("size = 5\nk = 5\nmisere = true", "", Rules(5, 5, True)),
        ("size = 5\nk = 5\nmisere = true", "--k 3 --no-misere", Rules(5, 3)),
        ("size = 5\nk = 5", "--size 4", Rules(4, 4)),
        ("size = 5\nk = 3", "--size 4", Rules(4, 3)),
        ("misere = false\nearly_draw = true", "--misere", Rules(misere=True)),
    ],
)
def test_flags_beat_config_beats_defaults(configured, config, flags, rules):
    assert configured(config, f"solve {flags}").rules() == rules


def test_the_early_draw_is_for_play_and_watch(configured):
    cases = [
        ("", "play"),
        ("early_draw = false", "play"),
        ("early_draw = false", "play --early-draw"),
    ]
    assert [configured(*case).rules(interactive=True).early_draw for case in cases] == [
        True,
        False,
        True,
    ]


def test_the_minimax_table_applies_only_to_a_bare_minimax(configured):
    config = "[minimax]\ndepth = 4\n[mcts]\nsimulations = 9"
    resolved = map(
        registry_for(configured(config)).resolve, ["minimax", "impossible", "minimax:hard", "mcts"]
    )
    assert list(resolved) == [
        "minimax:depth=4",
        "minimax:hard",
        "minimax:hard",
        "mcts:simulations=9",
    ]
    assert (
        registry_for(configured(config, "play --difficulty easy")).resolve("minimax")
        == "minimax:easy"
    )


def test_configured_agents_fill_a_missing_side_and_are_the_defaults(configured):
    configured('o = "heuristic"\nrenderer = "minimal"')
    assert "You (X) v heuristic (O)" in call("play --x human").stdout
    assert "You (X) v heuristic (O)" in call("play", "\n" * 5).stdout
    assert "\n...|...|...\n" in call("play --x human").stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_config_as_editors_save_it(configured, encoding):
    text = 'Size = 4.0\r\nMISERE = true\r\nrenderer = "Big"\r\n[Minimax]\r\nDifficulty = "EASY"'
    expected = {"size": 4, "misere": True, "renderer": "big", "minimax.difficulty": "easy"}
    assert configured(text.encode(encoding)).config == expected


def test_an_unknown_key_warns_and_suggests(configured, capsys):
    assert configured('colours = "classic"\ndepth = 2\n[mcts]\nsize = 4').config == {}
    warnings = capsys.readouterr().err
    assert all(
        advice in warnings for advice in ("mean 'colors'", "under [minimax]", "above [mcts]")
    )


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("size = 12", "size must be a whole number from 3 to 9, not 12"),
        ("size = true", "size must be a whole number"),
        ("size = 3\nk = 4", "k must be from 3 to the size"),
        ('renderer = "bgi"', "renderer must be one of auto, classic, big, minimal, coordinate"),
        ('o = "minmax"', "o must name an agent"),
        ("minimax = 3", "minimax must be a set of keys"),
        ("[mcts]\nsimulations = nan", "mcts.simulations must be"),
        ("size = ", "not valid TOML"),
        ("size = 4\nmisere = True", "not valid TOML: Invalid value (at line 2, column 10)"),
        ("size = " + "9" * 5000, "not valid TOML"),
        ("size = " + "[" * 5000, "not valid TOML"),
        ("#" * 1_000_001, "over 1 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_value_names_the_file_the_key_and_what_is_allowed(configured, config, message):
    with pytest.raises(StorageError, match=r"config\.toml") as error:
        configured(config)
    assert message in str(error.value)


def test_a_windows_path_goes_in_single_quotes(configured):
    assert configured(r"o = 'C:\Users\bot.py'").config == {"o": r"C:\Users\bot.py"}


KEYS = st.sampled_from(
    ["size", "k", "misere", "colors", "x", "minimax", "minimax.depth", "mcts.x.y"]
)
VALUES = st.sampled_from(
    ["1", "4", "true", '"a"', "1.5", "[]", "{}", "2026-01-01", "0x" + "f" * 5000]
)


@given(
    st.binary(max_size=40)
    | st.lists(st.tuples(KEYS, VALUES).map(" = ".join), max_size=3).map("\n".join)
)
def test_any_config_loads_or_is_refused(configured, config):
    try:
        assert configured(config).rules().size >= 3
    except StorageError as error:
        assert "config.toml" in str(error)


@pytest.mark.parametrize(
    ("command", "status"), [("--help", 0), ("solve --help --no-color", 0), ("--plain --sise 4", 2)]
)
def test_help_and_errors_are_never_coloured(command, status):
    done = run(command, env={"FORCE_COLOR": "1", "PYTHON_COLORS": "1"}, status=status)
    assert "tictactoe" in done.stdout + done.stderr
    assert "\x1b" not in done.stdout + done.stderr


def test_reading_the_config_does_not_load_storage(configured):
    configured('size = 4\no = "casual"')
    done = run("solve --json", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "tictactoe.cli.config" in done.stderr
    assert "tictactoe.storage" not in done.stderr
