"""Heat, which belongs to the run, and the enemies who come by the stairs."""

from walkup_server.content.schema.pack import Pack
from walkup_server.engine.dice import Dice
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.facts import Announced, Fact, News, subject_at
from walkup_server.game.model.floor import Floor, Incoming
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import new_enemy
from walkup_server.game.motion import bring_onto_floor
from walkup_server.game.senses.enemy_awareness import look_out
from walkup_shared.geometry.grid import DIRECTIONS, Cell
from walkup_shared.geometry.routes import route

_SHARES = 12
"""Heat is kept in twelfths of an action, which any size of party divides."""
_SQUAD_TURNS, _HUNTER_REACH, _MOST_SENT = 6, 6, 12


def level(pack: Pack, run: Run) -> int:
    return run.heat // (_SHARES * pack.rules.heat.level)


def count_action(scene: Scene, player: Entity) -> list[Fact]:
    shares = _SHARES // len(scene.run.members)
    return _raise_heat(scene, shares // 2 if scene.has_trait(player, "low_profile") else shares)


def count_shot(scene: Scene, shooter: Entity, noise: int) -> list[Fact]:
    """Raise the heat for a loud shot, which is heard on other floors."""
    rules = scene.pack.rules
    loud = shooter.seat is not None and noise > rules.glass_noise
    return _raise_heat(scene, _SHARES * rules.heat.shot // len(scene.run.members)) if loud else []


def report(scene: Scene, place: Cell, actions: int) -> list[Fact]:
    """An alarm or a radio call says where the players are, and is worth this many actions."""
    scene.floor.reported = place
    return _raise_heat(scene, _SHARES * actions)


def shift(scene: Scene, actions: int) -> list[Fact]:
    """Raise the heat by this many actions' worth, or lower it."""
    if actions > 0:
        return _raise_heat(scene, _SHARES * actions)
    scene.run.heat = max(0, scene.run.heat + _SHARES * actions)
    return []


def cool(pack: Pack, run: Run) -> None:
    run.heat = max(0, run.heat - _SHARES * pack.rules.heat.level)


def pursue(scene: Scene, stairs: Cell, to: Floor, landing: Cell) -> list[Fact]:
    """Hunters who have just seen a player at the stairs come after them."""
    facts: list[Fact] = []
    for enemy in scene.enemies():
        mind = enemy.enemy_mind
        hot = mind.state is ALERT and mind.lead == stairs and enemy.energy.speed
        way = (
            scene.pack.tiles.walkable
            if scene.has_trait(enemy, "no_hands")
            else scene.pack.tiles.passable
        )
        gap = len(route(enemy.at, 1 << stairs, scene.tiles(way))) if hot else 0
        if 0 < gap <= _HUNTER_REACH and scene.has_trait(enemy, "hunter"):
            scene.floor.entities.remove(enemy)
            mind.beat, mind.lead, mind.examined = [landing], landing, b""
            to.expect(enemy, landing, gap + 1)
            facts = [Announced(subject_at(landing), News.PURSUED)]
    return facts


def arrive(scene: Scene) -> list[Fact]:
    """Bring in the enemies who are due off the stairs.

    Each looks round the landing as it comes out, but must still notice a player to attack.
    """
    if not scene.floor.incoming:
        return []
    floor, facts = scene.floor, list[Fact]()
    due, floor.incoming = (
        [one.enemy for one in floor.incoming if one.turns <= 1],
        [Incoming(one.turns - 1, one.enemy) for one in floor.incoming if one.turns > 1],
    )
    for enemy in due:
        enemy.energy.stored = 0
        enemy_states.search(enemy, enemy.enemy_mind.lead)
        facts += bring_onto_floor(scene, enemy, enemy.at)
        if enemy.body.health:
            facts += _look_round(scene, enemy)
    return facts


def _look_round(scene: Scene, enemy: Entity) -> list[Fact]:
    for way in DIRECTIONS[::2]:
        enemy.enemy_mind.facing = way
        if noticed := look_out(scene, enemy, own_turn=True):
            return noticed
    return []


def _raise_heat(scene: Scene, shares: int) -> list[Fact]:
    pack, run, rules = scene.pack, scene.run, scene.pack.rules.heat
    before, top = level(pack, run), _SHARES * rules.level * rules.top
    run.heat += shares
    wave = run.heat >= top + _SHARES * rules.wave
    run.heat = top if wave else run.heat
    return send_squad(scene) if wave or level(pack, run) > before else []


def send_squad(scene: Scene) -> list[Fact]:
    """Start a squad up the stairs.

    It makes for wherever the players were last reported, and then walks between the stairs.
    """
    pack, floor, heat = scene.pack, scene.floor, level(scene.pack, scene.run)
    sent = len(floor.incoming) + sum(one.enemy_mind.empty_handed for one in scene.enemies())
    if not (kinds := pack.zone[floor.zone].squad) or sent >= _MOST_SENT:
        return []
    dice = Dice.named(scene.run.seed, "squad", floor.number, floor.ticks)
    beat = [at for at in (floor.start, floor.exit, floor.reported) if at is not None]
    for number in range(1 + (max(1, heat) + len(scene.run.members)) // 2):
        enemy = new_enemy(pack, dice.weighted(kinds), floor.start, "n", dice.fork(), "patrol")
        mind = enemy.enemy_mind
        mind.beat, mind.lead, mind.empty_handed = list(beat), beat[-1], True
        floor.expect(enemy, floor.start, _SQUAD_TURNS + number)
    return [Announced(subject_at(floor.start), News.SQUAD)]
