import re
from itertools import permutations
from pathlib import Path

import msgspec
import pytest

import walkup_server.view.narration
from walkup_server.content.loader import built_in
from walkup_server.game.enemies.intents import SHOUTED
from walkup_server.game.model.facts import Deed, News
from walkup_shared.language.templates import Words

PACK = built_in()
say = Words(PACK.words["en"])


def test_everything_has_its_words():
    wanted = [f"note.{news}" for news in News] + [f"note.they_{name}" for name in SHOUTED]
    wanted += [f"kind.{one.becomes}.entrance" for one in PACK.enemy.values() if one.becomes]
    wanted += [f"note.flavour.room.{name}.1" for name in PACK.room]
    assert [word for word in wanted if word not in say] == []


def test_no_item_is_another_with_bigger_numbers():
    """Items that do the same kinds of thing must each be the better in some respect."""

    def figures(item):
        plain = msgspec.to_builtins(item)
        parts = {
            f"{key}.{name}": value
            for key, part in plain.items()
            if isinstance(part, dict)
            for name, value in part.items()
        }
        rest = {key: value for key, value in plain.items() if not isinstance(value, dict)}
        return {
            key: value
            for key, value in (parts | rest).items()
            if key not in ("glyph", "plain", "colour", "rounds")
        }

    lower_is_better = ("falloff", "noise", "time", "weight")
    for (name, one), (other_name, other) in permutations(
        [(name, figures(item)) for name, item in PACK.item.items()], 2
    ):
        numbers = [key for key, value in one.items() if isinstance(value, int)]
        if one.keys() == other.keys() and all(
            one[key] == other[key] for key in one.keys() - numbers
        ):
            gains = [
                (one[key] - other[key]) * (-1 if key.endswith(lower_is_better) else 1)
                for key in numbers
            ]
            assert min(gains, default=0) < 0, f"{name} is a better {other_name}"


def test_no_two_enemies_have_the_same_tactics_traits_and_gear():
    tricks = [(one.tactics, one.traits, one.wears, one.carries) for one in PACK.enemy.values()]
    assert len(set(tricks)) == len(tricks)


def test_every_note_that_the_view_can_send_has_its_words():
    source = Path(walkup_server.view.narration.__file__).read_text()
    names = re.findall(r'\bnote\("(\w+)"', source)
    assert len(names) > 10
    names += list(Deed)
    assert [n for n in names if f"note.you_{n}" not in say and f"note.they_{n}" not in say] == []


@pytest.mark.parametrize(
    "table",
    ["terrain", "item", "enemy", "hostage", "remains", "layer", "device", "container", "guise"],
)
def test_everything_can_be_drawn_in_ascii(table):
    assert all((one.plain or one.glyph).isascii() for one in getattr(PACK, table).values())


def test_no_ascii_glyph_is_both_passable_and_not():
    glyphs = {True: set(), False: set()}
    for tile in PACK.terrain.values():
        glyphs[tile.walkable or bool(tile.opens_to)].add(tile.plain or tile.glyph)
    assert not glyphs[True] & glyphs[False]
