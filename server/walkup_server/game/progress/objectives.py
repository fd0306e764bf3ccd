"""A floor's objective: how much of it is left, and what comes of it."""

from itertools import chain
from typing import assert_never

from walkup_server.content.schema.benefits import Benefit
from walkup_server.content.schema.progress import Objective
from walkup_server.game.building.destruction import smash
from walkup_server.game.creatures.benefits import apply_benefit, spend_key
from walkup_server.game.model.entities import ALERT
from walkup_server.game.model.facts import Fact, Told, subject_at
from walkup_server.game.model.floor import ActiveObjective
from walkup_server.game.model.scene import Scene
from walkup_server.game.progress import heat
from walkup_shared.geometry.grid import cells


def left(scene: Scene, objective: Objective) -> int:
    match objective.goal:
        case "collect":
            return scene.pack.item[objective.subject].key not in scene.run.keys
        case "switch":
            return scene.tiles(scene.pack.tiles.named(objective.subject)).bit_count()
        case "free":
            return sum(one.is_hostage for one in scene.floor.entities.captives)
        case "stop":
            return sum(one.kind == objective.subject for one in scene.floor.entities)
        case "unseen":
            return not any(
                scene.tile(one.at).stairs and one.at != scene.floor.start for one in scene.players()
            )
        case _:
            assert_never(objective.goal)


def is_barred(scene: Scene) -> bool:
    return bool(scene.floor.task and scene.pack.objective[scene.floor.task.objective].bars)


def targets(scene: Scene) -> bytes | None:
    """The table of the terrain that has still to be walked into."""
    objective = scene.pack.objective[scene.floor.task.objective] if scene.floor.task else None
    return (
        scene.pack.tiles.named(objective.subject)
        if objective and objective.goal == "switch"
        else None
    )


def review(scene: Scene) -> list[Fact]:
    if not (task := scene.floor.task) or task.holding:
        return []
    objective = scene.pack.objective[task.objective]
    if objective.goal == "unseen" and any(one.enemy_mind.state is ALERT for one in scene.enemies()):
        return fail(scene)
    if objective.goal == "free" and task.lost_a_hostage:
        return fail(scene)
    if left(scene, objective):
        return []
    if not objective.hold:
        return _succeed(scene, task)
    task.holding, task.turns = True, objective.hold
    scene.floor.reported = next((one.at for one in scene.players()), None)
    return heat.send_squad(scene)


def tick(scene: Scene) -> list[Fact]:
    if not ((task := scene.floor.task) and task.turns):
        return review(scene)
    task.turns -= 1
    if task.turns:
        return review(scene)
    if task.holding:
        return _succeed(scene, task)
    table = targets(scene)
    doomed = cells(scene.tiles(table)) if table else ()
    return fail(scene) + [fact for at in doomed for fact in smash(scene, subject_at(at), at)]


def unbar(scene: Scene) -> list[Fact]:
    """Open stairs that an objective bars, without its reward."""
    if not is_barred(scene):
        return []
    scene.floor.task = None
    return [Told(subject_at(0), "unbarred", {}, "good")]


def fail(scene: Scene) -> list[Fact]:
    task, scene.floor.task = scene.floor.task, None
    return (
        [Told(subject_at(0), "failed", {"what": f"objective.{task.objective}"}, "bad")]
        if task
        else []
    )


def _succeed(scene: Scene, task: ActiveObjective) -> list[Fact]:
    """Reward an objective. Each lowers the heat, and may give an item to each player."""
    objective, word = scene.pack.objective[task.objective], f"objective.{task.objective}"
    scene.floor.task = None
    if objective.goal == "collect":
        spend_key(scene, scene.pack.item[objective.subject].key)
    heat.cool(scene, scene.mode.heat.cooling)
    scene.run.remember(scene.floor.number, "achieved", word)
    gifts = (
        apply_benefit(scene, player, Benefit(gives=objective.reward)) for player in scene.players()
    )
    return [Told(subject_at(0), "achieved", {"what": word}, "good"), *chain.from_iterable(gifts)]
