"""Entries that no run can meet."""

import pytest

from tests.support.packs import warned

WORDS = "".join(f'{one}.novel = {{ name = "x", about = "X." }}\n' for one in ("kind", "vault"))
LOOK = 'glyph = "J", colour = "#ffd040"'
ENEMY = f'enemy.novel = {{ {LOOK}, health = 3, tactics = ["strike"], threat = 200 }}\n'
ITEM = f"item.novel = {{ {LOOK} }}\n"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (ENEMY, "`enemy.novel` can never appear"),
        (ENEMY + "zone.basement.enemies.novel = 1", "`enemy.novel` can never appear"),
        (ITEM, "`item.novel` can never appear"),
        (ITEM + "zone.basement.supplies.novel = 1", "`item.novel` can never appear"),
        (ITEM + 'vault_legend."¶".item = "novel"', "`item.novel` can never appear"),
        ('vault.novel.drawing = "x"', "`vault.novel` can never appear"),
        (f'vault.novel = {{ district = "atrium", drawing = "{"x" * 20}" }}', "is too large"),
        ('room.novel.floor = "marble"', "`room.novel` can never appear"),
        ("room.garden.smallest = [40, 20]", "`room.garden` is too large"),
    ],
)
def test_it_loads_with_a_warning(tmp_path, text, told):
    assert told in warned(tmp_path, text, WORDS)


@pytest.mark.parametrize(
    "text",
    [
        ITEM + "enemy.dog.drops.novel = 5",
        ITEM + "zone.atrium.supplies.novel = 1",
        ENEMY + "zone.atrium.squad.novel = 1",
        'vault.novel = { district = "atrium", drawing = "x" }',
        "mode.full = false",
    ],
)
def test_whatever_leads_to_it_is_enough_and_what_is_inherited_may_go_unused(tmp_path, text):
    assert warned(tmp_path, text, WORDS) == ""
