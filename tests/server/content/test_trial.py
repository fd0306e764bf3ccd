"""A trial's floor has what was asked for."""

import pytest

from walkup_server.content.loader import BUILT_IN, built_in
from walkup_server.content.trial import trial_of
from walkup_server.game.generation.build import build_floor
from walkup_shared.errors import UsageError


def floor_with(pack, name):
    trial = trial_of(pack, [name])
    return build_floor(trial, "1", trial.mode_named(""), trial.rules.difficulty, 1)


@pytest.mark.slow
@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.parametrize("table", ["enemy", "item", "hostage", "vault", "event", "objective"])
def test_every_entry_of_a_built_in_game_can_be_made_to_appear(game, table):
    pack = built_in(game)
    for name in getattr(pack, table):
        floor = floor_with(pack, f"{table}.{name}")
        there = [one.kind for one in floor.entities] + [one.name for one in floor.sites]
        there += [floor.task and floor.task.objective, floor.omen and floor.omen.event]
        assert name in there


def test_a_tried_perk_is_the_only_one_and_has_a_refuge_to_offer_it():
    pack = built_in()
    assert list(trial_of(pack, ["Slide"]).perk) == ["slide"]
    kinds = {one.kind for one in floor_with(pack, "slide").entities}
    assert any(one.refuge and name in kinds for name, one in pack.container.items())


@pytest.mark.parametrize(
    ("names", "told"), [(["pistl"], "`pistol`"), (["dog", "lookout"], "takes one enemy")]
)
def test_a_trial_that_cannot_be_made_says_why(names, told):
    with pytest.raises(UsageError, match=told):
        trial_of(built_in(), names)
