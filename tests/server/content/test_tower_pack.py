import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import walkup_server.view.narration
from walkup_server.content.loader import built_in
from walkup_server.content.references import faults
from walkup_server.game.facts import Deed, News
from walkup_server.game.tactics.choice import SHOUTED
from walkup_shared.words import Words

PACK = built_in()
say = Words(PACK.words["en"])


def test_the_tower_has_a_cast_and_an_armoury():
    assert len(PACK.enemy) >= 7
    assert len(PACK.item) >= 12


def test_everything_has_its_words():
    kinds = [*PACK.player, *PACK.enemy, *PACK.hostage, *PACK.item, *PACK.remains]
    kinds += [*PACK.device, *PACK.container, *PACK.guise]
    wanted = [f"kind.{kind}.{word}" for kind in kinds for word in ("name", "a", "the", "about")]
    wanted += [f"terrain.{name}.name" for name in PACK.terrain]
    wanted += [f"zone.{name}.{word}" for name in PACK.zone for word in ("name", "arrival")]
    wanted += [f"slot.{name}.name" for name in PACK.rules.slots]
    wanted += [
        f"effect.{name}.{word}" for name in PACK.effect for word in ("name", "state", "about")
    ]
    wanted += [f"kind.{name}.a" for name, effect in PACK.effect.items() if effect.harm]
    wanted += [f"layer.{name}.{word}" for name in PACK.layer for word in ("name", "about")]
    wanted += [f"kind.{name}.burst" for name in PACK.device]
    wanted += [f"terrain.{name}.switch" for name, one in PACK.terrain.items() if one.switches_to]
    wanted += [f"note.{news}" for news in News] + [f"note.they_{name}" for name in SHOUTED]
    assert [word for word in wanted if word not in say] == []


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


def test_a_name_that_refers_to_nothing_is_a_fault():
    dog = replace(PACK.enemy["dog"], drops={"bone": 10})
    broken = replace(PACK, enemy=PACK.enemy | {"dog": dog})
    assert list(faults(broken)) == ["dog names 'bone', which is not defined"]
