from tests.support.drawn import item, table, without_favours
from walkup_protocol.actions import PickUp, Throw
from walkup_protocol.codec import MSGPACK


def test_pills_look_different_in_each_run_and_give_nothing_away():
    style = set()
    for seed in range(12):
        run = table("@i", seed=str(seed), i=item("rat_poison"))
        run.walk("e")
        run.do(PickUp(run.view.underfoot()[0].id))
        run.do(Throw(1, (1, 1)))
        assert b"rat_poison" not in b"".join(map(MSGPACK.encode, run.frames))
        style.add(run.view.having_role("item")[0].kind)
    assert len(style) > 2


def test_taking_a_pill_names_all_of_its_kind_and_is_never_refused():
    run = table("@i", i=item("painkiller")).wear("painkiller")
    assert ("identified" in run.notes, run.view.having_role("item")[0].kind) == (True, "painkiller")


def test_a_doctor_who_gives_no_favour_heals_and_names_your_pills():
    run = without_favours("@&")
    run.give("beta_blocker")
    run.me.body.health = 10
    run.walk("e")
    assert (run.view.vitals.health, run.view.kit.pack[1].kind) == (22, "beta_blocker")
