"""The Auditor's plans, and his helicopter."""

import pytest

from tests.support.drawn import item, shaped
from tests.support.high_floors import duo_on, on_the_roof
from walkup_protocol.actions import Crouch, Hold, Stairs, Wait
from walkup_server.content.loader import built_in
from walkup_server.game.creatures.damage import kill
from walkup_server.game.generation.contents import deal
from walkup_server.game.model.entities import ALERT, SEARCHING
from walkup_server.game.progress import downed, finale, midnight
from walkup_shared.geometry.grid import has

PACK = built_in()


def _alone_with_him(plan):
    run = on_the_roof(plan=plan)
    run.match.run.floors[7].entities.members = []
    for one in [one for one in run.scene.enemies() if not one.kind.startswith("auditor")]:
        run.scene.floor.entities.remove(one)
    return run


def _him(run):
    (him,) = [one for one in run.scene.enemies() if one.kind.startswith("auditor")]
    return him


def test_the_three_plans_share_no_roof_and_no_form_of_him():
    assert {deal.finale(str(seed), PACK.mode["express"]) for seed in range(20)} == set(PACK.finale)
    assert len({(one.zone, one.defeat) for one in PACK.finale.values()}) == 3


@pytest.mark.parametrize("plan", PACK.finale)
def test_beating_each_form_in_turn_wins_and_frees_the_chairwoman(plan):
    run, forms = _alone_with_him(plan), 0
    assert (run.view.place.zone, run.view.climb.finale) == (PACK.finale[plan].zone, plan)
    while not run.match.run.outcome:
        kill(run.scene, run.me, _him(run))
        forms += 1
    assert (run.match.run.outcome, run.match.run.saved) == ("won", ["chairwoman"]) and forms > 1


@pytest.mark.parametrize("plan", PACK.finale)
def test_he_never_forgets_a_fight(plan):
    run = _alone_with_him(plan)
    kill(run.scene, run.me, _him(run))
    for _ in range(60):
        run.do(Wait())
        assert _him(run).enemy_mind.state in (ALERT, SEARCHING)


def test_cornered_he_counts_whether_or_not_anybody_is_looking():
    run = _alone_with_him("getaway")
    for _ in range(2):
        kill(run.scene, run.me, _him(run))
    run.do(Wait())
    assert not run.view.having_role("enemy") and run.view.tally.countdown > 30
    run.until("execution", 60)


def test_the_helicopter_leaves_after_two_warnings_even_if_you_go_downstairs():
    run = _alone_with_him("getaway")
    turns = run.view.tally.takeoff
    assert turns == PACK.finale["getaway"].turns
    run.do(Crouch())
    run.do(Stairs("down"))
    run.do(Wait(), turns - 1)
    assert (run.view.tally.takeoff, run.notes.count("takeoff_near")) == (1, 3)
    run.do(Wait())
    summary = run.view.summary
    assert (summary.outcome, summary.killed_by, run.notes[-1]) == (
        "died",
        "roof_charges",
        "got_away",
    )


@pytest.mark.parametrize(("late", "turns"), [(0, 260), (10, 160), (90, 87)])
def test_the_later_you_are_the_sooner_it_leaves(late, turns):
    run = on_the_roof()
    midnight.put_back(run.match.run, -run.view.tally.clock.minutes - late)
    finale.begin(run.scene)
    assert finale.turns_left(run.match.run) == turns


def test_a_party_has_longer_and_all_of_it_is_told_what_ended_the_run():
    one, other = duo_on(8)
    finale.begin(one.scene)
    plan = finale.name_of(PACK, one.match.run)
    assert finale.turns_left(one.match.run) == PACK.finale[plan].turns * 115 // 100
    one.match.run.takeoff = 1
    one.do(Wait())
    assert [each.killed_by for each in one.match.summaries()] == ["roof_charges"] * 2
    assert other.view.summary.outcome == "died"


def test_a_memo_gives_the_plan_away_but_not_at_the_start():
    stages = [{}, {}, {}, {"finales": ("write_off",)}]
    run = shaped("@m<", "@m<", "@<", "@", stages=stages, m=item("memo"))
    assert run.climb().view.climb.finale == ""
    run.walk("e")
    assert (run.view.climb.finale, run.notes[-1]) == ("write_off", "finale_clue")


def test_he_has_a_mark_wherever_he_goes_and_his_men_have_none():
    run = on_the_roof()
    for form in ("auditor", "auditor_at_bay"):
        (mark,) = [one for one in run.view.marks if one.sort == "enemy"]
        assert mark.subject == f"kind.{form}" and has(run.view.area_of(mark), _him(run).at)
        kill(run.scene, run.me, _him(run))
        run.do(Wait())


@pytest.mark.parametrize(("level", "squad"), [(1, 0), (2, 2), (5, 12)])
def test_heat_brings_a_squad_up_behind_you(level, squad):
    run = on_the_roof()
    run.match.run.heat = 12 * PACK.rules.heat.level * level
    finale.begin(run.scene)
    assert len(run.scene.floor.incoming) == squad


@pytest.mark.parametrize("has_fought", [False, True])
def test_he_can_be_taken_down_only_before_he_has_been_in_a_fight(has_fought):
    run = _alone_with_him("getaway")
    run.scene.floor.roused = has_fought
    run.me.at = _him(run).at + 1
    run.walk("w")
    assert ("you_takedown_resisted" in run.notes) == has_fought != ("phase" in run.notes)


def test_a_captive_is_not_carried_to_a_roof_whose_count_has_not_begun():
    _, other = duo_on(7)
    downed.capture(other.scene, other.seat)
    assert downed.holding_place(other.match.run, other.seat)[0] == 7


def test_a_member_who_has_spent_less_does_not_stop_the_count():
    one, other = duo_on(8)
    one.seat.spent = 10_000
    finale.begin(one.scene)
    before = finale.turns_left(one.match.run)
    one.do(Hold())
    other.do(Wait(), 5)
    assert finale.turns_left(one.match.run) == before - 5


def test_a_rescue_on_the_roof_gives_back_a_third_of_the_count():
    run = on_the_roof()
    run.match.run.takeoff = run.match.run.spent + 1
    downed.answer_mayday(run.scene, run.seat)
    assert finale.turns_left(run.match.run) == 87


@pytest.mark.parametrize("plan", PACK.finale)
def test_he_does_not_come_for_you_before_there_has_been_a_fight(plan):
    run = _alone_with_him(plan)
    run.do(Wait(), 10)
    assert _him(run).enemy_mind.state not in (ALERT, SEARCHING)


def test_each_form_of_him_has_more_health_against_a_party():
    one, _ = duo_on(7)
    one.scene.floor.task, one.me.at = None, one.scene.floor.exit
    one.do(Stairs("up"))
    for _ in range(2):
        him = _him(one)
        assert him.body.health == PACK.enemy[him.kind].health * 2
        kill(one.scene, one.me, him)
