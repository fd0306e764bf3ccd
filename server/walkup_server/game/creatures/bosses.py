"""A boss's phases, and his fall."""

from walkup_server.content.schema.pack import Pack
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Told, subject_at
from walkup_server.game.model.floor import SMOKE
from walkup_server.game.model.scene import Scene, free_tile_near
from walkup_server.game.model.spawn import new_enemy, new_hostage
from walkup_server.game.model.surfaces import spread_from
from walkup_shared.geometry.grid import Cell, bearing

_SMOKE_TURNS, _LIEUTENANT_TURNS = 3, 12


def identity(pack: Pack, kind: str) -> str:
    """The kind that a wound is blamed on. A boss is one person, whichever phase he is in."""
    return (pack.enemy[kind].counts_as or kind) if kind in pack.enemy else kind


def next_phase(scene: Scene, fallen: Entity) -> list[Fact]:
    """Replace a fallen boss with his next phase.

    He gets away behind smoke, so that he is never seen to jump.
    """
    pack, floor, kind = scene.pack, scene.floor, scene.pack.enemy[fallen.kind].becomes
    at = free_tile_near(scene, floor.landmarks.get(kind, fallen.at))
    boss = floor.entities.add(new_enemy(pack, kind, at, bearing(at, fallen.at), fallen.dice.fork()))
    match_the_party(scene, boss)
    enemy_states.search(boss, fallen.at, patience=pack.rules.search_turns)
    leave_in_smoke(scene, fallen.at)
    if hostage := pack.enemy[kind].grabs:
        floor.entities.add(new_hostage(hostage, free_tile_near(scene, at)))
    scene.run.remember(floor.number, "phase", f"kind.{kind}")
    told = Told(subject_at(at), "phase", {"what": f"kind.{kind}"}, "danger")
    return [told, *_call_lieutenants(scene)]


def match_the_party(scene: Scene, boss: Entity) -> None:
    """A finale's floor is drawn for one player, so its boss has more health against several."""
    if scene.mode.floors[-1].finales:
        body, others = boss.body, scene.run.playing - 1
        body.health = body.max_health = (
            body.health * (100 + others * scene.pack.rules.party_threat) // 100
        )


def leave_in_smoke(scene: Scene, at: Cell) -> None:
    air = spread_from(scene, at, 1) & ~scene.tiles(scene.pack.tiles.opaque)
    scene.floor.layers.add(SMOKE, air, _SMOKE_TURNS)


def is_last_enemy(scene: Scene, kind: str) -> bool:
    """Whether its fall wins the run."""
    finales = scene.mode.floors[-1].finales
    return kind in (scene.mode.defeat, *(scene.pack.finale[one].defeat for one in finales))


def rout(scene: Scene) -> list[Fact]:
    """The last enemy has fallen."""
    if not scene.pack.mode[scene.run.mode].way_out:
        free_the_rest(scene)
        return []
    scene.run.routed = True
    return [Told(subject_at(0), "routed", {}, "good")]


def free_the_rest(scene: Scene) -> None:
    """With nobody left to stop them, the last floor's hostages go free."""
    run = scene.run
    for hostage in [one for one in scene.floor.entities if one.is_hostage]:
        scene.floor.entities.remove(hostage)
        run.saved.append(hostage.kind)
        run.members[0].deeds.rescued += 1
    run.outcome = "won"


def _call_lieutenants(scene: Scene) -> list[Fact]:
    """Those who were left alive come up the stairs, if a wound or the heat has warned them."""
    facts: list[Fact] = []
    top, is_known = scene.floor, scene.run.heat_level(scene.pack) >= scene.mode.heat.summons
    for floor in [one for one in scene.run.floors.values() if one is not top]:
        for enemy in [
            one
            for one in floor.entities
            if one.mind and scene.has_trait(one, "lieutenant")
            if is_known or one.body.health < one.body.max_health
        ]:
            floor.entities.remove(enemy)
            enemy_states.forget_all(enemy)
            mind, beat = enemy.enemy_mind, [top.start, *top.landmarks.values()]
            mind.routine, mind.beat, mind.lead = "patrol", beat, top.reported
            mind.examined = b""
            top.expect(enemy, top.start, _LIEUTENANT_TURNS // 2 + _LIEUTENANT_TURNS * len(facts))
            facts.append(
                Told(subject_at(top.start), "lieutenant", {"who": f"kind.{enemy.kind}"}, "danger")
            )
    return facts
