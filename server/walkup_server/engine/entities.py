"""Things on a map. A game gives them behaviour by adding optional components to a subclass."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from walkup_shared.grid import Cell


class Placed(Struct, omit_defaults=True):
    """All that every entity has. Its id is unique within its roster."""

    kind: str
    at: Cell
    id: int = 0


E = TypeVar("E", bound=Placed)


class Roster(Struct, Generic[E]):
    """The entities of one map, always in the order in which they arrived."""

    members: list[E] = []
    last_id: int = 0

    def __iter__(self) -> Iterator[E]:
        return iter(self.members)

    def add(self, entity: E) -> E:
        self.last_id += 1
        entity.id = self.last_id
        self.members.append(entity)
        return entity

    def remove(self, entity: E) -> None:
        self.members = [member for member in self.members if member is not entity]

    def get(self, number: int) -> E | None:
        for member in self.members:
            if member.id == number:
                return member
        return None

    def at(self, at: Cell) -> list[E]:
        return [member for member in self.members if member.at == at]
