"""Runs that begin part of the way up the real tower."""

from itertools import count

from tests.support.drawn import Party, tower
from walkup_protocol.actions import (
    Crouch,
    Stairs,
)
from walkup_server.content.loader import built_in
from walkup_server.engine.dice import Dice
from walkup_server.game.generation.contents import deal
from walkup_server.game.model.spawn import new_enemy, new_hostage
from walkup_server.game.progress.stairs import floor_numbered, put
from walkup_server.game.senses.player_memory import learn
from walkup_server.view.match import Match

PACK = built_in()


def on_the_roof(freed=0, tied=0, plan="getaway"):
    """Arrived from a floor on which a lieutenant has been left."""
    run = tower(next(n for n in count() if deal.finale(str(n), PACK.mode["express"]) == plan))
    put(PACK, run.match.run, run.seat, 7, floor_numbered(PACK, run.match.run, 7).start)
    state, below = run.match.run, run.scene.floor
    state.floors, below.task, below.omen = {7: below}, None, None
    learn(run.scene, run.seat, run.scene.bounds)
    below.entities.members = [run.me]
    below.entities.add(new_enemy(PACK, "bailiff", below.start, "n", Dice(1)))
    for _ in range(tied):
        below.entities.add(new_hostage("doctor", below.start))
    below.hazard = ""
    for kind in deal.lieutenants(state.seed, PACK.mode["express"]).values():
        state.remember(7, "stopped", f"kind.{kind}")
    state.saved, run.me.at = ["doctor"] * freed, below.exit
    run.toughen().do(Crouch())
    run.do(Stairs("up"))
    return run


def duo_on(number):
    tables = Party(Match.begin(built_in(), "1", "express", "normal", 2)).tables
    run = tables[0].match.run
    for one in tables:
        put(built_in(), run, one.seat, number, floor_numbered(built_in(), run, number).start)
        learn(one.scene, one.seat, one.scene.bounds)
        one.toughen()
    for one in tables[0].scene.enemies():
        tables[0].scene.floor.entities.remove(one)
    run.saved = ["doctor"] * 40
    return tables
