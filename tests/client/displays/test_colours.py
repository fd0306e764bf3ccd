from math import dist

import pytest

from walkup_client.displays.cells import palette
from walkup_client.displays.cells.palette import (
    BLUE,
    DANGER,
    GOLD,
    GOOD,
    NIGHT,
    PANEL,
    channels,
    parse,
)
from walkup_client.displays.colours import contrast, recoloured
from walkup_server.content.loader import built_in

# What a dichromat sees, in linear RGB: Machado, Oliveira and Fernandes (2009), at full severity.
DEUTAN = ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969))
TRITAN = ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304))


def apart(matrix, name, *colours):
    seen = []
    for colour in colours:
        light = [(value / 255) ** 2.2 for value in channels(recoloured(name, colour, NIGHT)[0])]
        rows = (sum(a * b for a, b in zip(row, light, strict=True)) for row in matrix)
        seen.append([min(1, max(0, one)) ** (1 / 2.2) for one in rows])
    return dist(*seen)


def test_good_and_danger_are_further_apart_for_a_deuteranope():
    assert apart(DEUTAN, "red_green", GOOD, DANGER) > 1.5 * apart(DEUTAN, "dark", GOOD, DANGER)


def test_gold_and_plain_text_are_further_apart_for_a_tritanope():
    pair = GOLD, palette.TEXT
    assert apart(TRITAN, "blue_yellow", *pair) > 1.3 * apart(TRITAN, "dark", *pair)


@pytest.mark.parametrize("name", ["light", "red_green", "blue_yellow"])
def test_no_palette_makes_an_enemy_an_item_or_any_text_hard_to_read(name):
    pack = built_in()
    inks = [parse(one.colour) for one in (*pack.enemy.values(), *pack.item.values())]
    for ink in [*inks, *palette.TONES.values(), palette.FAINT, palette.TEXT, GOLD, BLUE]:
        for paper in (NIGHT, PANEL):
            assert contrast(*recoloured(name, ink, paper)) >= min(3, contrast(ink, paper))
    assert (recoloured(name, GOLD, NIGHT)[1] > 0xE00000) == (name == "light")
