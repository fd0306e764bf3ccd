"""Hostages as favours: earning one, holding it, and what each does."""

import pytest
from msgspec.structs import replace

from tests.support.drawn import enemy, shaped, table, tile
from walkup_protocol.actions import CallFavour, Stairs, Throw, Wait
from walkup_protocol.messages import Command
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark
from walkup_server.game.creatures.damage import deal_damage
from walkup_server.game.model.facts import subject_at
from walkup_server.game.model.floor import ActiveObjective
from walkup_server.game.model.run import HEAT_SHARES
from walkup_shared.geometry.grid import cell, has

PACK = built_in()


def owed(favour, drawing="@..<", **marks):
    run = table(drawing, "@", **marks)
    run.seat.favours.append(favour)
    return run


def _row(*trades):
    marks = {str(n): Mark(hostage=trade) for n, trade in enumerate(trades)}
    run = table("".join(marks) + ".\n@" + "." * (len(trades) - 1) + "<", "@", **marks)
    for _ in trades:
        run.walk("n", "e")
    return run


def test_each_trade_has_a_favour_of_its_own():
    trades = {kind for zone in PACK.zone.values() for kind in zone.hostages}
    trades |= {one.vip for one in PACK.district.values() if one.vip}
    assert sorted(PACK.hostage[kind].favour for kind in trades) == sorted(PACK.favour)


def test_you_hold_one_to_a_trade_and_three_in_all_and_get_a_gift_in_place_of_more():
    run = _row("caterer", "caterer", "doctor", "watchman", "receptionist")
    assert run.view.vitals.favours == ("spiked_punch", "house_call", "patrol_roster")
    assert [one.kind for one in run.view.kit.pack][-2:] == ["doughnut", "espresso"]


def test_a_key_is_given_as_well_as_a_favour():
    run = _row("engineer")
    assert (run.view.vitals.favours, run.view.kit.keys) == (("power_cut",), {"keycard": 1})


def test_a_mode_without_favours_pays_on_the_spot():
    run = shaped("@c<", "@", mode={"favours": 0}, c=Mark(hostage="caterer"))
    run.walk("e")
    assert not run.view.vitals.favours and run.view.kit.pack[-1].kind == "doughnut"


def test_a_call_takes_no_time_and_spends_the_favour():
    run = owed("spiked_punch", "@.#g<", g=enemy("patroller"))
    run.do(CallFavour("spiked_punch"))
    assert (run.view.turn, list(run.foe.body.effects)) == (0, ["slowed"])
    assert run.do(CallFavour("spiked_punch")) == "no_favour"


def test_the_doctor_saves_you_from_one_fatal_wound_without_being_called():
    run = owed("house_call")
    assert run.do(CallFavour("house_call")) == "no_use"
    deal_damage(run.scene, subject_at(0, "fire"), run.me, 99)
    assert (run.me.body.health, run.seat.favours, run.match.run.outcome) == (7, [], "")
    deal_damage(run.scene, subject_at(0, "fire"), run.me, 99)
    assert run.match.run.outcome == "died"


def test_the_roster_marks_everyone_roughly_for_a_while():
    run = owed("patrol_roster", "@.#......g<", g=enemy("patroller"))
    run.do(CallFavour("patrol_roster"))
    (mark,) = [one for one in run.view.marks if one.sort == "enemy"]
    assert has(run.view.area_of(mark), run.foe.at) and mark.at != run.foe_at
    run.do(Wait(), PACK.favour["patrol_roster"].shows)
    assert "enemy" not in [one.sort for one in run.view.marks]


def test_paging_clears_a_post_for_good():
    run = owed("paging", "@<.g.....+.........", g=enemy("patroller", "e", "guard"))
    run.do(CallFavour("paging"))
    run.do(Wait(), 80)
    assert run.foe_at == (19, 1)


def test_a_power_cut_darkens_the_floor_and_blinds_machines():
    run = owed("power_cut", "@.#t<", t=enemy("sentry_gun"))
    run.do(CallFavour("power_cut"))
    assert has(run.view.layers["dark"], run.view.here) and "blinded" in run.foe.body.effects


def test_the_master_key_opens_doors_safes_and_barred_stairs():
    safe = Mark(terrain="strongbox", container="safe", item="grenade")
    run = owed("master_key", "s@<L.", s=safe, L=tile("card_door"))
    run.scene.floor.task = ActiveObjective("find_key")
    assert run.walk("w") == "locked"
    run.do(CallFavour("master_key"))
    run.walk("w", "e")
    assert run.ground(4, 1) == "open_door" and "you_opened" in run.notes
    assert run.do(Stairs("up")).place.floor == 2


def test_stalling_lengthens_a_captor_s_count_and_is_kept_while_nobody_counts():
    run = owed("stalling", "@...g&<", g=enemy("captor")).toughen()
    assert run.do(CallFavour("stalling")) == "no_use"
    before = run.until("countdown").view.tally.countdown
    run.do(CallFavour("stalling"))
    assert run.view.tally.countdown == before + 30


def test_cooked_books_take_off_a_level_of_heat_and_small_talk_puts_back_the_clock():
    run = owed("cooked_books")
    run.seat.favours.append("small_talk")
    run.match.run.heat = 3 * HEAT_SHARES * PACK.rules.heat.level
    run.do(CallFavour("cooked_books"))
    run.do(CallFavour("small_talk"))
    assert (run.view.tally.heat, run.view.tally.clock.minutes) == (2, 66)


@pytest.mark.parametrize(
    ("bomb", "note", "lost"), [("firework", "hostage_hurt", 0), ("grenade", "hostage_killed", 1)]
)
def test_your_blast_hurts_a_hostage_and_the_game_asks_first(bomb, note, lost):
    run = table("@....&.<", "@")
    run.give(bomb)
    throw = Throw(len(run.me.gear.pack) - 1, (5, 1))
    assert run.match.admit(0, Command(1, run.view.seq, throw, careful=True)) == "may_hurt_hostage"
    run.do(throw)
    assert run.until(note).view.tally.lost == lost


def test_a_hostage_whom_you_have_hurt_owes_you_nothing():
    run = table("@&<", "@")
    (hostage,) = run.scene.floor.entities.captives
    hostage.captive = replace(hostage.captive, wounds=1)
    run.walk("e")
    assert "favour_forfeit" in run.notes and not run.view.vitals.favours


def test_their_blasts_never_hurt_a_hostage():
    run = table("@....&^<", "@", **{"^": Mark(device="live_grenade")})
    run.until("burst")
    assert run.scene.occupant(cell(6, 1)).captive.wounds == 0
