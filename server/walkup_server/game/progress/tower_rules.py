"""Which tower rules are in force on a floor, and putting them into effect."""

from walkup_server.content.schema.tower_rules import TowerRule
from walkup_server.engine.dice import Dice
from walkup_server.game.creatures.effects import refresh_speed
from walkup_server.game.model.facts import Fact, Shifted, Told, subject_at
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import new_device, new_enemy
from walkup_server.game.progress import heat, lieutenants, midnight
from walkup_server.game.progress.placing import free_tile
from walkup_shared.geometry.grid import DIRECTIONS, STEPS, cells, grown, mask_of
from walkup_shared.geometry.routes import reachable

MOST_AT_ONCE = 3
_TOGETHER, _OVERTIME_A_FLOOR = 2, 2


def in_force(scene: Scene) -> list[str]:
    """The floor's hazard, midnight's, the heat's, and the lieutenants' as far as there is room.

    A place is kept for the heat's, or making a noise would lift a lieutenant's. Those of Overtime
    come on top, a few more on each floor, since the first floors meet a player who has nothing.
    """
    pack, run, floor, mode = scene.pack, scene.run, scene.floor, scene.mode
    is_late = floor.number == len(mode.floors) and midnight.has_struck(pack, run)
    overtime = run.overtime_rules(mode)[: _OVERTIME_A_FLOOR * (floor.number - 1)]
    own = [one for one in (floor.hazard, mode.midnight.rule if is_late else "") if one]
    room = MOST_AT_ONCE - len(own) - (1 if mode.heat.rules else 0)
    theirs = [pack.lieutenant[one].rule for one in lieutenants.in_charge(pack, run, floor.number)]
    theirs = [one for one in theirs if one not in (*own, *overtime)]
    hot = heat.rule_at(pack, run, run.heat_level(pack))
    named = dict.fromkeys([*own, hot, *theirs[:room]])
    usual = [one for one in named if one and one not in overtime]
    return [*usual, *overtime]


def review(scene: Scene) -> list[Fact]:
    """Bring a floor into line with the rules in force, and say what has changed."""
    if not scene.pack.tower_rule:
        return []
    floor, facts = scene.floor, list[Fact]()
    before, floor.rules = floor.rules, in_force(scene)
    for name in [one for one in before if one not in floor.rules]:
        facts.append(Told(subject_at(0), "rule_lifted", {"what": f"tower_rule.{name}"}, "good"))
    for name in [one for one in floor.rules if one not in before]:
        facts.append(Told(subject_at(0), "rule_imposed", {"what": f"tower_rule.{name}"}, "danger"))
    for name in [one for one in floor.rules if one not in floor.imposed]:
        floor.imposed.append(name)
        _set_up(scene, scene.pack.tower_rule[name], Dice.named(scene.run.seed, name, floor.number))
    _renew_effects(scene)
    return [*facts, Shifted(subject_at(0))] if before != floor.rules else []


def _renew_effects(scene: Scene) -> None:
    pack, rules = scene.pack, [scene.pack.tower_rule[one] for one in scene.floor.rules]
    of_players = [one.player_effect for one in rules if one.player_effect]
    of_people = [one.enemy_effect for one in rules if one.enemy_effect]
    of_machines = [one for one in of_people if not pack.effect[one].living]
    for one in scene.floor.entities.actors:
        effects = of_players
        if one.mind:
            effects = of_machines if "machine" in pack.enemy[one.kind].traits else of_people
        if one.body.lasting != effects:
            one.body.lasting = list(effects)
            refresh_speed(scene, one)


def _set_up(scene: Scene, rule: TowerRule, dice: Dice) -> None:
    """Nothing changes where a player is looking, or could stumble on it unawares."""
    pack, floor = scene.pack, scene.floor
    for old, new in rule.retiles.items():
        watched = 0
        for player in floor.entities.characters:
            watched |= scene.sight(player.at)
        for at in cells(scene.tiles(pack.tiles.named(old)) & ~watched & ~scene.occupied()):
            floor.retile(at, pack.tiles.numbers[new])
    _add_enemies(scene, [kind for kind, count in rule.adds.items() for _ in range(count)], dice)
    loot = mask_of(one.at for one in floor.entities if one.thing or one.contents is not None)
    for kind in [kind for kind, count in rule.traps.items() for _ in range(count)]:
        if (spot := free_tile(scene, grown(loot) & ~loot, dice)) is not None:
            floor.entities.add(new_device(pack, kind, spot))


def _add_enemies(scene: Scene, kinds: list[str], dice: Dice) -> None:
    """Those who patrol walk together between the stairs. Others are posted apart, by a wall."""
    pack, floor, tiles = scene.pack, scene.floor, scene.pack.tiles
    near, walls = scene.bounds, grown(scene.tiles(tiles.opaque))
    for kind in kinds:
        patrols = pack.enemy[kind].routine == "patrol"
        if (at := free_tile(scene, near if patrols else walls, dice)) is None:
            continue
        views = [way for way in DIRECTIONS[::2] if scene.tile(at + STEPS[way]).walkable]
        enemy = new_enemy(pack, kind, at, dice.pick(views or DIRECTIONS), dice.fork())
        floor.entities.add(enemy)
        enemy.enemy_mind.empty_handed = True
        if patrols:
            enemy.enemy_mind.beat += [one for one in (floor.exit, floor.fork) if one is not None]
            near = reachable(at, scene.tiles(tiles.walkable), _TOGETHER)
