"""What a player can ask their character to do."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from walkup_protocol.base import Tagged
from walkup_shared.geometry.grid import Direction

Index: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
Way: TypeAlias = Literal["up", "down"]


class Move(Tagged, frozen=True):
    """Step one tile, or do what walking into it means: strike, open, untie."""

    toward: Direction


class Wait(Tagged, frozen=True):
    """Pass a turn."""

    up_to: Index = 0
    """Above 0, a standing order: wait until something happens, for at most this many turns."""


class Fire(Tagged, frozen=True):
    """Shoot the gun in hand at an enemy in view."""

    target: Index


class Shoot(Tagged, frozen=True):
    """Shoot at a tile in view: a lamp, a bottle, a mine."""

    at: tuple[Index, Index]


class Throw(Tagged, frozen=True):
    """Throw the item at this place in the pack at a tile in view."""

    index: Index
    at: tuple[Index, Index]


class Aim(Tagged, frozen=True):
    """Spend a turn to improve the next shot."""


class Reload(Tagged, frozen=True):
    """Fill the gun in hand from its ammunition pool."""


class Swap(Tagged, frozen=True):
    """Take the other gun in hand. Free."""


class Crouch(Tagged, frozen=True):
    """Crouch, or stand up. Free."""


class Sprint(Tagged, frozen=True):
    """Start or stop sprinting. Free."""


class Vault(Tagged, frozen=True):
    """Jump over neighbouring cover."""

    toward: Direction


class Push(Tagged, frozen=True):
    """Shove neighbouring furniture one tile on."""

    toward: Direction


class Flip(Tagged, frozen=True):
    """Turn neighbouring furniture over, to make better cover of it."""

    toward: Direction


class Press(Tagged, frozen=True):
    """Spend a turn pressing on a wound. Three stop any bleeding."""


class Choose(Tagged, frozen=True):
    """Take one of the perks that are on offer. Free."""

    perk: Annotated[str, Meta(max_length=64)]


class Ability(Tagged, frozen=True):
    """Use a perk's ability, at a tile if it needs one."""

    perk: Annotated[str, Meta(max_length=64)]
    at: tuple[Index, Index] | None = None


class CallFavour(Tagged, frozen=True):
    """Spend one of the favours that freed hostages owe. It takes no time."""

    favour: Annotated[str, Meta(max_length=64)]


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
    """Use what is on a neighbouring tile: a door, hostage, container, switch or trap."""

    toward: Direction


class Stairs(Tagged, frozen=True):
    """Take the stairs underfoot, or travel to them."""

    way: Way


class Run(Tagged, frozen=True):
    """Standing order: keep walking until there is something to decide."""

    toward: Direction


class Explore(Tagged, frozen=True):
    """Standing order: walk to whatever is nearest and still unseen or unvisited."""

    hands_off: bool = False
    """Stop beside a hostage, a lock or whatever opens the way on, and leave it to the player."""
    toward: tuple[Index, Index] | None = None
    """The place of a mark: make straight for it, and stop once what it marks has been seen."""


class Travel(Tagged, frozen=True):
    """Standing order: walk to a known tile."""

    to: tuple[Index, Index]


class Stop(Tagged, frozen=True):
    """End the standing order, if there is one. Free, and never stale."""


class Follow(Tagged, frozen=True):
    """Standing order: keep close to a teammate, up and down stairs too. Giving it is free."""

    seat: Index


class Hold(Tagged, frozen=True):
    """Standing order: stay put, and let the party's clock run. Free."""


class Poise(Tagged, frozen=True):
    """Standing order: hold, and take down this neighbour when a teammate takes down anyone."""

    toward: Direction


class Drag(Tagged, frozen=True):
    """Take hold of a body or a fallen teammate within reach, or let go. Free."""


class Toss(Tagged, frozen=True):
    """Throw the item at this place in the pack to a teammate in view."""

    index: Index
    seat: Index


class Ping(Tagged, frozen=True):
    """Mark a tile for the party. Free, never stale, and it leaves an order standing."""

    at: tuple[Index, Index]


class Surrender(Tagged, frozen=True):
    """When down, be captured now. During a Mayday, give it up, so that the death stands."""


Order: TypeAlias = Run | Explore | Travel | Follow | Hold | Poise
Free: TypeAlias = (
    Swap | Crouch | Sprint | Choose | Stop | Follow | Hold | Poise | Drag | Ping | Surrender
)
"""These need no energy, so they can be done while waiting for a teammate."""
Action: TypeAlias = (
    Move
    | Wait
    | Fire
    | Shoot
    | Throw
    | Sprint
    | Vault
    | Push
    | Flip
    | Press
    | Choose
    | Ability
    | CallFavour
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
    | Drag
    | Toss
    | Ping
    | Surrender
)
