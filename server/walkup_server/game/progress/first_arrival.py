"""What happens when a player reaches a floor for the first time."""

from walkup_server.game.creatures.benefits import apply_benefit
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Told, subject_at, subject_of
from walkup_server.game.model.flavour_lines import deal_line
from walkup_server.game.model.scene import Scene
from walkup_server.game.progress import (
    endings,
    finale,
    floor_events,
    heat,
    lieutenants,
    midnight,
    perks,
    tower_rules,
)

_VETERAN = 5


def welcome(scene: Scene, player: Entity) -> list[Fact]:
    pack, run, floor = scene.pack, scene.run, scene.floor
    mode, you, facts = pack.mode[run.mode], subject_of(player), list[Fact]()
    first = not any(floor.number in seat.knowledge.memories for seat in run.seats)
    perks.reach_floor(scene, player)
    if first:
        heat.cool(scene, mode.heat.cooling)
        floor.reached = midnight.minutes_left(pack, run) if midnight.has_clock(pack, run) else 0
        run.remember(floor.number, "reached", f"zone.{floor.zone}")
        facts += deal_line(scene, you, "tenant") if pack.zone[floor.zone].district else []
    if floor.task:
        facts.append(Told(you, "about", {"what": f"objective.{floor.task.objective}"}, "notice"))
    if floor.number == len(mode.floors) and mode.defeat and not run.goal:
        facts += _aid(scene, player, first=first) + (finale.begin(scene) if first else [])
    if first and floor.number == 1:
        facts += lieutenants.introduce(scene)
    lieutenants.take_up_posts(scene)
    return facts + tower_rules.review(scene) + (floor_events.begin(scene) if first else [])


def recall(scene: Scene) -> list[Fact]:
    """An opening line about how the player's last run ended."""
    past = scene.run.heritage
    if not past.last_outcome or scene.run.goal:
        return []
    veteran = past.runs >= _VETERAN and past.runs % 3 == 0
    words: dict[str, int | str] = {
        "by": f"kind.{past.last_killer}",
        "floor": past.last_floor,
        "runs": past.runs,
    }
    return deal_line(
        scene, subject_at(0), "recall." + ("veteran" if veteran else past.last_outcome), words
    )


def _aid(scene: Scene, player: Entity, *, first: bool) -> list[Fact]:
    """Give the help that rescues have earned.

    Each player gets the gifts. The guards are thinned out once.
    """
    facts: list[Fact] = []
    share, pack = endings.share_saved(scene.run), scene.pack
    for name, aid in [pair for pair in pack.aid.items() if share >= pair[1].share]:
        facts.append(Told(subject_of(player), "about", {"what": f"aid.{name}"}, "good"))
        facts += apply_benefit(scene, player, aid.benefit) if aid.benefit else []
        guards = [
            one
            for one in scene.enemies()
            if first and not (pack.enemy[one.kind].becomes or scene.has_trait(one, "boss"))
        ]
        for guard in sorted(guards, key=lambda one: -pack.enemy[one.kind].threat)[: aid.removes]:
            scene.floor.entities.remove(guard)
    return facts
