"""Heat, which belongs to the run, and the enemies who come by the stairs."""

from walkup_server.content.schema import Pack
from walkup_server.engine.dice import Dice
from walkup_server.game.components import Awareness
from walkup_server.game.facts import Announced, Deed, Did, Fact, News, figure, spot
from walkup_server.game.scene import Scene, free_tile_near
from walkup_server.game.spawn import new_enemy
from walkup_server.game.state import Floor, Incoming, Run
from walkup_shared.grid import Cell, steps_between

_SHARES = 12
"""Heat is kept in twelfths of an action, which any size of party divides."""
_SQUAD_TURNS, _HUNTER_REACH = 6, 6


def level(pack: Pack, run: Run) -> int:
    return run.heat // (_SHARES * pack.rules.heat.level)


def count_action(scene: Scene) -> list[Fact]:
    return _warm(scene, _SHARES // len(scene.run.members))


def report(scene: Scene, place: Cell, actions: int) -> list[Fact]:
    """An alarm or a radio call says where the players are, and is worth this many actions."""
    scene.floor.reported = place
    return _warm(scene, _SHARES * actions)


def cool(pack: Pack, run: Run) -> None:
    run.heat = max(0, run.heat - _SHARES * pack.rules.heat.level)


def pursue(scene: Scene, stairs: Cell, to: Floor, landing: Cell) -> list[Fact]:
    """Hunters who have just seen a player at the stairs come after them."""
    facts: list[Fact] = []
    for enemy in scene.enemies():
        mind, gap = enemy.thoughts, steps_between(enemy.at, stairs)
        hot = mind.state is Awareness.ALERT and mind.lead == stairs and gap <= _HUNTER_REACH
        if hot and scene.has_trait(enemy, "hunter"):
            scene.floor.entities.remove(enemy)
            enemy.at, mind.beat, mind.lead = landing, [landing], landing
            mind.examined, mind.marked = b"", []
            to.incoming.append(Incoming(gap + 1, enemy))
            facts = [Announced(spot(landing), News.PURSUED)]
    return facts


def arrive(scene: Scene) -> list[Fact]:
    """They come out searching, so each must still notice a player before it attacks."""
    floor, facts = scene.floor, list[Fact]()
    for one in floor.incoming:
        one.turns -= 1
    for enemy in [one.enemy for one in floor.incoming if one.turns <= 0]:
        enemy.at = free_tile_near(scene, enemy.at)
        mind = enemy.thoughts
        mind.state, mind.route, mind.tactic = Awareness.SEARCHING, [], ""
        enemy.energy.stored = 0
        facts.append(Did(figure(floor.entities.add(enemy)), Deed.ENTERED))
    floor.incoming = [one for one in floor.incoming if one.turns > 0]
    return facts


def _warm(scene: Scene, shares: int) -> list[Fact]:
    pack, run, rules = scene.pack, scene.run, scene.pack.rules.heat
    before, top = level(pack, run), _SHARES * rules.level * rules.top
    run.heat += shares
    wave = run.heat >= top + _SHARES * rules.wave
    run.heat = top if wave else run.heat
    return _send_squad(scene) if wave or level(pack, run) > before else []


def _send_squad(scene: Scene) -> list[Fact]:
    """It makes for wherever the players were last reported, and then walks between the stairs."""
    pack, floor, heat = scene.pack, scene.floor, level(scene.pack, scene.run)
    if not (kinds := pack.zone[floor.zone].squad):
        return []
    dice = Dice.named(scene.run.seed, "squad", floor.number, floor.ticks)
    beat = [at for at in (floor.start, floor.exit, floor.reported) if at is not None]
    for number in range(1 + (heat + len(scene.run.members)) // 2):
        enemy = new_enemy(pack, dice.weighted(kinds), floor.start, "n", dice.fork(), "patrol")
        mind = enemy.thoughts
        mind.beat, mind.lead, mind.empty_handed = list(beat), beat[-1], True
        floor.incoming.append(Incoming(_SQUAD_TURNS + number, enemy))
    return [Announced(spot(floor.start), News.SQUAD, heat)]
