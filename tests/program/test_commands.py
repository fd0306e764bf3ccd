"""The commands that need no terminal, and what every command says when it cannot work."""

import json
import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import walkup_server
from tests.support.drawn import tower
from tests.support.terminal import WALKUP, walkup
from walkup import __version__

REPORT = "seed outcome floor turns actions shots kills rescued killed_by digest"


def lines_of(result):
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def assert_plain_error(text, saying):
    assert saying in text
    assert "Traceback" not in text
    assert len(text.strip().splitlines()) <= 2


@pytest.mark.sweep
def test_fifty_bot_runs_end_with_none_stuck_and_some_won(home):
    reports = lines_of(walkup("bot", "--seed", "1..50", "--json"))
    assert [report["seed"] for report in reports] == [str(seed) for seed in range(1, 51)]
    assert {report["outcome"] for report in reports} == {"won", "died"}
    assert list(reports[0]) == [*REPORT.split(), "party", "revives", "freed"]
    assert not home.exists()


def test_killing_the_bots_leaves_no_worker_behind(home):
    command = [*WALKUP, "bot", "--style", "rush", "--seed", "1..400"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as bots:
        assert bots.stdout.readline().startswith(b"seed 1")
        bots.kill()
        # The pipe ends only once every worker has let go of it.
        assert b"400 runs" not in bots.communicate(timeout=30)[0]


def test_a_bot_plays_the_tutorial_which_is_in_no_history():
    (report,) = lines_of(walkup("bot", "--mode", "tutorial", "--seed", "1", "--json"))
    assert (report["seed"], report["outcome"]) == ("1", "won")


@pytest.mark.parametrize("seeds", ["1", "1..4"])
def test_a_seed_for_the_daily_tower_is_wrong_usage(seeds):
    done = walkup("bot", "--mode", "daily", "--seed", seeds)
    assert (done.returncode, "seed" in done.stderr) == (2, True)


def test_the_random_bot_breaks_nothing():
    reports = lines_of(walkup("bot", "--style", "random", "--seed", "1..20", "--json"))
    assert {report["outcome"] for report in reports} == {"died"}


def test_a_bot_plays_the_same_run_on_a_served_tower_as_in_process(serve):
    arguments = ("--seed", "any text", "--difficulty", "hard", "--json")
    assert lines_of(walkup("bot", serve().address, *arguments)) == lines_of(
        walkup("bot", *arguments)
    )


def test_map_prints_a_line_for_each_seed_and_floor():
    plans = lines_of(walkup("map", "--seed", "1..2", "--floor", "7..8", "--json"))
    assert [(plan["seed"], plan["floor"]) for plan in plans] == [
        ("1", 7),
        ("1", 8),
        ("2", 7),
        ("2", 8),
    ]
    for plan in plans:
        assert [len(row) for row in plan["rows"]] == [plan["width"]] * plan["height"]
        assert (plan["exit"] is None) == (plan["floor"] == 8)
        for x, y in [plan["start"], *plan["hostages"]]:
            assert plan["rows"][y][x] in plan["passable"]


def test_map_draws_a_floor_for_people():
    assert "@" in walkup("map", "--seed", "x", "--floor", "3").stdout


def test_map_tells_what_the_seed_deals_as_a_run_of_it_is_told():
    run, arguments = tower("x"), ("map", "--seed", "x", "--floor", "2")
    (plan,), text = lines_of(walkup(*arguments, "--json")), walkup(*arguments).stdout
    sign, words = run.view.place.signs[0], run.view.catalogue.words
    assert (plan["prize"], plan["hazard"]) == (sign.prize, sign.hazard) != ("", "")
    assert plan["lieutenants"] == [
        {"kind": one.kind, "floor": one.floor, "rule": one.rule}
        for one in run.view.climb.lieutenants
    ]
    named = [f"prize.{sign.prize}", f"tower_rule.{sign.hazard}", f"finale.{plan['finale']}"]
    for one in plan["lieutenants"]:
        named += [f"kind.{one['kind']}", f"tower_rule.{one['rule']}"]
    assert [one for one in named if words[f"{one}.name"] not in text] == []


def test_a_bot_plays_the_level_of_overtime_that_it_is_given():
    flags = ("bot", "--seed", "1", "--style", "rush", "--json", "--overtime")
    assert len({lines_of(walkup(*flags, level))[0]["digest"] for level in (0, 10)}) == 2


def test_help_and_version_import_nothing_heavy():
    probe = "import sys, walkup.cli; print({'aiohttp', 'blessed', 'msgspec'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "set()\n"
    assert walkup("--version").stdout == f"walkup {__version__}\n"


def test_a_local_game_imports_nothing_that_only_a_network_or_a_pack_author_needs():
    wanted = {"aiohttp", "jinja2", "argon2", "asyncssh", "walkup_server.content.checks"}
    probe = f"import sys, walkup.commands.play; print({wanted} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("arguments", "status", "saying"),
    [
        ("play --sede 1", 2, "--seed"),
        ("fly", 2, "No such command"),
        ("play --difficulty brutal", 2, "easy, normal, hard"),
        ("play --language xx", 2, "Choose from: en"),
        ("bot --style shy", 2, "loud"),
        ("bot --overtime 11", 2, "1 to 10"),
        ("bot --overtime 1 --mode daily", 2, "has no Overtime"),
        ("bot --seed 5..1", 2, "upward"),
        ("bot --pace nan", 2, "--pace"),
        ("map --seed 1 --floor 9", 2, "1 to 8"),
        ("map --seed 1 --floor top", 2, "not a floor"),
        ("map --seed 1 --floor 1 --pack moon", 2, "tower"),
        ("join ftp://nowhere", 2, "not a tower's address"),
        ("", 1, "needs a terminal"),
        ("play", 1, "needs a terminal"),
    ],
)
def test_bad_arguments_get_a_short_message(arguments, status, saying):
    result = walkup(*arguments.split())
    assert (result.returncode, result.stdout) == (status, "")
    assert_plain_error(result.stderr, saying)


