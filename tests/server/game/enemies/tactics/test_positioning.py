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
    run = roused(".#####\n.#####\n@....g", "patroller")
    run.walk("n", "n")
    run.do(Wait(), 1)
    assert (run.foe.mind.tactic, run.foe_at) == ("lie_in_wait", (6, 3))
    run.do(Wait(), 6)
    assert run.foe_at[0] < 6


def test_a_marksman_backs_away_from_whoever_is_close():
    run = roused("@.g....", "marksman")
    run.do(Wait(), 2)
    assert run.foe_at == (4, 1)
