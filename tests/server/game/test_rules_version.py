"""The same inputs give the same frames for as long as `RULES_VERSION` is the same."""

from functools import cache
from typing import get_args

import pytest

from tools.rules_pins import pins
from tools.rules_pins.recording import GAMES
from tools.rules_pins.renewal import RefusedError, released_rules, renew_rules
from walkup_protocol.actions import Action
from walkup_server.game import RULES_VERSION
from walkup_server.game.players.seating import SeatEvent

INPUTS, DIGESTS = pins.read()
ADVICE = "If that is meant, see 'Changing the rules' in CONTRIBUTING.md."


@cache
def pack_of(game):
    return pins.pack_of(INPUTS, game)


def test_the_pins_are_of_this_version():
    assert DIGESTS.rules == RULES_VERSION, "run `python -m tools.rules_pins`"
    assert DIGESTS.runs.keys() == INPUTS.runs.keys()


@pytest.mark.parametrize("name", INPUTS.runs)
def test_recorded_inputs_give_the_pinned_frames_and_state(name):
    opening, entries = INPUTS.runs[name]
    found = pins.digests_of(pins.begin(pack_of(opening.game), opening), entries)
    pinned = DIGESTS.runs[name]
    for number, (now, then) in enumerate(zip(found.frames, pinned.frames, strict=True)):
        first = number * pins.INPUTS_A_DIGEST
        assert now == then, f"The frames differ after input {first}. {ADVICE}"
    assert found.state == pinned.state, f"The frames agree, but the last state differs. {ADVICE}"
    assert found.accepted == pinned.accepted


def test_the_inputs_hold_every_action_seat_event_and_enemy():
    accepted = {kind for run in DIGESTS.runs.values() for kind in run.accepted.split()}
    assert accepted == {action.__name__ for action in get_args(Action)} | set(SeatEvent)
    for game in GAMES:
        openings = [opening for opening, _ in INPUTS.runs.values() if opening.game == game]
        assert {kind for one in openings for kind in one.enemies} == set(pack_of(game).enemy)


@pytest.mark.parametrize("older_by", [0, 1])
def test_the_pins_of_released_rules_cannot_be_renewed(older_by, tmp_path):
    assert 2 <= released_rules() <= RULES_VERSION
    with pytest.raises(RefusedError, match="Raise RULES_VERSION"):
        renew_rules(released_rules() - older_by, tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.sweep
def test_the_pins_of_unreleased_rules_can_be_renewed(tmp_path):
    renew_rules(version := released_rules() + 1, tmp_path)
    inputs, digests = pins.read(tmp_path)
    opening, entries = inputs.runs["party"]
    match = pins.begin(pins.pack_of(inputs, opening.game), opening)
    assert (digests.rules, digests.runs["party"]) == (version, pins.digests_of(match, entries))
