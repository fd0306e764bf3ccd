"""What a bot works out from its view: ways to walk, and what a gun is worth."""

from walkup_protocol.actions import Move
from walkup_protocol.catalogue import Gun
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.grid import Mask, bearing, box, cell, distance, grown, mask_of, select, selector
from walkup_shared.paths import route


class Senses:
    def __init__(self, view: Mirror) -> None:
        terrain = view.catalogue.terrain
        self.view = view
        self._passable = selector(tile.walkable or tile.opens for tile in terrain)
        self._unseen = selector([True])

    def passable(self) -> Mask:
        return select(self.view.tiles, self._passable)

    def frontier(self) -> Mask:
        place = self.view.place
        unseen = select(self.view.tiles, self._unseen) & box(0, 0, place.width, place.height)
        return grown(unseen) & self.passable()

    def way_on(self) -> Mask:
        stairs = self.view.way_on()
        return 0 if stairs is None else 1 << stairs

    def step_toward(self, goals: Mask, *, hopeful: bool = False) -> Move | None:
        """Round teammates if that is no longer. `hopeful` takes what is unseen to be open."""
        view = self.view
        open_ = self.passable() & ~places(view.having_role("hostage"))
        if hopeful:
            open_ |= select(view.tiles, self._unseen) & box(
                0, 0, view.place.width, view.place.height
            )
        mates = places(view.having_role("player"))
        way = route(view.here, goals, open_ & ~mates) if mates else []
        direct = route(view.here, goals, open_)
        way = way if way and len(way) == len(direct) else direct
        return Move(bearing(view.here, way[0])) if way else None

    def range_to(self, entity: Entity) -> int:
        return distance(self.view.here, cell(*entity.at))

    def guns(self) -> dict[str, tuple[Gun, int]]:
        """Each gun that is worn and the rounds in it, by slot."""
        kinds = self.view.catalogue.kinds
        worn = self.view.kit.worn.items()
        return {slot: (gun, one.count) for slot, one in worn if (gun := kinds[one.kind].gun)}

    def chance(self, gun: Gun, enemy: Entity) -> int:
        lost = gun.falloff * max(0, self.range_to(enemy) - gun.best_range)
        cover = enemy.odds.cover if enemy.odds else 100
        return max(5, min(95, (gun.base + self.view.vitals.stats["aim"] - lost) * cover // 100))

    def harm(self, gun: Gun, enemy: Entity) -> int:
        """The damage that a shot can be expected to do, in hundredths."""
        damage = max(1, gun.damage - self.view.kind(enemy).stats.get("armour", 0))
        return self.chance(gun, enemy) * min(damage * gun.burst, enemy.health)


def places(entities: list[Entity]) -> Mask:
    return mask_of(cell(*entity.at) for entity in entities)
