"""Whom a reaction is done to."""

from typing import assert_never

from walkup_server.content.schema.triggers import Reaction
from walkup_server.game.creatures.conditions import all_hold
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import Mask, distance


def subjects(scene: Scene, reaction: Reaction, owner: Entity, other: Entity | None) -> list[Entity]:
    def those(area: Mask, middle: Entity, *, friendly: bool) -> list[Entity]:
        return [
            one
            for one in scene.actors_in(area)
            if one is not owner
            and ((one.seat is None) == (owner.seat is None)) == friendly
            and distance(one.at, middle.at) <= reaction.within
        ]

    seen = view_of(scene, owner) if owner.seat is not None else scene.sight(owner.at)
    match reaction.to:
        case "self":
            found = [owner]
        case "other":
            found = [other] if other else []
        case "foes":
            found = those(seen, owner, friendly=False)
        case "nearest":
            found = [one for one in those(seen, owner, friendly=False) if one is not other]
            found.sort(key=lambda one: distance(one.at, owner.at))
        case "around":
            near = those(scene.sight(other.at) & seen, other, friendly=False) if other else []
            found = [one for one in near if one is not other]
        case "all_foes":
            found = those(scene.bounds, owner, friendly=False)
        case "friends":
            found = those(seen, owner, friendly=True)
        case "party":
            found = [owner, *those(seen, owner, friendly=True)]
        case _:
            assert_never(reaction.to)
    found = [one for one in found if all_hold(scene, reaction.only, one, owner)]
    return found[:1] if reaction.to == "nearest" else found
