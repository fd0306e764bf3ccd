"""What a floor's plan shows to whoever arrives."""

from collections.abc import Collection, Iterator

from walkup_server.content.schema.progress import Mode, Objective
from walkup_server.game.generation.draft import Draft
from walkup_server.game.model.floor import PlanMark
from walkup_shared.geometry.grid import cells


def plan_marks(
    draft: Draft, mode: Mode, prize: str, goal: str, dealt: Collection[str]
) -> Iterator[PlanMark]:
    """An impostor is marked as the hostage whom he poses as."""
    pack, objective = draft.pack, draft.pack.objective.get(goal)
    for one in draft.entities:
        word = f"kind.{one.kind}"
        if one.captive:
            yield PlanMark("hostage", word, one.at)
        elif one.mind and "lieutenant" in pack.enemy[one.kind].traits:
            yield PlanMark("lieutenant", word, one.at)
        elif one.contents is not None and pack.container[one.kind].refuge:
            yield PlanMark("refuge", word, one.at)
        elif one.kind == mode.cabinet:
            yield PlanMark("cabinet", word, one.at)
        elif one.kind == mode.cache:
            yield PlanMark("prize", f"prize.{prize}", one.at)
        elif one.thing and one.kind in dealt:
            yield PlanMark("gear", word, one.at)
        elif objective and objective.goal == "collect" and one.kind == objective.subject:
            yield PlanMark("objective", word, one.at)
    if objective:
        yield from _switches(draft, objective)
    for at in (draft.exit, draft.fork):
        if at is not None:
            yield PlanMark("stairs", f"terrain.{pack.tiles.names[draft.terrain[at]]}", at)


def _switches(draft: Draft, objective: Objective) -> Iterator[PlanMark]:
    if objective.goal == "switch":
        for at in cells(draft.where(draft.pack.tiles.named(objective.subject))):
            yield PlanMark("objective", f"terrain.{objective.subject}", at)
