"""What a pack's folder may hold, and how it extends another."""

from tests.support.packs import FILES, HEAD, RAT, WORDS, faults, written
from walkup_server.content.reader import load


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


def test_the_words_folder_and_a_name_may_be_in_any_case(tmp_path):
    rat = RAT.replace("enemy.rat", "enemy.Big-Rat").replace("rat = 2", "big_rat = 2")
    files = FILES | {"rat.toml": rat, "Words/EN.TOML": WORDS.replace("kind.rat", "kind.Big-Rat")}
    del files["words/en.toml"]
    assert load(written(tmp_path, files)).words["en"]["kind.big_rat.name"] == "rat"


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
