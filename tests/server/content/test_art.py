"""A pack's art: what it comes to, what it inherits, and what is said of its faults."""

import re
from xml.etree import ElementTree

import pytest

from tests.support.packs import FILES, HEAD, written
from tests.support.terminal import walkup
from walkup_server.content.art.contact_sheet import contact_sheet
from walkup_server.content.art.sprites import sprites_of
from walkup_server.content.loader import built_in
from walkup_server.content.locations import BUILT_IN, folder_of
from walkup_server.content.reader import load
from walkup_server.view.catalogue import describe

RAT = """
[part.ear]
draw = [{ circle = [16, 16, 2], fill = "dark" }]

[enemy.rat]
draw = [{ rect = [4, 8, 10, 6] }, { part = "ear", colour = "#808080", move = [3, 0], times = 2, step = [0, 5] }]
"""  # noqa: E501


def drawn(folder, art, save=str.encode, **files):
    faults = []
    sprites = sprites_of(written(folder, FILES | {"art/rat.toml": art} | files, save), faults)
    return sprites, "\n".join(faults)


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_terrain_figure_and_item_of_a_built_in_game_is_drawn(game):
    catalogue, faults = describe(built_in(game)), []
    sprites = sprites_of(folder_of(game), faults)
    wanted = {f"terrain.{one.id}" for one in catalogue.terrain[1:]}
    wanted |= {f"kind.{one}" for one in catalogue.kinds} | {"picture.title", "picture.won"}
    assert (wanted - sprites.keys(), faults) == (set(), [])
    guns = {name: sprites[f"kind.{name}"] for name, one in catalogue.kinds.items() if one.gun}
    held = [name for name in guns if catalogue.kinds[name].role == "item"]
    assert [name for name in held if not (guns[name].held and guns[name].sound)] == []


def test_parts_copies_and_shades_are_worked_out(tmp_path):
    sprites, faults = drawn(tmp_path, RAT)
    body, *ears = sprites["kind.rat"].draw
    assert (body.path, body.fill, faults) == ("M4 8h10v6h-10z", "#aabbcc", "")
    assert [(one.fill, one.matrix[4:]) for one in ears] == [
        ("#505050", (3, 0)),
        ("#505050", (3, 5)),
    ]


def test_a_shape_turns_and_grows_about_the_middle_of_its_tile(tmp_path):
    sprites, _ = drawn(
        tmp_path, "[enemy.rat]\ndraw = [{ circle = [0, 0, 1], turn = 90, scale = 2 }]"
    )
    a, b, c, d, e, f = sprites["kind.rat"].draw[0].matrix
    assert [(a * x + c * y + e, b * x + d * y + f) for x, y in ((16, 16), (20, 16))] == [
        (16, 16),
        (16, 24),
    ]


def test_art_is_inherited_in_the_new_colour_unless_the_thing_has_a_new_glyph(tmp_path):
    changes = '[enemy.dog]\nglyph = "w"\n[enemy.lookout]\ncolour = "#123456"\n'
    sprites, _ = drawn(tmp_path, "", **{"pack.toml": HEAD + changes})
    assert "#123456" in {one.fill for one in sprites["kind.lookout"].draw}
    assert not {"kind.dog", "kind.rat"} & sprites.keys()


def test_a_file_as_people_save_it_gives_the_same_art(tmp_path):
    untidy = RAT.replace("enemy.rat", "Enemy.Rat").replace("fill", "Fill").replace('"ear', '"EAR')
    save = lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig")  # noqa: E731
    assert drawn(tmp_path / "a", untidy, save) == drawn(tmp_path / "b", RAT)


@pytest.mark.parametrize(
    ("shape", "told"),
    [
        ('{ path = "M0 0 <script>" }', "SVG path data"),
        ('{ circle = [1, 1, 1], fill = "url(http://example.org)" }', "a colour such as"),
        ('{ circle = [1, 1, 1], onload = "alert(1)" }', "onload"),
        ("{ circle = [1, 1, nan] }", "circle"),
        ('{ fill = "own" }', "no outline"),
        ('{ circle = [1, 1, 1], part = "ear" }', "two outlines"),
        ('{ part = "eer" }', "Did you mean `ear`"),
        ('{ part = "self" }', "cannot hold itself"),
        ('{ part = "nothing", times = 100 }', "more than 400 shapes"),
        ("{ circle = ", "not valid TOML"),
    ],
)
def test_a_fault_is_named_with_its_file_and_stops_neither_the_pack_nor_other_art(
    tmp_path, shape, told
):
    parts = "[part]\near.draw = []\nself.draw = [{ part = 'self' }]\n"
    parts += "nothing.draw = [{ part = 'ear', times = 100 }]\n"
    sprites, faults = drawn(tmp_path, f"{parts}[enemy.rat]\ndraw = [{shape}]")
    assert told in faults
    assert "rat.toml" in faults
    assert "kind.dog" in sprites
    assert not re.search("script|example|alert", contact_sheet(sprites))
    assert "rat" in load(tmp_path).enemy


def test_art_for_what_the_pack_lacks_and_art_given_twice_are_named(tmp_path):
    _, faults = drawn(tmp_path, RAT + "[enemy.ratt]\n", **{"art/second.toml": "[enemy.rat]"})
    assert "`enemy.ratt` is not in the pack. Did you mean `rat`?" in faults
    assert "`enemy.rat` is also set in rat.toml" in faults


def test_art_from_outside_the_pack_is_not_read(tmp_path):
    (outside := tmp_path / "outside.toml").write_text(RAT)
    (written(tmp_path / "pack", FILES) / "art").mkdir()
    (tmp_path / "pack/art/rat.toml").symlink_to(outside)
    assert "kind.rat" not in sprites_of(tmp_path / "pack", faults := [])
    assert "not a file inside the pack" in faults[0]


def test_one_command_makes_a_contact_sheet_and_check_warns_of_faults(tmp_path):
    pack, sheet = written(tmp_path / "rats", FILES), tmp_path / "sheet.svg"
    made = walkup("art", sheet, "--pack", pack, "--only", "rat", "--only", "d?g")
    labels = [one.text for one in ElementTree.parse(sheet).findall("{*}text")]
    assert (labels[0], made.returncode) == ("dog", 0)
    assert "a token: kind.rat." in made.stdout

    written(pack, {"art/rat.toml": "[enemy.rat]\ndraw = [{ part = 'eer' }]"})
    checked = walkup("check", pack)
    assert (checked.returncode, "names the part 'eer'" in checked.stderr) == (0, True)
