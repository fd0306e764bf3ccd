"""What a bot works out from its view: ways to walk, and what a gun is worth."""

from walkup_protocol.actions import Action, Interact, Move, Wait
from walkup_protocol.catalogue import Gun
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity, Odds
from walkup_shared.geometry.flight import spread
from walkup_shared.geometry.grid import (
    Cell,
    Mask,
    bearing,
    box,
    cell,
    distance,
    grown,
    has,
    mask_of,
    select,
    selector,
)
from walkup_shared.geometry.routes import route
from walkup_shared.geometry.sight import cone, sight


class Senses:
    def __init__(self, view: Mirror) -> None:
        terrain = view.catalogue.terrain
        self.view = view
        self.seen: Mask = 0
        """What has been in sight on this floor. A plan shows tiles, but not what lies on them."""
        self.has_just_swapped = False
        """The odds hold for the gun in hand, so each of two guns can seem the better by turns."""
        self._hazards: Mask = 0
        self._floor = 0
        self._passable = selector(
            tile.walkable or (tile.opens and not tile.lock) for tile in terrain
        )
        self._walkable = selector(tile.walkable for tile in terrain)
        self._opaque = selector(tile.opaque and number > 0 for number, tile in enumerate(terrain))
        self._locks = {
            one.lock: selector(tile.lock == one.lock for tile in terrain)
            for one in terrain
            if one.lock
        }
        self._touched = {
            one.id: selector(tile is one for tile in terrain)
            for one in terrain
            if "touch" in one.traits
        }
        self._unseen = selector([True])
        self._bursting = selector(bool(tile.blast) for tile in terrain)
        self._opaque_tiles: tuple[bytes, Mask] = b"", 0

    def passable(self) -> Mask:
        view, found = self.view, select(self.view.tiles, self._passable)
        for key in view.kit.keys.keys() & self._locks.keys():
            found |= select(view.tiles, self._locks[key])
        return found

    def hazards(self) -> Mask:
        """The harmful tiles, as last seen. Otherwise a way would open whenever it left the view."""
        view = self.view
        before = self._hazards & ~view.sight if view.place.floor == self._floor else 0
        self._floor, self._hazards = view.place.floor, before | view.hazards()
        return self._hazards

    def walkable(self) -> Mask:
        return select(self.view.tiles, self._walkable)

    def free_ground(self) -> Mask:
        """The tiles in sight that nobody stands on."""
        view = self.view
        solid = [one for role in ("enemy", "hostage", "player") for one in view.having_role(role)]
        return self.walkable() & view.sight & ~places(solid) & ~(1 << view.here)

    def free_steps(self) -> Mask:
        return self.free_ground() & grown(1 << self.view.here)

    def cones(self, enemies: list[Entity]) -> Mask:
        """What they see now, and will see after the step or turn that they are about to make."""
        found = 0
        for enemy in enemies:
            found |= enemy.cone.mask() if enemy.cone else 0
            if enemy.next:
                at, ahead = cell(*enemy.at), cell(*enemy.next)
                arc, reach = _CONES.get(enemy.state, _CALM_CONE)
                walls = self._walls()
                for origin in (at, ahead):
                    found |= cone(origin, bearing(at, ahead), arc, reach) & sight(walls, origin)
        return found

    def has_line(self, at: Cell, enemy: Entity) -> bool:
        return has(sight(self._walls(), cell(*enemy.at)), at)

    def bursting(self) -> Mask:
        return select(self.view.tiles, self._bursting)

    def blast_area(self, at: Cell, radius: int) -> Mask:
        return spread(self._walls(), at, radius)

    def landing_zones(self) -> Mask:
        """Where the throws that enemies have shown will burst."""
        view, found = self.view, 0
        for intent in filter(None, (one.intent for one in view.having_role("enemy"))):
            blast = view.catalogue.kinds[intent.item].blast if intent.item else None
            if blast and blast.damage and intent.at:
                found |= self.blast_area(cell(*intent.at), blast.radius)
        return found

    def _walls(self) -> Mask:
        if self._opaque_tiles[0] is not self.view.tiles:
            self._opaque_tiles = self.view.tiles, select(self.view.tiles, self._opaque)
        return self._opaque_tiles[1]

    def unknown(self) -> Mask:
        place = self.view.place
        return select(self.view.tiles, self._unseen) & box(0, 0, place.width, place.height)

    def frontier(self) -> Mask:
        return (grown(self.unknown()) | ~self.seen) & self.passable()

    def way_on(self) -> Mask:
        """The stairs, if they are known and not shut."""
        task = self.view.tally.task
        return 0 if task and task.bars else mask_of(self.view.ways_on())

    def switches(self) -> Mask:
        """What the floor's objective asks to have walked into."""
        view, task = self.view, self.view.tally.task
        return select(view.tiles, self._touched[task.terrain]) if task and task.terrain else 0

    def step_toward(self, goals: Mask, *, hopeful: bool = False, avoiding: Mask = 0) -> Move | None:
        """A step along the shortest way to any of the goals.

        Round teammates if that is no longer. `hopeful` takes what is unseen to be open.
        """
        if not goals:
            return None
        view = self.view
        open_ = self.passable() & ~places(view.having_role("hostage"))
        if hopeful:
            open_ |= self.unknown()
        avoiding |= self.hazards()
        open_, goals = open_ & ~avoiding, goals & ~avoiding
        if (immovable := places(self.beyond_harm()) & ~goals) and route(
            view.here, goals, open_ & ~immovable
        ):
            open_ &= ~immovable
        mates = places(view.having_role("player"))
        way = route(view.here, goals, open_ & ~mates) if mates else []
        direct = route(view.here, goals, open_)
        way = way if way and len(way) == len(direct) else direct
        return Move(bearing(view.here, way[0])) if way else None

    def steps_to(self, goals: Mask, avoiding: Mask = 0) -> int:
        """The length of the way to a goal, or 0 if there is none."""
        return len(route(self.view.here, goals & ~avoiding, self.passable() & ~avoiding))

    def clear_the_way(self, goals: Mask) -> Action | None:
        """When only hazards bar the way: disarm a trap, wait out a fire, or brave the current."""
        view = self.view
        way = route(view.here, goals, self.passable() & ~places(view.having_role("hostage")))
        if not way:
            return None
        toward, layers = bearing(view.here, way[0]), view.layers_at(way[0])
        if {"fire", "marked"} & set(layers):
            return Wait()
        return Interact(toward) if has(places(view.having_role("device")), way[0]) else Move(toward)

    def range_to(self, entity: Entity) -> int:
        return distance(self.view.here, cell(*entity.at))

    def guns(self) -> dict[str, tuple[Gun, int]]:
        """Each gun that is worn and the rounds in it, by slot."""
        worn = self.view.kit.worn.items()
        return {slot: (gun, one.count) for slot, one in worn if (gun := self.view.gun_in(one))}

    def rounds(self) -> int:
        """Loaded and spare, for the guns that are worn."""
        guns = self.guns().values()
        spare = sum(self.view.kit.ammo[pool] for pool in {gun.ammo for gun, _ in guns})
        return spare + sum(loaded for _, loaded in guns)

    def beyond_harm(self) -> list[Entity]:
        """The enemies in view whom it could only shove, since it has no rounds left."""
        view, attack = self.view, self.view.vitals.stats["attack"]
        tough = [
            one
            for one in view.having_role("enemy")
            if view.kind(one).stats.get("defense", 0) >= attack and not view.can_take_down(one)
        ]
        return [] if not tough or self.rounds() else tough

    def chance(self, gun: Gun, enemy: Entity) -> int:
        lost = gun.falloff * max(0, self.range_to(enemy) - gun.best_range)
        odds = enemy.odds or Odds(0, 0)
        points = (
            gun.base + self.view.vitals.stats["aim"] - lost + odds.aim + odds.extra - odds.dodge
        )
        return max(5, min(95, points * odds.cover // 100))

    def harm(self, gun: Gun, enemy: Entity) -> int:
        """The damage that a shot can be expected to do, in hundredths."""
        ambush = 1 if enemy.state == "alert" else gun.ambush
        bonus = enemy.odds.flanking + enemy.odds.extra_damage if enemy.odds else 0
        damage = max(1, gun.damage * ambush + bonus - self.view.kind(enemy).stats.get("armour", 0))
        return self.chance(gun, enemy) * min(damage * gun.burst, enemy.health) * 100 // gun.time


# The arc and the reach that an enemy in each state is taken to see.
_CALM_CONE, _CONES = (90, 5), {"wary": (90, 7), "searching": (180, 8)}


def places(entities: list[Entity]) -> Mask:
    return mask_of(cell(*entity.at) for entity in entities)
