"""What a picture of the map tells: tiles, light, classes of terrain, figures and cones."""

import pytest
from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy, tile
from walkup_client.displays.cells.canvas import UNDERLINED
from walkup_client.displays.cells.hud.figures import state_colour
from walkup_client.displays.cells.palette import PLAYER, channels
from walkup_client.displays.colours import contrast
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.state.preferences import Preferences
from walkup_client.ui.state.terrain_classes import class_of, look_of_terrain
from walkup_server.content.loader import built_in
from walkup_server.view.catalogue import describe
from walkup_shared.geometry.grid import cell

ROOMY = 120, 36


def at(ui, x, y):
    """The glyphs of a tile."""
    canvas = ui.draw()
    area, (left, top), width = canvas.targets.map, canvas.targets.corner, canvas.targets.tile_width
    column = area.x + (x - left) * width
    return canvas.rows[area.y + y - top][column : column + width]


def text_at(ui, x, y):
    return "".join(glyph[0] for glyph in at(ui, x, y))


def paper(ui, x, y):
    return at(ui, x, y)[0][2]


def brightness(ui, x, y):
    return sum(channels(paper(ui, x, y)))


@pytest.mark.parametrize(
    ("size", "tiles", "width"),
    [
        ((80, 24), "auto", 1),
        ((99, 40), "auto", 1),
        ((100, 24), "auto", 2),
        ((80, 24), "square", 2),
        ((44, 30), "square", 2),
        ((200, 55), "narrow", 1),
    ],
)
async def test_tiles_are_square_where_there_is_room_and_a_click_finds_its_tile(
    desk, size, tiles, width
):
    ui = await desk(drawn_pack("@....\n....."), size=size)
    ui.app.context.prefer(Preferences(tiles=tiles))
    assert len(at(ui, 1, 1)) == width
    await ui.click("@", dx=4 * width - 1, dy=1)
    assert ui.view.at == (4, 2)


async def test_light_falls_off_over_square_tiles_and_not_over_narrow_ones(desk):
    ui = await desk(drawn_pack("@........"), size=ROOMY)
    assert brightness(ui, 2, 1) > brightness(ui, 6, 1) > brightness(ui, 9, 1)
    ui.size = 80, 24
    assert brightness(ui, 2, 1) == brightness(ui, 9, 1)


async def test_a_lamp_and_a_fire_light_the_tiles_beside_them(desk):
    ui = await desk(drawn_pack("......@......\nL............", L=tile("lamp")), size=ROOMY)
    plain = brightness(ui, 12, 1)
    assert brightness(ui, 2, 1) > plain
    ui.view.layers = {"fire": 1 << cell(13, 2)}
    red, _, blue = channels(paper(ui, 12, 1))
    assert brightness(ui, 12, 1) > plain and red > blue


async def test_what_is_remembered_is_cold_and_dim(desk):
    ui = await desk(drawn_pack("@" + "." * 24), size=ROOMY)
    lit = brightness(ui, 2, 1)
    await ui.press("L")
    red, _, blue = channels(paper(ui, 2, 1))
    assert blue > 2 * red and brightness(ui, 2, 1) < lit / 2


async def test_a_zone_s_light_tints_its_floor_and_one_without_gets_a_warm_one(desk):
    pack, papers = drawn_pack("@.."), []
    for light in ("", "#00ff00"):
        zones = {name: replace(one, light=light) for name, one in pack.zone.items()}
        papers.append(channels(paper(await desk(replace(pack, zone=zones)), 2, 1)))
    assert papers[0][0] > papers[1][0] and papers[1][1] == max(papers[1])


def test_every_zone_of_the_tower_has_a_light_of_its_own():
    lights = describe(built_in()).lights
    assert lights.keys() == built_in().zone.keys() and len(set(lights.values())) == len(lights)


@pytest.mark.parametrize("pack", ["tower", "undercroft", "outbreak"])
def test_the_shape_of_a_tile_tells_its_class_in_every_game(pack):
    shapes = {}
    for one in describe(built_in(pack)).terrain[1:]:
        shapes.setdefault(class_of(one), set()).add(look_of_terrain(one).glyph)
    assert (shapes["cover"], shapes["tall"]) == ({"▄"}, {"█"})
    assert not {"▄", "█"} & (shapes["usable"] | shapes["ground"])


@pytest.mark.parametrize("size", [(80, 24), ROOMY])
async def test_a_wall_is_solid_and_stands_out_from_the_floor(desk, size):
    ui = await desk(drawn_pack("@..."), size=size)
    assert contrast(paper(ui, 2, 0), paper(ui, 2, 1)) > 2.5
    assert paper(ui, 1, 1) == PLAYER


async def test_an_enemy_s_state_and_facing_are_on_its_own_tile(desk):
    pack = drawn_pack(".......\n@....g.\n.......", g=enemy("bruiser", "e"))
    ui = await desk(pack, size=ROOMY)
    assert text_at(ui, 6, 2) == "B→"
    (bruiser,) = ui.view.having_role("enemy")
    for state, sign in {"suspicious": "?", "searching": "?", "wary": "~", "alert": "!"}.items():
        ui.view.entities[bruiser.id] = replace(bruiser, state=state)
        assert (text_at(ui, 6, 2), text_at(ui, 6, 1)) == ("B" + sign, "· ")


async def test_without_colour_a_narrow_tile_underlines_an_enemy_who_is_alert(desk):
    ui = await desk(drawn_pack("@...g", g=enemy("bruiser", "e")), style=DisplayStyle(0))
    assert not at(ui, 5, 1)[0][3] & UNDERLINED
    (bruiser,) = ui.view.having_role("enemy")
    ui.view.entities[bruiser.id] = replace(bruiser, state="alert")
    assert at(ui, 5, 1)[0][3] & UNDERLINED


@pytest.mark.parametrize("palette", ["dark", "red_green"])
def test_no_two_states_share_a_colour(palette):
    states = "calm", "wary", "suspicious", "searching", "alert"
    assert len({state_colour(one, DisplayStyle(palette=palette)) for one in states}) == 5


async def test_a_cone_is_stronger_at_its_edge_and_fainter_than_a_marked_tile(desk):
    rows = ["." * 13] * 5
    drawing = "\n".join([*rows, "@......g.....", *rows])
    ui = await desk(drawn_pack(drawing, g=enemy("lookout", "w")))
    outside, edge, inside = (brightness(ui, x, 6) for x in (2, 3, 5))
    assert outside < inside < edge
    ui.view.layers = {"marked": 1 << cell(5, 6)}
    red, green, _ = channels(paper(ui, 5, 6))
    assert red > 4 * green and text_at(ui, 5, 6) == "×"


async def test_the_player_keeps_their_plate_on_a_marked_tile(desk):
    ui = await desk(drawn_pack("@.."), size=ROOMY)
    ui.view.layers = {"marked": 1 << cell(1, 1)}
    assert (text_at(ui, 1, 1), paper(ui, 1, 1)) == ("@×", PLAYER)


async def test_without_colour_a_blast_s_area_does_not_hide_those_in_it(desk):
    ui = await desk(drawn_pack("@....g.", g=enemy("bruiser", "e")), style=DisplayStyle(0))
    ui.view.kit = replace(ui.view.kit, pack=(replace(ui.view.kit.pack[0], kind="grenade"),))
    await ui.press("t")
    await ui.press(*["enter"] * (ui.screen != "Throwing"))
    assert (text_at(ui, 6, 1), text_at(ui, 7, 1)) == ("B", "x")
