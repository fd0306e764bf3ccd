"""The manual says what the program does."""

import re
import shlex
import tomllib
from inspect import Signature, signature
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import asdict

from tests.support import drawn
from walkup.cli.root import walkup as commands
from walkup.files.settings import SettingsFile
from walkup.stepping import Game
from walkup_client.ui.input.keys import DEFAULT_BINDINGS
from walkup_client.ui.state.preferences import Preferences
from walkup_client.words import load_words
from walkup_server.host.config.reader import keys, read_config
from walkup_server.host.web.admin import Verb
from walkup_server.store.schema import FORMAT

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text()


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_table_of_keys_is_the_bindings():
    words, expected = load_words(), set()
    for intent, (key, *_) in DEFAULT_BINDINGS.items():
        if meaning := words.get(f"intent.{intent}"):
            expected.add((words.get(f"key.{key}", key), meaning))
    section = page("docs/playing.md").split("## Keys")[1].split("\n## ")[0]
    assert set(re.findall(r"^\| `(.+?)` \| (.+) \|$", section, re.MULTILINE)) == expected


@pytest.mark.parametrize("name", sorted(set(commands.commands) - {"help"}))
def test_the_table_of_commands_has_every_flag(name):
    usage = re.search(rf"^\| `walkup {name} (.*?)` \|", page("docs/commands.md"), re.MULTILINE)[1]
    flags = {one for option in commands.commands[name].params for one in option.opts if "--" in one}
    assert set(re.findall(r"--[\w-]+", usage)) == flags


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    links = re.findall(r"\]\((?!http)([^)#]+)", path.read_text())
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_the_readmes_commands_work(terminal):
    shown = re.findall(r"^walkup (.*?) +#", page("README.md"), re.MULTILINE)
    play, serve, join, watch, *rest = map(shlex.split, shown)
    terminal(*play).until("Floor 1")
    port = re.search(r":(\d+)\n", terminal(*serve, "--port", 0).until("Watch").text)[1]
    terminal(join[0], f"{join[1]}:{port}").until("name").send("Ada\r").until("New run")
    terminal(watch[0], f"{watch[1]}:{port}").until("Live runs")
    # One of them is four whole runs by a bot.
    assert [terminal(*arguments).exit_status(180) for arguments in rest] == [0] * len(rest)


def test_the_table_of_settings_is_the_config():
    rows = re.findall(r"^\| `([\w.]+)` \| `(.+?)` \|", page("docs/hosting.md"), re.MULTILINE)
    defaults = {
        key: list(value) if type(value) is tuple else value for key, value in keys().items()
    }
    assert {key: tomllib.loads(f"v = {value}")["v"] for key, value in rows} == defaults


def test_the_manuals_config_is_valid(tmp_path):
    (path := tmp_path / "walkup.toml").write_text(block("docs/hosting.md", "toml"))
    assert read_config(path).web.hosts == ("tower.example",)


def test_the_manual_gives_the_save_format():
    assert re.findall(r"`walkup.db` has format (\d+)", page("docs/hosting.md")) == [str(FORMAT)]


def test_every_admin_order_is_in_the_manual():
    orders = set(commands.commands["admin"].commands)
    assert orders == set(get_args(Verb))
    assert orders <= set(re.findall(r"`([a-z-]+)[ `]", page("docs/hosting.md")))


def test_the_stepping_example_plays_a_run():
    exec(block("docs/bots.md", "python"), names := {})
    assert names["game"].view.summary and names["game"].view.place.floor > 1


def test_the_signature_of_game_is_the_real_one():
    shown = re.search(r"^\| `Game(\(.*\))` \|", page("docs/bots.md"), re.MULTILINE)[1]
    bare = [one.replace(annotation=one.empty) for one in signature(Game).parameters.values()]
    assert shown == str(Signature(bare)).replace("'", '"')


def test_the_example_test_passes():
    names = dict(vars(drawn))
    exec(block("CONTRIBUTING.md", "python"), names)
    (example,) = (value for name, value in names.items() if name.startswith("test_"))
    example()


def test_the_table_of_preferences_is_the_settings_file(home):
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \| ", page("docs/screens.md"), re.MULTILINE)
    assert {key: tomllib.loads(f"v = {value}")["v"] for key, value in rows} == asdict(Preferences())
    home.mkdir()
    (home / "settings.toml").write_text(block("docs/screens.md", "toml"))
    assert (SettingsFile().trouble, SettingsFile().preferences.preset) == ("", "wasd")


def test_every_module_that_the_architecture_names_is_there():
    text = (ROOT / "docs/architecture.md").read_text()
    sources = [
        str(path) for top in ("server", "client", "shared") for path in (ROOT / top).rglob("*")
    ]
    names = set(re.findall(r"`([a-z_]+(?:\.[a-z_]+)+)`", text)) - {"game.turns.apply"}
    assert len(names) > 15
    ends = {
        name: ("/" + name.replace(".", "/"), "/" + name.replace(".", "/") + ".py") for name in names
    }
    assert [name for name in names if not any(one.endswith(ends[name]) for one in sources)] == []
