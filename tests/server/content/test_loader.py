"""Packs in folders: files as people save them, and every fault named at once."""

import re
import tomllib

import jsonschema
import pytest

from tests.support.packs import FILES, HEAD, RAT, faults, written
from tools.pack_schema import schema
from walkup_server.content.loader import built_in, open_pack
from walkup_server.content.locations import BUILT_IN, folder_of, packs_in
from walkup_server.content.reader import load, warnings


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_pack_passes_the_checks_and_the_published_schema(name):
    assert load(folder_of(name)) == open_pack(name)
    validator = jsonschema.Draft202012Validator(schema())
    for path in folder_of(name).glob("*.toml"):
        validator.validate(tomllib.loads(path.read_text()))


def test_the_name_of_the_space_bar_can_be_translated(tmp_path):
    folder = written(tmp_path, {"pack.toml": HEAD, "words/fr.toml": '[key]\n" " = "Espace"\n'})
    pack = load(folder)
    assert pack.words["fr"]["key. "] == "Espace"
    assert not list(warnings(folder, pack))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "  \n").encode(),
        lambda text: text.rstrip("\n").encode(),
        lambda text: re.sub(
            r"enemy|rat\b(?!\")|health|pocket_pistol|kind|tower", lambda m: m[0].upper(), text
        ).encode(),
        lambda text: re.sub(r"= (-?\d+)", r'= "\1"', text).encode(),
    ],
)
def test_however_it_was_saved_it_is_the_same_pack(tmp_path, save):
    plain = load(written(tmp_path / "a" / "rats", FILES))
    assert load(written(tmp_path / "mis año s" / "rats", FILES, save)) == plain


def test_every_fault_is_named_at_once_with_its_file_entry_and_cure(tmp_path):
    told = faults(
        tmp_path,
        rat=RAT.replace("health = 4", "health = 4\nthreet = 1").replace(
            "pocket_pistol", "pocket_pistl"
        ),
        rooms='[vault.bent]\ndrawing = "xxx\\nxx\\nxxx"\n[vault.tomb]\ndrawing = "###\\n#!#\\n###"',
        zones="[zone.offices]\nhostages = false\n[item.pistol]\ncolour = 'red'",
    ).split("\n")
    for file, entry, cure in (
        ("rat.toml", "enemy.rat.threet", "Did you mean `threat`?"),
        ("rat.toml", "enemy.rat", "Did you mean `pocket_pistol`?"),
        ("rooms.toml", "vault.bent.drawing` is ragged: row 2", "Make every row"),
        ("rooms.toml", "vault.tomb.drawing` is sealed: row 2, column 2", "Add a door"),
        ("zones.toml", "zone.offices.hostages` can yield nothing", "Give at least one"),
        ("zones.toml", "item.pistol.colour", "such as #f0c060"),
        ("en.toml", "vault.bent", "add: name, about"),
    ):
        assert any(f"{file}: " in one and entry in one and cure in one for one in told), entry
    assert len(told) == 9, "a heading, those, and the tomb's words"


def test_a_pack_that_extends_nothing_and_lacks_a_table_is_told_that_it_can_inherit(tmp_path):
    assert "`rules` is missing. Add it. Or inherit it: under [pack]" in faults(tmp_path, pack="")


def test_a_stray_file_or_folder_is_no_game(tmp_path):
    strays = [".DS_Store", "Thumbs.db", "notes.toml", "__pycache__/x.pyc", "old/._pack.toml"]
    files = ["tower/a.toml", "caves/a.toml", "caves copy/a.toml", ".git/a.toml", *strays]
    assert packs_in(written(tmp_path, dict.fromkeys(files, ""))) == ("tower", "caves")


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_pack_has_no_warnings(name):
    assert warnings(folder_of(name), built_in(name)) == []


@pytest.mark.parametrize("table", ["kit.guest", "player.guest"])
def test_the_default_kit_is_what_the_player_starts_with_whichever_is_changed(tmp_path, table):
    pack = load(written(tmp_path, {"pack.toml": f'{HEAD}[{table}]\nwears = ["shotgun"]'}))
    for gear in (pack.kit["guest"], pack.player["guest"]):
        assert (gear.wears, gear.carries) == (("shotgun",), built_in().kit["guest"].carries)
