"""Tactics that make the others more dangerous, or the ground."""

from walkup_server.content.schema.benefits import Benefit
from walkup_server.engine.energy import READY
from walkup_server.game.actions import inventory
from walkup_server.game.actions.throwing import throw
from walkup_server.game.creatures.benefits import apply_benefit
from walkup_server.game.enemies.navigation import clear_ground, head_for, walk
from walkup_server.game.enemies.tactics import positioning
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Shouted, subject_of
from walkup_server.game.model.outcomes import Done, Outcome
from walkup_server.game.model.scene import Scene, free_tile_near
from walkup_server.game.model.spawn import new_enemy
from walkup_server.game.progress import heat
from walkup_shared.geometry.grid import STEPS, bearing, distance, grown, has, line, steps_between

_DRESSINGS, _DRESSING, _RALLY_TURNS, _BETWEEN_CALLS = 3, 7, 6, 14
_BUILDS = 20


def build(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Set up one machine, and after that rebuild wrecks in sight, until the parts run out."""
    mind, kind = enemy.enemy_mind, scene.pack.enemy[enemy.kind].deploys
    seen, occupied = scene.sight(enemy.at), scene.occupied()
    wrecks = [
        one
        for one in scene.floor.entities
        if one.kind == scene.pack.enemy[kind].remains and has(seen & ~occupied, one.at)
    ]
    if mind.spent.count("build") >= (_BUILDS if wrecks else 1):
        return None
    if wrecks and steps_between(enemy.at, wrecks[0].at) > 1:
        return head_for(scene, enemy, grown(1 << wrecks[0].at), clear_ground(scene, enemy))
    if mind.tactic != "build":
        return Done(READY, [Shouted(subject_of(enemy), "build")])
    at = wrecks[0].at if wrecks else free_tile_near(scene, enemy.at)
    for wreck in wrecks[:1]:
        scene.floor.entities.remove(wreck)
    mind.spent.append("build")
    machine = new_enemy(scene.pack, kind, at, bearing(at, mind.lead or at), enemy.dice.fork())
    scene.floor.entities.add(machine).enemy_mind.empty_handed = True
    return Done(2 * READY, [Did(subject_of(enemy), Deed.BUILT, f"kind.{kind}")])


def patch_up(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    friends = [
        one for one in positioning.friends(scene, enemy) if not scene.has_trait(one, "machine")
    ]
    hurt = [one for one in friends if one.body.max_health - one.body.health >= _DRESSING // 2]
    if not hurt or enemy.enemy_mind.spent.count("patch_up") >= _DRESSINGS:
        return None
    patient = min(hurt, key=lambda one: steps_between(enemy.at, one.at))
    if steps_between(enemy.at, patient.at) > 1:
        return head_for(
            scene,
            enemy,
            1 << patient.at,
            clear_ground(scene, enemy),
            scene.pack.rules.sprinting_step,
        )
    enemy.enemy_mind.spent.append("patch_up")
    care = Benefit(heal=_DRESSING, cures=(scene.pack.rules.bleeding.effect,))
    return Done(
        READY,
        [
            Did(subject_of(enemy), Deed.PATCHED_UP, f"kind.{patient.kind}"),
            *apply_benefit(scene, patient, care),
        ],
    )


def rally(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Friends in sight fight better, and get up from being pinned."""
    effect = scene.pack.enemy[enemy.kind].deploys
    friends = [one for one in positioning.friends(scene, enemy) if effect not in one.body.effects]
    if not (foe and friends) or enemy.enemy_mind.tactic == "rally":
        return None
    orders = Benefit(effect=effect, turns=_RALLY_TURNS, cures=(scene.pack.rules.pinned.effect,))
    return Done(
        READY,
        [
            Shouted(subject_of(enemy), "rally"),
            *(fact for one in friends for fact in apply_benefit(scene, one, orders)),
        ],
    )


def lay_trap(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Set one underfoot, and step back from it."""
    index, lead = device_in_pack(scene, enemy, fused=False), enemy.enemy_mind.lead
    if (
        index is None
        or lead is None
        or distance(enemy.at, lead) < 3
        or enemy.enemy_mind.tactic == "lay_trap"
    ):
        return None
    back = enemy.at + STEPS[bearing(lead, enemy.at)]
    if not has(clear_ground(scene, enemy) & scene.tiles(scene.pack.tiles.walkable), back):
        return None
    laid, step = inventory.use(scene, enemy, index), walk(scene, enemy, back)
    return (
        Done(READY, [*laid.facts, *(step.facts if step else ())])
        if isinstance(laid, Done)
        else None
    )


def smoke_screen(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    """Put smoke between itself and the foe, to close in behind."""
    index = device_in_pack(scene, enemy, fused=True)
    if not foe or index is None or distance(enemy.at, foe.at) < 4:
        return None
    return throw(scene, enemy, index, line(enemy.at, foe.at)[-2])


def summon(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Call a squad, again and again."""
    mind = enemy.enemy_mind
    mind.patience -= 1
    if mind.patience > 0 or mind.lead is None:
        return None
    mind.patience, scene.floor.reported = _BETWEEN_CALLS, mind.lead
    return Done(READY, [Shouted(subject_of(enemy), "summon"), *heat.send_squad(scene)])


def device_in_pack(scene: Scene, enemy: Entity, *, fused: bool) -> int | None:
    devices = (scene.pack.device.get(scene.pack.item[one.kind].device) for one in enemy.gear.pack)
    return next(
        (at for at, one in enumerate(devices) if one and (one.fuse is not None) == fused), None
    )
