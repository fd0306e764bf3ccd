"""Some state may be assigned in one module only, so that no change skips what goes with it."""

import ast
from functools import cache
from pathlib import Path

import pytest

import walkup_server

SERVER = Path(walkup_server.__file__).parent


@cache
def assigned(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    return [node for node in attributes if isinstance(node.ctx, ast.Store)]


def modules(*packages):
    return [path for package in packages for path in sorted((SERVER / package).rglob("*.py"))]


@pytest.mark.parametrize(
    ("field", "owner"),
    [
        ("at", "game/motion.py"),
        ("state", "game/model/enemy_states.py"),
        ("glimpsed", "game/model/enemy_states.py"),
        ("mind", "game/model/spawn.py"),
        ("control", "game/players/seating.py"),
    ],
)
def test_only_its_owner_assigns_a_field(field, owner):
    writers = [
        path.relative_to(SERVER).as_posix()
        for path in modules("game", "view")
        if any(node.attr == field for node in assigned(path))
    ]
    assert writers == [owner]


def test_the_view_assigns_only_to_itself_and_to_its_streams():
    targets = {ast.unparse(node.value) for path in modules("view") for node in assigned(path)}
    assert {one for one in targets if not one.startswith("self.streams[")} == {"self", "stream"}
