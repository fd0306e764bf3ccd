"""Whatever a player puts together, time passes, chains end, and a replay is exact."""

import random

import pytest

from tests.support.drawn import Table, enemy, table, tile
from walkup_client.bots.styles.loud import Loud
from walkup_client.bots.styles.random_play import RandomPlay
from walkup_protocol.actions import Stop
from walkup_protocol.events import Note
from walkup_server.content.loader import built_in
from walkup_server.game.model.spawn import new_thing
from walkup_server.game.triggers.firing import MOST_FIRINGS
from walkup_server.view.match import Match

PACK = built_in()
NAMED = [name for name, one in PACK.item.items() if one.family]
CROWD = """
    ..ggg..d.hh.
    @.ggg0.d.hh.
    ..gg...~~.hi
    ....d..~~..i
"""


def random_build(seed):
    """Far more than a run could have, against a crowd that dies at a touch."""
    chance = random.Random(seed)
    kinds = chance.sample(list(PACK.enemy)[:23], 3)
    marks = dict(zip("ghi", map(enemy, kinds), strict=True))
    run = table(CROWD, seed=str(seed), **marks, **{"0": tile("gas_bottle")}).toughen()
    run.me.body.perks += chance.sample(list(PACK.perk), chance.choice([8, 20, len(PACK.perk)]))
    for name in chance.sample(NAMED, 6):
        run.me.gear.worn[PACK.item[name].slot] = new_thing(PACK, name)
    run.me.gear.ammo = dict(PACK.rules.ammo)
    for one in run.scene.enemies():
        one.body.health = chance.choice([1, 2, one.body.health])
    run.do(Stop())
    return Table(Match.load(run.match.pack, run.match.save())), chance


@pytest.mark.parametrize("seed", range(40))
def test_no_build_has_an_endless_chain_or_endless_free_turns_and_each_replays_exactly(seed):
    run, chance = random_build(seed)
    opening, played, free, fired = run.match.save(), [], 0, 0
    bots = [Loud(run.view, ""), Loud(run.view, ""), RandomPlay(run.view, str(seed))]
    while len(played) < 60 and not run.view.summary:
        ticks, actions = run.scene.floor.ticks, run.seat.deeds.actions
        played.append(None if run.view.order else chance.choice(bots).decide(run.view))
        if isinstance(frame := run.do(played[-1]), str):
            continue
        notes = [one.id for one in frame.events if isinstance(one, Note)]
        fired += notes.count("you_triggered")
        free = free + run.seat.deeds.actions - actions if run.scene.floor.ticks == ticks else 0
        assert notes.count("you_triggered") <= 2 * MOST_FIRINGS
        assert free <= 1
    twin = Table(Match.load(run.match.pack, opening))
    for number, action in enumerate(played):
        twin.do(action)
        if number % 7 == 0:
            twin = Table(Match.load(twin.match.pack, twin.match.save()))
    assert (twin.match.run.digest(), fired > 0) == (run.match.run.digest(), True)
