from tests.support.drawn import enemy, party, roused
from walkup_protocol.actions import Fire, Wait
from walkup_protocol.events import Shot


def test_a_patroller_gets_behind_furniture():
    run = roused("@....d.\n......g", "patroller")
    run.do(Wait(), 4)
    assert run.seen.odds.cover == 50


def test_a_breacher_closes_in_before_it_fires():
    run = roused("@......g", "breacher")
    while not {"they_hit", "they_miss"} & set(run.notes):
        run.do(Wait())
    assert run.foe_at == (3, 1)


def test_a_flanker_walks_round_your_cover_before_he_shoots():
    run = roused("......\n......\n@d...g", "flanker")
    before = run.seen.threat
    while not run.events(Shot):
        run.do(Wait())
    assert "they_flank" in run.notes
    assert run.seen.threat > 1.5 * before


def test_a_pinned_enemy_ducks_instead_of_shooting():
    run = roused("@...dg", "patroller").wear("smg")
    run.foe.body.health = 500
    run.do(Fire(run.seen.id), 4)
    assert "they_duck" in run.notes
    assert not {"they_hit", "they_miss"} & set(run.notes)


def test_one_player_pins_while_another_flanks():
    ann, bob = party("1...dg\n......\n......\n2.....", g=enemy("patroller"))
    ann.wear("smg").rouse().foe.body.health = 500
    bob.do(Wait())
    for _ in range(5):
        ann.do(Fire(ann.seen.id))
        bob.walk("e")
    assert (ann.seen.doing, bob.view.vitals.health, bob.seen.odds.cover) == ("duck", 30, 100)


def test_an_enemy_covers_the_corner_that_you_went_round_for_a_while():
    run = roused(".#####\n.#####\n@....g", "flanker")
    run.walk("n", "n")
    run.do(Wait(), 1)
    assert (run.foe.mind.tactic, run.foe_at) == ("lie_in_wait", (6, 3))
    run.do(Wait(), 6)
    assert run.foe_at[0] < 6


def test_a_marksman_backs_away_from_whoever_is_close():
    run = roused("@.g....", "marksman")
    run.do(Wait(), 2)
    assert run.foe_at == (4, 1)


def test_a_runner_never_fires_twice_from_one_place_and_is_hard_to_hit_on_the_way():
    run, dodges = roused("......\n......\n@..g..\n......\n......", "runner"), set()
    for _ in range(12):
        run.do(Wait())
        dodges.add(run.seen.odds.dodge)
    places = [one.source for one in run.events(Shot)][::2]
    assert len(places) > 3
    # A magazine holds two bursts.
    assert all(first != second for first, second in zip(places[::2], places[1::2], strict=False))
    assert dodges == {0, 30}


def test_a_breacher_keeps_behind_a_shield_until_he_is_in_range():
    run = roused("........\n@.....gh\n........", "shield_bearer", h=enemy("breacher"))
    for _ in range(5):
        run.do(Wait())
        breacher, bearer = run.the("breacher"), run.the("shield_bearer")
        assert (breacher.odds.cover, breacher.odds.behind) == (30, (bearer.at,))
    assert bearer.at[0] < breacher.at[0] < 7


def test_a_dog_shows_its_run_and_its_bite_as_one_intent_and_the_bite_slows():
    run = roused("@....g", "dog")
    run.wait_for(lambda: run.seen.intent and run.seen.intent.act == "strike")
    assert (run.wounds, run.seen.intent.path, run.seen.intent.times) == (0, ((2, 1),), 1)
    run.do(Wait())
    assert (run.wounds, list(run.view.vitals.effects)) == (2, ["slowed"])
