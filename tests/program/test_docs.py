"""The manual says what the program does."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support import drawn
from walkup.cli import walkup as commands
from walkup_client.ui.keys import DEFAULT_BINDINGS
from walkup_client.words import load_words

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text()


def test_the_table_of_keys_is_the_bindings():
    words, expected = load_words(), set()
    for intent, (key, *_) in DEFAULT_BINDINGS.items():
        if meaning := words.get(f"intent.{intent}"):
            expected.add((words.get(f"key.{key}", key), meaning))
    section = page("docs/playing.md").split("## Keys")[1].split("\n## ")[0]
    assert set(re.findall(r"^\| `(.+?)` \| (.+) \|$", section, re.MULTILINE)) == expected


@pytest.mark.parametrize("name", commands.commands)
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
    terminal(watch[0], f"{watch[1]}:{port}").until("Nobody is playing")
    assert [terminal(*arguments).exit_status() for arguments in rest] == [0] * len(rest)


def test_the_example_test_passes():
    names = dict(vars(drawn))
    exec(re.search(r"```python\n(.*?)```", page("CONTRIBUTING.md"), re.DOTALL)[1], names)
    (example,) = (value for name, value in names.items() if name.startswith("test_"))
    example()
