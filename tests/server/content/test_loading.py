"""Packs in folders: extending, files as people save them, and every fault named at once."""

import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

from tests.support.drawn import table
from tools.pack_schema import schema
from walkup_server.content.loader import BUILT_IN, folder_of, load, open_pack
from walkup_server.game.clock import run_clock
from walkup_server.game.creatures.effects import add_effect
from walkup_server.game.perception.witness import SeatReport
from walkup_shared.errors import UserError

ROOT = Path(__file__).parents[3]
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


def written(folder, files, save=str.encode):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(save(text))
    return folder


def faults(folder, **changes):
    with pytest.raises(UserError) as caught:
        load(written(folder, FILES | {f"{name}.toml": text for name, text in changes.items()}))
    return str(caught.value)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_pack_passes_the_checks_and_the_published_schema(name):
    assert load(folder_of(name)) == open_pack(name)
    for path in folder_of(name).glob("*.toml"):
        jsonschema.validate(tomllib.loads(path.read_text()), schema())


def test_the_published_schema_is_current_and_knows_a_wrong_key():
    assert json.loads((ROOT / "docs/pack.schema.json").read_text()) == json.loads(
        json.dumps(schema())
    )
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"enemy": {"rat": {"helth": 1}}}, schema())


def test_a_pack_adds_to_changes_and_removes_from_the_one_it_extends(tmp_path):
    pack = load(written(tmp_path / "mine", FILES | {"more.toml": "enemy.lookout.health = 9"}))
    assert list(pack.zone["atrium"].enemies) == ["lookout", "patroller", "rat"]
    assert (pack.enemy["lookout"].health, pack.enemy["lookout"].glyph) == (9, "L")
    assert pack.words["en"]["kind.rat.a"] == "a rat"
    child = load(written(tmp_path / "child", {"pack.toml": '[pack]\nextends = "Mine"'}))
    assert child.enemy == pack.enemy


def test_replacing_the_english_drops_a_translation_of_the_old(tmp_path):
    files = {"pack.toml": HEAD, "words/en.toml": 'kind.dog.name = "wolf"'}
    spanish = load(written(tmp_path, files)).words["es"]
    assert ("kind.dog.name" in spanish, "kind.dog.about" in spanish) == (False, True)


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


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[enemy.rat]\nhealth = 5", "is also set in"),
        ("[enemy.Dog]\nhealth = 5\n[enemy.dog]\nhealth = 6", "is set twice"),
        ('[effect.braced]\nthen = { effect = "stunned", turns = 3 }', "leads back to itself"),
        ('[enemy.auditor_cornered]\nbecomes = "auditor"', "leads back to itself"),
        ("[zone.atrium.fittings]\nvents = 1000000000", "from 0 to 100"),
        ("[terrain.marble]\ncost = 0", "from 10 to 1000"),
        ('[enemy.dog]\nglyph = "\\u001b"', "not one column wide"),
        ('[enemy.dog]\nglyph = "犬"', "not one column wide"),
        ('[zone.basement.plan]\ndrawing = "####\\n#@.\\n####"', "has no wall beside it"),
        ("enemy = 3", "also set in"),
        ("[zone.loby.enemies]\ndog = 1", "Or did you mean `lobby`?"),
        ("[zone.atrium.enemies]\nlokout = false", "Or did you mean `lookout`?"),
        ('map = "x.txt"', "`map` is not a key here"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ('[enemy.dog]\ntactics = ["build"]', "`enemy.dog.deploys` is needed"),
        ('[enemy.dog]\ntactics = ["strafe"]\ndeploys = "dog"', "`enemy.dog.deploys` names 'dog'"),
        ('[enemy.dog]\ntactics = ["bite"]', "strike"),
        ('[enemy.auditor_cornered]\ntactics = ["surrender"]', "may never fall"),
        ('[mode.express]\ndefeat = "auditor"', "may never fall"),
        ('[rules]\ncaptive = ""', "`rules.captive` is needed"),
        ('[rules]\nplayer = ""', "`rules.player` is needed"),
        ('[terrain.marble]\nbackground = "red"', "such as #203040"),
        ('[difficulty."x\\u001b[7m"]', "holds a control character"),
        ("a = " + "[" * 3000, "not valid TOML"),
    ],
)
def test_what_is_ambiguous_endless_or_unsafe_is_refused(tmp_path, text, told):
    assert told in faults(tmp_path, extra=text)


def test_every_number_in_a_pack_is_bounded():
    def unbounded(shape, where):
        if isinstance(shape, dict) and shape.get("type") == "integer" and "maximum" not in shape:
            yield where
        parts = enumerate(shape) if isinstance(shape, list) else ()
        for key, part in shape.items() if isinstance(shape, dict) else parts:
            yield from unbounded(part, f"{where}/{key}")

    assert list(unbounded(schema(), "")) == []


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("words/fr", 'hint.help = "aide {oops"', "starts no blank"),
        ("words/fr", 'kind.dog.gender = "feminine"', "Choose from: f, fp, m, mp"),
        ("words/french", "", "such as fr.toml"),
        ("fr", 'kind.dog.name = "chien"', "Move it into"),
    ],
)
def test_a_broken_translation_is_refused(tmp_path, name, text, told):
    assert told in faults(tmp_path, **{name: text})


def test_the_words_folder_and_a_name_may_be_in_any_case(tmp_path):
    rat = RAT.replace("enemy.rat", "enemy.Big-Rat").replace("rat = 2", "big_rat = 2")
    files = FILES | {"rat.toml": rat, "Words/EN.TOML": WORDS.replace("kind.rat", "kind.Big-Rat")}
    del files["words/en.toml"]
    assert load(written(tmp_path, files)).words["en"]["kind.big_rat.name"] == "rat"


def test_a_control_character_in_a_word_is_refused_and_not_echoed(tmp_path):
    told = faults(tmp_path, **{"words/fr": '"x\\u001b[2J" = "\\u001b[2J"'})
    assert ("control character" in told, "\x1b" in told) == (True, False)


def test_a_pack_reads_nothing_outside_its_folder(tmp_path):
    (secret := tmp_path / "secret.toml").write_text("x.x")
    for name in ("../secret.toml", str(secret)):
        assert "does not hold" in faults(tmp_path / "a", rat=RAT.replace("maps/nest.txt", name))
    written(tmp_path / "b", FILES).joinpath("link.toml").symlink_to(secret)
    assert "not a file inside the pack" in faults(tmp_path / "b")
    written(tmp_path / "d", FILES).joinpath("loop.toml").symlink_to("loop.toml")
    assert "not a file inside the pack" in faults(tmp_path / "d")
    assert "Did you mean" in faults(tmp_path / "c", pack='[pack]\nextends = "../tower"')


def test_packs_that_extend_each_other_are_refused(tmp_path):
    written(tmp_path / "b", {"pack.toml": '[pack]\nextends = "a"'})
    assert "in a circle" in faults(tmp_path / "a", pack='[pack]\nextends = "b"')


def test_numbers_that_never_give_a_player_a_move_fail_the_run_and_do_not_hang(monkeypatch):
    monkeypatch.setattr("walkup_server.game.clock._MOST_STEPS", 500)
    run = table("@..")
    add_effect(run.scene, run.me, "stunned", 2000)
    run.me.energy.stored = 0
    with pytest.raises(RuntimeError, match="never give a player a move"):
        run_clock(run.scene, [SeatReport()])
