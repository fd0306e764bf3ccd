"""When perks are offered, and which."""

import pytest

from tests.support.drawn import Table, shaped, tower
from walkup_protocol.actions import Choose, Move, Wait
from walkup_server.content.loader import built_in
from walkup_server.game.model.run import ProfileCarryOver
from walkup_server.game.progress.perks import owed_by
from walkup_server.game.turns import Input
from walkup_server.view.match import Match

PACK = built_in()


def families(run):
    return [PACK.perk[name].family for name in run.view.vitals.offer]


def owe(run, count):
    run.seat.perks_owed += count
    run.do(Wait())
    return run


def test_express_offers_one_on_every_floor_and_full_on_every_third():
    assert [owed_by(PACK.mode["express"], floor) for floor in (1, 2, 8)] == [1, 2, 8]
    assert [owed_by(PACK.mode["full"], floor) for floor in (1, 3, 4, 30)] == [1, 1, 2, 10]
    assert owed_by(PACK.mode["tutorial"], 1) == 0


@pytest.mark.parametrize("kit", PACK.kit)
def test_the_first_offer_is_of_three_families_and_begins_with_the_kits(kit):
    heritage = ProfileCarryOver(kit=kit)
    run = Table(Match.begin(PACK, "1", "express", "normal", heritage=heritage))
    assert (families(run)[0], len(set(families(run)))) == (PACK.kit[kit].family, 3)


@pytest.mark.parametrize("seed", range(8))
def test_each_offer_goes_on_with_the_build_and_three_open_a_capstone_of_which_one_is_had(seed):
    run = owe(tower(seed), 7)
    family = families(run)[1]
    run.do(Choose(run.view.vitals.offer[1]))
    for count in range(1, 8):
        offered = [PACK.perk[name] for name in run.view.vitals.offer]
        assert offered[0].family == family
        assert [one.capstone for one in offered] == [count == 3, False, False]
        assert not set(run.view.vitals.offer) & set(run.view.vitals.perks)
        run.do(Choose(run.view.vitals.offer[0]))
        capstone = run.view.vitals.perks[3:4]
        assert run.view.vitals.build == (f"perk.{capstone[0]}" if capstone else f"family.{family}")
    assert run.view.vitals.offer == ()


def test_a_pending_choice_blocks_nothing_and_stays_the_same():
    run = tower(1)
    offer = run.view.vitals.offer
    assert not isinstance(run.do(Move("w")), str)
    assert (run.view.turn, run.view.vitals.offer) == (1, offer)


def test_in_a_party_each_has_their_own_offer_and_nobody_waits_for_a_choice():
    match = Match.begin(PACK, "1", "express", "normal", 2)
    ann, bob = Table(match, 0), Table(match, 1)
    assert ann.view.vitals.offer != bob.view.vitals.offer
    ann.do(Choose(ann.view.vitals.offer[0]))
    for seat in (1, 0) * 3:
        assert not isinstance(match.play(Input(seat, Wait())), str)
    bob.resync()
    assert (bob.view.turn > 0, len(bob.view.vitals.offer), bob.view.vitals.perks) == (True, 3, ())


def test_a_rescuer_is_owed_the_perks_of_the_floors_below():
    run = Table(Match.begin(PACK, "1", "express", "normal", goal=6))
    assert (run.view.place.floor, run.seat.perks_owed) == (4, 4)


def _choose_all(run):
    while run.view.vitals.offer:
        run.do(Choose(run.view.vitals.offer[0]))
    return len(run.view.vitals.perks)


@pytest.mark.parametrize(("every", "perks"), [(1, [2, 2, 3]), (3, [2, 2, 2])])
def test_only_the_first_rescue_on_a_stretch_of_floors_earns_a_perk(every, perks):
    run, counts = shaped("&@&\n.<.", "@<", "&@<", "@", mode={"perk_every": every}), []
    assert _choose_all(run) == 1
    run.walk("w", "e")
    counts.append(_choose_all(run))
    counts.append(_choose_all(run.climb().climb()))
    run.walk("w")
    assert [*counts, _choose_all(run)] == perks


def test_one_rescue_earns_a_perk_for_every_member_and_for_whoever_joins_later():
    run = shaped("&@.\n..<", "@", mode={"perk_every": 1}, seats=2)
    run.walk("w")
    run.enter_seat_event("joined", 2)
    assert [seat.perks_owed for seat in run.match.run.seats] == [2, 2, 2]
