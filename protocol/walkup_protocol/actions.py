"""What a player can ask their character to do."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from walkup_protocol.base import Tagged
from walkup_shared.grid import Direction

Index: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
Way: TypeAlias = Literal["up", "down"]


class Move(Tagged, frozen=True):
    """Step one tile, or do what walking into it means: strike, open, untie."""

    toward: Direction


class Wait(Tagged, frozen=True):
    """Pass a turn."""


class Fire(Tagged, frozen=True):
    """Shoot the gun in hand at an enemy in view."""

    target: Index


class Aim(Tagged, frozen=True):
    """Spend a turn to improve the next shot."""


class Reload(Tagged, frozen=True):
    """Fill the gun in hand from its ammunition pool."""


class Swap(Tagged, frozen=True):
    """Take the other gun in hand. Free."""


class Crouch(Tagged, frozen=True):
    """Crouch, or stand up. Free."""


class PickUp(Tagged, frozen=True):
    """Take an item that lies underfoot."""

    item: Index


class UseHere(Tagged, frozen=True):
    """Consume or put on an item that lies underfoot, without packing it."""

    item: Index


class Use(Tagged, frozen=True):
    """Consume or put on the item at this place in the pack."""

    index: Index


class Drop(Tagged, frozen=True):
    """Put down the item at this place in the pack."""

    index: Index


class Remove(Tagged, frozen=True):
    """Take off what is in an equipment slot: into the pack, or onto the floor if that is full."""

    slot: Annotated[str, Meta(max_length=64)]


class Interact(Tagged, frozen=True):
    """Open or close the door, or untie the hostage, on a neighbouring tile."""

    toward: Direction


class Stairs(Tagged, frozen=True):
    """Take the stairs underfoot, or travel to them."""

    way: Way


class Run(Tagged, frozen=True):
    """Standing order: keep walking until there is something to decide."""

    toward: Direction


class Explore(Tagged, frozen=True):
    """Standing order: walk to whatever is nearest and still unseen or unvisited."""


class Travel(Tagged, frozen=True):
    """Standing order: walk to a known tile."""

    to: tuple[Index, Index]


class Stop(Tagged, frozen=True):
    """End the standing order, if there is one. Free, and never stale."""


Order: TypeAlias = Run | Explore | Travel
Action: TypeAlias = (
    Move
    | Wait
    | Fire
    | Aim
    | Reload
    | Swap
    | Crouch
    | PickUp
    | UseHere
    | Use
    | Drop
    | Remove
    | Interact
    | Stairs
    | Order
    | Stop
)
