"""A fault in a drawing is told by its file, row and column."""

import pytest

from tests.support.packs import FILES, faults, written
from walkup_server.content.reader import load
from walkup_shared.errors import UserError


@pytest.mark.parametrize(
    ("character", "told"),
    [
        ("\xa0", "a no-break space (U+00A0) at row 2, column 2. Remove it"),
        ("\u200b", "a zero width space (U+200B) at row 2, column 2. Remove it"),
        ("\t", "a tab at row 2, column 2. Remove it"),
        ("\u0445", "(cyrillic small letter ha, U+0445) at row 2, column 2, which is not defined"),
    ],
)
def test_a_stray_character_in_a_map_is_named_in_words(tmp_path, character, told):
    with pytest.raises(UserError) as caught:
        load(written(tmp_path, FILES | {"maps/nest.txt": f"x.x\n.{character}.\n"}))
    (line,) = str(caught.value).splitlines()[1:]
    assert "nest.txt: `vault.nest.drawing`" in line
    assert told in line


def test_a_stray_character_in_a_motif_names_the_motif(tmp_path):
    told = faults(tmp_path, more='[room.den]\nfloor = "carpet"\nmotifs = ["x", "x\xa0x"]')
    assert "more.toml: `room.den.motifs` has a no-break space (U+00A0) at motif 2, row 1" in told


@pytest.mark.parametrize(
    ("second", "told"),
    [
        ("WWWWW\\nW@>}W\\nWWñWW", "`zone.lobby.plan.drawing.2` has 'ñ'"),
        ("WWWWW\\nW@.}W\\nWWWWW", "`zone.lobby.plan.drawing.2` has no exit"),
    ],
)
def test_a_fault_in_a_list_of_drawings_says_which(tmp_path, second, told):
    more = f'zone.lobby.plan.drawing = ["WWWWW\\nW@>}}W\\nWWWWW", "{second}"]'
    assert told in faults(tmp_path, more=more)


def test_an_unknown_glyph_in_a_vault_names_the_vaults_legend(tmp_path):
    with pytest.raises(UserError, match="Add it to `vault_legend`"):
        load(written(tmp_path, FILES | {"maps/nest.txt": "x.x\n.ñ.\n"}))
