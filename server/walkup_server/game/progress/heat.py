"""Heat, which belongs to the run, and the enemies who come by the stairs."""

from walkup_server.content.schema.pack import Pack
from walkup_server.engine.dice import Dice
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.facts import Announced, Fact, News, Told, subject_at
from walkup_server.game.model.floor import Floor, Incoming
from walkup_server.game.model.run import HEAT_SHARES, Run
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import new_enemy
from walkup_server.game.motion import bring_onto_floor
from walkup_server.game.senses.enemy_awareness import look_out
from walkup_shared.geometry.grid import DIRECTIONS, Cell
from walkup_shared.geometry.routes import route

_SQUAD_TURNS, _HUNTER_REACH, _MOST_SENT = 6, 6, 12
_WARNING = 7
"""The tenths of a level at which the next one's rule is announced."""


def tenths(pack: Pack, run: Run) -> int:
    """How far the heat is toward its next level."""
    return 10 * run.heat // (HEAT_SHARES * pack.rules.heat.level) % 10


def rule_at(pack: Pack, run: Run, heat: int) -> str:
    """The tower rule that a level brings, if any."""
    rules = pack.mode[run.mode].heat.rules[: pack.rules.heat.top]
    return rules[heat - 1] if 0 < heat <= len(rules) else ""


def count_action(scene: Scene, player: Entity) -> list[Fact]:
    if not scene.mode.heat.by_time:
        return []
    shares = HEAT_SHARES // len(scene.run.members)
    return _raise_heat(scene, shares // 2 if scene.has_trait(player, "low_profile") else shares)


def count_shot(scene: Scene, shooter: Entity, noise: int) -> list[Fact]:
    """Raise the heat for a loud shot, which is heard on other floors."""
    rules = scene.pack.rules
    loud = shooter.seat is not None and noise > rules.glass_noise
    return _count_deed(scene, rules.heat.shot) if loud else []


def report(scene: Scene, place: Cell, actions: int) -> list[Fact]:
    """An alarm or a radio call says where the players are, and is worth this many actions."""
    scene.floor.reported = place
    return _count_deed(scene, actions)


def shift(scene: Scene, actions: int) -> list[Fact]:
    """Raise the heat by this many actions' worth, or lower it."""
    if actions > 0:
        return _count_deed(scene, actions)
    scene.run.heat = max(0, scene.run.heat + HEAT_SHARES * actions)
    return []


def cool(scene: Scene, percent: int = 100) -> None:
    """Lower the heat by a part of a level."""
    shift(scene, -(scene.pack.rules.heat.level * percent // 100))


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


def _count_deed(scene: Scene, actions: int) -> list[Fact]:
    """A party meets more enemies, and has more to do, so each deed counts for less."""
    shares = HEAT_SHARES * actions * scene.mode.heat.gain // 100
    if any(scene.has_trait(one, "low_profile") for one in scene.players()):
        shares //= 2
    return _raise_heat(scene, shares // len(scene.run.members))


def _raise_heat(scene: Scene, shares: int) -> list[Fact]:
    pack, run, rules = scene.pack, scene.run, scene.pack.rules.heat
    before, top = run.heat_level(pack), HEAT_SHARES * rules.level * rules.top
    was_warned, coming = tenths(pack, run) >= _WARNING, rule_at(pack, run, before + 1)
    run.heat += shares
    if coming and not was_warned:
        # However great the deed, the warning comes before the rule.
        run.heat = min(run.heat, HEAT_SHARES * rules.level * (before + 1) - 1)
    is_over = run.heat >= top + HEAT_SHARES * rules.wave
    run.heat = top if is_over else run.heat
    # A top level with a rule sends no more, or the fight with each squad would bring the next.
    wave = is_over and not rule_at(pack, run, rules.top)
    if wave or run.heat_level(pack) > before:
        return send_squad(scene)
    if coming and not was_warned and tenths(pack, run) >= _WARNING:
        words: dict[str, int | str] = {"what": f"tower_rule.{coming}"}
        return [Told(subject_at(0), "heat_near", words, "bad", everywhere=True)]
    return []


def send_squad(scene: Scene, *, from_above: bool = False) -> list[Fact]:
    """Start a squad along the stairs.

    It makes for wherever the players were last reported, and then walks between the stairs.
    """
    pack, floor, heat = scene.pack, scene.floor, scene.run.heat_level(scene.pack)
    sent = len(floor.incoming) + sum(one.enemy_mind.empty_handed for one in scene.enemies())
    landing = floor.exit if from_above else floor.start
    if not (kinds := pack.zone[floor.zone].squad) or sent >= _MOST_SENT or landing is None:
        return []
    dice = Dice.named(scene.run.seed, "squad", floor.number, floor.ticks + sent)
    ends = (floor.exit, floor.start) if from_above else (floor.start, floor.exit)
    beat = [at for at in (*ends, floor.reported) if at is not None]
    for number in range(1 + (max(1, heat) + scene.run.playing) // 2):
        enemy = new_enemy(pack, dice.weighted(kinds), landing, "n", dice.fork(), "patrol")
        mind = enemy.enemy_mind
        mind.beat, mind.lead, mind.empty_handed = list(beat), beat[-1], True
        floor.expect(enemy, landing, _SQUAD_TURNS + number)
    return [Announced(subject_at(floor.start), News.SQUAD)]
