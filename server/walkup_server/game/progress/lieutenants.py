"""A run's lieutenants: who is in charge, and how one falls back a floor."""

from walkup_server.content.schema.pack import Pack
from walkup_server.game.creatures.bosses import leave_in_smoke
from walkup_server.game.creatures.effects import cure
from walkup_server.game.generation.contents import deal
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Retreated, Told, subject_at, subject_of
from walkup_server.game.model.floor import PlanMark
from walkup_server.game.model.run import Retreat, Run
from walkup_server.game.model.scene import Scene
from walkup_server.game.motion import bring_onto_floor
from walkup_server.game.progress.placing import unseen_ground
from walkup_shared.geometry.grid import bearing, cells
from walkup_shared.geometry.routes import rings

_PATCHED_UP = 70
"""The percentage of his health that he has by the time that he is met again."""


def dealt(pack: Pack, run: Run) -> dict[int, str]:
    """By floor. A rescue meets only those of the floors that it crosses."""
    every = deal.lieutenants(run.seed, pack.mode[run.mode])
    return {n: kind for n, kind in every.items() if run.first <= n <= (run.goal or n)}


def is_beaten(run: Run, kind: str) -> bool:
    return run.has_done("stopped", f"kind.{kind}")


def in_charge(pack: Pack, run: Run, floor: int) -> list[str]:
    """Each takes charge above the floor of the one before, and stays so until he is beaten."""
    posts = dealt(pack, run)
    return [
        kind
        for below, kind in zip([1, *posts], posts.values(), strict=False)
        if floor > below and not is_beaten(run, kind)
    ]


def introduce(scene: Scene) -> list[Fact]:
    return [
        Told(subject_at(0), "lieutenant_named", {"who": f"kind.{kind}", "floor": floor}, "notice")
        for floor, kind in dealt(scene.pack, scene.run).items()
    ]


def retreat(scene: Scene, enemy: Entity) -> list[Fact] | None:
    """None if he has nowhere left to go, or is in no state to."""
    run, floor = scene.run, scene.floor
    if floor.number in (len(scene.mode.floors), run.goal) or not enemy.energy.speed:
        return None
    facts: list[Fact] = [Retreated(subject_of(enemy))]
    cure(scene, enemy, list(enemy.body.effects))
    floor.entities.remove(enemy)
    floor.remove_mark(f"kind.{enemy.kind}")
    leave_in_smoke(scene, enemy.at)
    enemy_states.forget_all(enemy)
    body = enemy.body
    body.health = max(body.health, body.max_health * _PATCHED_UP // 100)
    run.retreats.append(Retreat(floor.number + 1, enemy))
    run.remember(floor.number, "drove_back", f"kind.{enemy.kind}")
    return facts


def take_up_posts(scene: Scene) -> None:
    """Those who fell back to this floor stand by the way on, as soon as that is out of sight."""
    run, floor = scene.run, scene.floor
    for waiting in [one for one in run.retreats if one.floor == floor.number]:
        goal = floor.exit or next(iter(floor.landmarks.values()), floor.start)
        hidden = unseen_ground(scene)
        outward = rings(1 << goal, scene.tiles(scene.pack.tiles.passable))
        if (at := next((at for ring in outward for at in cells(ring & hidden)), None)) is None:
            return
        run.retreats.remove(waiting)
        enemy, mind = waiting.enemy, waiting.enemy.enemy_mind
        mind.beat, mind.facing, mind.examined = [at], bearing(at, floor.start), b""
        enemy.energy.stored = 0
        bring_onto_floor(scene, enemy, at)
        if scene.mode.marks:
            floor.marks.append(PlanMark("lieutenant", f"kind.{enemy.kind}", enemy.at))
