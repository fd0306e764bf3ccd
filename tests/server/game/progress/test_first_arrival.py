from tests.support.high_floors import duo_on, on_the_roof
from walkup_protocol.actions import Crouch, Stairs
from walkup_server.game.model.facts import Fate
from walkup_server.game.progress import downed
from walkup_server.game.senses.player_memory import learn


def test_rescues_earn_help_on_the_roof():
    unaided, aided = on_the_roof(0, 10), on_the_roof(9, 1)
    assert len(unaided.scene.enemies()) - len(aided.scene.enemies()) == 2
    assert aided.notes.count("about") - unaided.notes.count("about") == 3


def climb(table, stairs):
    table.scene.floor.task, table.me.at = None, stairs
    learn(table.scene, table.seat, table.scene.bounds)
    table.do(Crouch())
    table.do(Stairs("up"))


def test_each_player_gets_the_gifts_on_the_roof_and_the_guards_are_thinned_once():
    ann, bob = duo_on(7)
    stairs = ann.scene.floor.exit
    climb(ann, stairs)
    guards = len(ann.scene.enemies())
    climb(bob, stairs)
    assert len(bob.scene.enemies()) == guards
    assert ["flashbang" in [one.kind for one in t.me.gear.pack] for t in (ann, bob)] == [True] * 2


def test_a_captive_who_works_loose_on_the_roof_brings_the_help_that_was_earned():
    _, bob = duo_on(7)
    bob.match.run.takeoff = 10**6
    downed.capture(bob.scene, bob.seat)
    guards = {one.id for one in bob.match.run.floors[8].entities.enemies}
    downed.set_free(bob.scene, bob.seat, Fate.ESCAPED)
    assert len(guards - {one.id for one in bob.match.run.floors[8].entities.enemies}) == 2