def test_a_folder_that_cannot_be_written_is_named(terminal, tmp_path):
    (tmp_path / "file").touch()
    game = terminal("play", env={"WALKUP_HOME": str(tmp_path / "file" / "x")}, size=(300, 24))
    assert game.exit_status() == 1
    assert_plain_error(game.text, f"Cannot save in {tmp_path}")


def test_a_damaged_save_file_is_named_and_kept(terminal, home):
    (home / "local").mkdir(parents=True)
    (home / "local" / "walkup.db").write_bytes(b"garbage" * 100)
    game = terminal("play", size=(300, 24))
    assert game.exit_status() == 1
    assert_plain_error(game.text, "walkup.db is damaged")
    assert (home / "local" / "walkup.db").read_bytes() == b"garbage" * 100


@pytest.mark.parametrize("command", [["join", "--name", "Ada"], ["watch"], ["bot"]])
def test_an_unreachable_server_is_named(terminal, command):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        game = terminal(*command, f"127.0.0.1:{deaf.getsockname()[1]}", size=(300, 24))
        assert game.exit_status() == 1
    assert_plain_error(game.text, "connection refused")


def test_a_port_in_use_says_so(serve):
    result = walkup("serve", "--port", serve().port)
    assert result.returncode == 1
    assert_plain_error(result.stderr, "already in use")


def test_the_wheel_holds_the_whole_game(terminal, tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    monkeypatch.chdir(tmp_path / "site")
    probe = (
        "import walkup_server, walkup_client; print(walkup_server.__file__, walkup_client.__file__)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", probe], text=True).count(str(tmp_path)) == 2
    )
    terminal("play").until("Floor 1")


def test_check_counts_the_towers_content():
    counts = json.loads(walkup("check", "--json").stdout)
    least = {
        "enemies": 26,
        "items": 60,
        "guns": 9,
        "rooms": 72,
        "plans": 8,
        "perks": 18,
        "objectives": 7,
        "events": 10,
        "kits": 4,
    }
    assert [name for name, count in least.items() if counts[name] < count] == []


def test_check_calls_vaults_vaults():
    told = walkup("check", "undercroft").stdout
    assert (" vaults\n" in told, " rooms\n" in told) == (True, False)


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("zones.toml", "dog = 1", "cat = 1", "'cat'"),
        ("words/en.toml", "[kind.dog]", "[kind.cat]", "Under [kind.dog], add: name, about"),
        ("items.toml", "[item.pistol]", "[item.pistol", "items.toml"),
    ],
)
def test_check_names_the_fault_in_a_folder(tmp_path, file, old, new, said):
    folder = shutil.copytree(
        Path(walkup_server.__file__).parent / "content/packs/tower", tmp_path / "mine"
    )
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    result = walkup("check", folder)
    assert (result.returncode, said in result.stderr) == (1, True)
