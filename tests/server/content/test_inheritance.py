"""A pack outlives changes to the pack that it extends."""

import pytest

from tests.support.packs import HEAD, warned, written
from walkup_server.content.loader import load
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
