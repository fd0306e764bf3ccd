"""Things on a map. A game gives them behaviour by adding optional components to a subclass."""

from collections.abc import Iterator
from functools import cached_property
from typing import Generic, TypeVar

from msgspec import Struct

from walkup_shared.geometry.grid import Cell


class Placed(Struct, omit_defaults=True, gc=False):
    """All that every entity has. Its id is unique within its roster."""

    kind: str
    at: Cell
    id: int = 0


E = TypeVar("E", bound=Placed)


class Roster(Struct, Generic[E], dict=True):
    """The entities of one map, always in the order in which they arrived.

    Cached properties, here or in a subclass, last until one comes or goes.
    """

    members: list[E] = []
    last_id: int = 0

    def __iter__(self) -> Iterator[E]:
        return iter(self.members)

    def add(self, entity: E) -> E:
        self.last_id += 1
        entity.id = self.last_id
        self.members.append(entity)
        vars(self).clear()
        return entity

    def remove(self, entity: E) -> None:
        self.members = [member for member in self.members if member is not entity]
        vars(self).clear()

    @cached_property
    def by_id(self) -> dict[int, E]:
        return {member.id: member for member in self.members}

    def get(self, number: int) -> E | None:
        return self.by_id.get(number)

    def at(self, at: Cell) -> list[E]:
        return [member for member in self.members if member.at == at]
