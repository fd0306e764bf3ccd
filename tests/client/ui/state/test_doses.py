"""Which dose the key to heal takes."""

import pytest

from tests.support.drawn import enemy, table
from walkup_client.ui.state.doses import best_dose, is_wasteful, urgent_dose, why_no_dose
from walkup_protocol.actions import Stop

PACK = ("first_aid", "doughnut", "sandwich", "bandage")


def hurt(missing, pack=PACK, *, bleeding=False, hunted=False):
    run = table("@......g", g=enemy("bruiser", "e"))
    run.me.gear.pack.clear()
    run.give(*pack)
    run.me.body.health -= missing
    if bleeding:
        run.me.body.effects["bleeding"] = 100
    if hunted:
        run.rouse()
    run.do(Stop())
    return run.view


@pytest.mark.parametrize(
    ("missing", "bleeding", "wanted"),
    [
        (5, False, "doughnut"),
        (9, False, "sandwich"),
        (16, False, "first_aid"),
        (9, True, "bandage"),
    ],
)
def test_it_stops_bleeding_first_and_wastes_least(missing, bleeding, wanted):
    assert PACK[best_dose(hurt(missing, bleeding=bleeding))] == wanted


@pytest.mark.parametrize(("hunted", "wanted"), [(False, 0), (True, 1)])
def test_badly_hurt_in_a_fight_it_is_the_largest(hunted, wanted):
    assert best_dose(hurt(24, ("bandage", "sandwich"), bleeding=True, hunted=hunted)) == wanted


def test_it_is_urged_only_when_low_or_bleeding():
    views = hurt(5), hurt(0, bleeding=True), hurt(24)
    assert [urgent_dose(one) for one in views] == [None, 3, 0]


@pytest.mark.parametrize(
    ("missing", "pack", "bleeding", "why"),
    [
        (0, PACK, False, "unhurt"),
        (9, ("painkiller",), False, "unknown"),
        (9, ("grenade", "espresso"), False, "nothing"),
        (0, ("doughnut",), True, "press"),
    ],
)
def test_with_no_dose_it_says_why(missing, pack, bleeding, why):
    view = hurt(missing, pack, bleeding=bleeding)
    assert (best_dose(view), why_no_dose(view)) == (None, f"heal.{why}")


def test_a_dose_is_wasteful_if_over_half_is_lost_out_of_a_fight_and_it_cures_nothing():
    pack = ("first_aid",)
    half = (hurt(0).catalogue.kinds["first_aid"].benefit.heal + 1) // 2
    views = (
        hurt(half - 1, pack),
        hurt(half, pack),
        hurt(1, pack, hunted=True),
        hurt(1, pack, bleeding=True),
    )
    assert [is_wasteful(one, 0) for one in views] == [True, False, False, False]
