"""A trial's floor has what was asked for."""

import pytest

from tests.support.drawn import Table
from walkup_server.content.loader import built_in
from walkup_server.content.locations import BUILT_IN
from walkup_server.content.trial import trial_of
from walkup_server.game.generation.build import build_floor
from walkup_server.view.match import Match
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


@pytest.mark.parametrize("name", built_in().lieutenant)
def test_a_tried_lieutenant_is_in_his_room_and_his_rule_holds(name):
    floor, record = floor_with(built_in(), f"lieutenant.{name}"), built_in().lieutenant[name]
    assert name in [one.kind for one in floor.entities]
    assert record.room in [one.name for one in floor.sites]
    assert floor.hazard == record.rule


@pytest.mark.parametrize("name", ["cameras", "tower_rule.blackout"])
def test_a_tried_tower_rule_is_in_force_from_the_start(name):
    run = Table(Match.begin(trial_of(built_in(), [name]), "1", "express", "normal"))
    assert run.scene.floor.rules == [name.removeprefix("tower_rule.")]


def test_a_bare_name_means_the_event_before_the_tower_rule():
    floor = floor_with(built_in(), "blackout")
    assert (floor.omen.event, floor.hazard) == ("blackout", "")


@pytest.mark.parametrize(
    ("names", "told"),
    [
        (["pistl"], "`pistol`"),
        (["dog", "lookout"], "takes one enemy"),
        (["cameras", "vests"], "takes one tower_rule"),
        (["lieutenant.broker", "sauna"], "brings his own room"),
    ],
)
def test_a_trial_that_cannot_be_made_says_why(names, told):
    with pytest.raises(UsageError, match=told):
        trial_of(built_in(), names)
