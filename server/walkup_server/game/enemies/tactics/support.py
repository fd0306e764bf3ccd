"""Tactics that make the others more dangerous, or the ground."""

from msgspec.structs import replace

from walkup_server.content.schema.benefits import Benefit
from walkup_server.engine.energy import READY
from walkup_server.game.actions import inventory
from walkup_server.game.creatures.benefits import apply_benefit
from walkup_server.game.enemies.navigation import clear_ground, walk
from walkup_server.game.enemies.tactics import positioning
from walkup_server.game.enemies.tactics.plans import Plan, dashing, going, turns_worked, waiting
from walkup_server.game.enemies.tactics.throws import device_in_pack
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fact, Shouted, subject_of
from walkup_server.game.model.fighting import Act
from walkup_server.game.model.outcomes import Done, Outcome
from walkup_server.game.model.scene import Scene, free_tile_near
from walkup_server.game.model.spawn import new_enemy
from walkup_shared.geometry.grid import STEPS, Cell, bearing, distance, grown, has, steps_between
from walkup_shared.geometry.routes import route

_DRESSINGS, _DRESSING, _RALLY_TURNS, _BUILDS, _REVIVALS = 3, 7, 6, 20, 2


def build(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Set up one machine, and after that rebuild wrecks in sight, until the parts run out."""
    mind, kind = enemy.enemy_mind, scene.pack.enemy[enemy.kind].deploys
    wrecks = [one for one in _remains(scene, enemy) if one.kind == scene.pack.enemy[kind].remains]
    if mind.spent.count("build") >= (_BUILDS if wrecks else 1):
        return None
    if wrecks and steps_between(enemy.at, wrecks[0].at) > 1:
        way = route(enemy.at, grown(1 << wrecks[0].at), clear_ground(scene, enemy))
        return going(scene, enemy, way)
    if mind.tactic != "build":
        return waiting(act=Act.WORK, count=2)

    def do() -> Done:
        at = wrecks[0].at if wrecks else free_tile_near(scene, enemy.at)
        for wreck in wrecks[:1]:
            scene.floor.entities.remove(wreck)
        mind.spent.append("build")
        _bring_in(scene, enemy, kind, at)
        return Done(2 * READY, [Did(subject_of(enemy), Deed.BUILT, f"kind.{kind}")])

    return Plan(Act.WORK, do, count=1)


def revive(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Kneel by a body in sight, and in a few turns get it up again with half its health."""
    mind, bodies = enemy.enemy_mind, [one for one in _remains(scene, enemy) if one.was]
    if not bodies or mind.spent.count("revive") >= _REVIVALS:
        return None
    body = min(bodies, key=lambda one: steps_between(enemy.at, one.at))
    if steps_between(enemy.at, body.at) > 1:
        free = clear_ground(scene, enemy)
        return dashing(scene, enemy, grown(1 << body.at) & free & ~(1 << body.at), free)
    left = scene.pack.rules.fight.revive_turns - turns_worked(enemy, "revive")
    if left > 1:
        return replace(waiting(act=Act.WORK, count=left), at=body.at)

    def do() -> Done:
        scene.floor.entities.remove(body)
        mind.spent.append("revive")
        friend = _bring_in(scene, enemy, body.was, body.at)
        friend.body.health, friend.gear.pack = max(1, friend.body.health // 2), []
        enemy_states.become_alert(friend, mind.lead or body.at)
        mind.streak = -1
        return Done(READY, [Did(subject_of(enemy), Deed.RAISED, f"kind.{body.was}")])

    return Plan(Act.WORK, do, at=body.at, count=1)


def patch_up(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    friends = [
        one for one in positioning.friends(scene, enemy) if not scene.has_trait(one, "machine")
    ]
    hurt = [one for one in friends if one.body.max_health - one.body.health >= _DRESSING // 2]
    if not hurt or enemy.enemy_mind.spent.count("patch_up") >= _DRESSINGS:
        return None
    patient = min(hurt, key=lambda one: steps_between(enemy.at, one.at))
    if steps_between(enemy.at, patient.at) > 1:
        free = clear_ground(scene, enemy)
        return dashing(scene, enemy, grown(1 << patient.at) & free, free)

    def do() -> Done:
        enemy.enemy_mind.spent.append("patch_up")
        care = Benefit(heal=_DRESSING, cures=(scene.pack.rules.bleeding.effect,))
        patched = Did(subject_of(enemy), Deed.PATCHED_UP, f"kind.{patient.kind}")
        return Done(READY, [patched, *apply_benefit(scene, patient, care)])

    return Plan(Act.WORK, do, at=patient.at)


def rally(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Friends in sight fight better, and get up from being pinned."""
    effect = scene.pack.enemy[enemy.kind].deploys
    friends = [one for one in positioning.friends(scene, enemy) if effect not in one.body.effects]
    if not (foe and friends) or enemy.enemy_mind.tactic == "rally":
        return None

    def do() -> Done:
        cures = (scene.pack.rules.pinned.effect,)
        orders = Benefit(effect=effect, turns=_RALLY_TURNS, cures=cures)
        facts: list[Fact] = [Shouted(subject_of(enemy), "rally")]
        for one in friends:
            facts += apply_benefit(scene, one, orders)
        return Done(READY, facts)

    return Plan(Act.WORK, do)


def lay_trap(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Set one underfoot, and step back from it."""
    mind, index = enemy.enemy_mind, device_in_pack(scene, enemy, fused=False)
    if index is None or mind.lead is None or mind.tactic == "lay_trap":
        return None
    back = enemy.at + STEPS[bearing(mind.lead, enemy.at)]
    free = clear_ground(scene, enemy) & scene.tiles(scene.pack.tiles.walkable)
    if distance(enemy.at, mind.lead) < 3 or not has(free, back):
        return None

    def do() -> Outcome:
        if not isinstance(laid := inventory.use(scene, enemy, index), Done):
            return laid
        step = walk(scene, enemy, back)
        return Done(READY, [*laid.facts, *(step.facts if step else ())])

    return Plan(Act.WORK, do, path=[back])


def _remains(scene: Scene, enemy: Entity) -> list[Entity]:
    """Those in its sight that nobody stands on."""
    clear = scene.sight(enemy.at) & ~scene.occupied()
    return [one for one in scene.floor.entities.remains if has(clear, one.at)]


def _bring_in(scene: Scene, maker: Entity, kind: str, at: Cell) -> Entity:
    """A new enemy, who will leave no loot."""
    facing = bearing(at, maker.enemy_mind.lead or at)
    made = scene.floor.entities.add(new_enemy(scene.pack, kind, at, facing, maker.dice.fork()))
    made.enemy_mind.empty_handed = True
    return made
