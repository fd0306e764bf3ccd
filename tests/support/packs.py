"""A small pack, and ways to write it to a folder with changes."""

import json

import pytest

from walkup_server.content.reader import load, warnings
from walkup_shared.errors import UserError

HEAD = '[pack]\nextends = "tower"\n'
RAT = """
[enemy.rat]
glyph = "r"
colour = "#aabbcc"
health = 4
stats = { speed = 12, aim = -5 }
wears = ["pocket_pistol"]
[zone.atrium.enemies]
rat = 2
dog = false
[vault.nest]
district = "atrium"
map = "maps/nest.txt"
"""
WORDS = '[kind.rat]\nname = "rat"\nabout = "Small."\n'
WORDS += '[vault]\nnest = { name = "Nest", about = "Ugh." }\n'
FILES = {"pack.toml": HEAD, "rat.toml": RAT, "words/en.toml": WORDS, "maps/nest.txt": "x.x\n.!.\n"}
_LOBBY = """
[zone.lobby.plan]
drawing = '''
DRAWING
'''
legend.L = { enemy = "lookout", facing = "n", routine = "stand" }
"""


def written(folder, files, save=str.encode):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(save(text))
    return folder


def plain_lobby(folder, *, guarded=False):
    """The tower with one small room for a lobby. Its guard is four tiles north, and looks away."""
    lookout = "L" if guarded else "."
    drawing = f"#######\n#.....#\n#..{lookout}..#\n" + "#.....#\n" * 3 + "#..@..#\n#>...}#\n#######"
    return written(folder, {"pack.toml": HEAD + _LOBBY.replace("DRAWING", drawing)})


def serving(pack):
    """A tower's setting that makes this its only game."""
    return f"packs = [{json.dumps(str(pack))}]\n"


def faults(folder, **changes):
    with pytest.raises(UserError) as caught:
        load(written(folder, FILES | {f"{name}.toml": text for name, text in changes.items()}))
    return str(caught.value)


def warned(folder, text, words=""):
    """The warnings about a pack that extends the tower with some tables."""
    written(folder, {"pack.toml": text + "\n" + HEAD, "words/en.toml": words})
    return "\n".join(warnings(folder, load(folder)))
