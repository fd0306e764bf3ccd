"""A pack outlives changes to the pack that it extends."""

import pytest

from tests.support.packs import HEAD, warned, written
from walkup_server.content.reader import load
from walkup_shared.errors import UserError


def loaded(folder, text):
    return load(written(folder, {"pack.toml": f"{HEAD}{text}"}))


def test_removing_a_key_that_the_parent_no_longer_sets_is_no_fault(tmp_path):
    pack = loaded(tmp_path, "[enemy.demolisher.stats]\naim = false\n")
    assert "aim" not in pack.enemy["demolisher"].stats


def test_removing_a_key_that_nothing_has_is_still_a_misspelling(tmp_path):
    with pytest.raises(UserError, match="tactiks"):
        loaded(tmp_path, "[enemy.dog]\ntactiks = false\n")


def test_what_is_inherited_loses_its_use_of_a_removed_entry_and_check_says_so(tmp_path):
    assert "loses what needs 'firework'" in warned(tmp_path, "[item]\nfirework = false\n")
    assert not any("firework" in one.carries for one in load(tmp_path).enemy.values())


def test_a_pack_may_not_itself_name_what_it_removes(tmp_path):
    with pytest.raises(UserError, match="names 'firework', which is not defined"):
        loaded(tmp_path, '[item]\nfirework = false\n[enemy.dog]\ncarries = ["firework"]\n')


def test_a_removed_item_leaves_the_decks(tmp_path):
    assert "crowbar" not in loaded(tmp_path, "[item]\ncrowbar = false\n").deck["hand"]


@pytest.mark.parametrize(
    ("table", "name", "keys"),
    [
        ("item", "hip_flask", "benefit = { heal = 1 }"),
        ("item", "party_popper", "benefit = { heal = 1 }"),
        ("enemy", "turncoat", "health = 5"),
    ],
)
def test_an_entry_stays_the_packs_own_when_the_tower_comes_to_use_its_id(
    tmp_path, table, name, keys
):
    written(tmp_path, {"words/en.toml": f'kind.{name} = {{ name = "mine", about = "Mine." }}'})
    pack = loaded(tmp_path, f'[{table}.{name}]\nglyph = "x"\ncolour = "#aabbcc"\n{keys}\n')
    entry = getattr(pack, table)[name]
    assert (entry.triggers, entry.stats, pack.words["en"][f"kind.{name}.name"]) == ((), {}, "mine")


def test_a_recent_entry_can_still_be_changed_key_by_key(tmp_path):
    flask = loaded(tmp_path, "[item.hip_flask]\nstats = { aim = -5 }\n").item["hip_flask"]
    assert (flask.stats, len(flask.triggers)) == ({"aim": -5}, 1)
