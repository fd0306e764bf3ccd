"""What an action returns: its cost and its facts, or why it did nothing."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from walkup_server.game.model.facts import Fact


class Done(Struct, frozen=True, gc=False):
    cost: int
    facts: Sequence[Fact] = ()


class Refusal(StrEnum):
    """Why an action did nothing. A refused action changes no state at all."""

    BLOCKED = "blocked"
    NO_GUN = "no_gun"
    NO_OTHER_GUN = "no_other_gun"
    NO_TARGET = "no_target"
    EMPTY = "empty"
    LOADED = "loaded"
    NO_AMMO = "no_ammo"
    AIMED = "aimed"
    NO_ITEM = "no_item"
    PACK_FULL = "pack_full"
    POOL_FULL = "pool_full"
    PACK_NEEDED = "pack_needed"
    UNHURT = "unhurt"
    NOTHING_THERE = "nothing_there"
    DOORWAY_BLOCKED = "doorway_blocked"
    NO_STAIRS = "no_stairs"
    STAIRS_UNKNOWN = "stairs_unknown"
    HUNTED = "hunted"
    WATCHED = "watched"
    NO_ROUTE = "no_route"
    EXPLORED = "explored"
    CHOICE = "choice"
    CHOICES_LEFT = "choices_left"
    ARRIVED = "arrived"
    UNFINISHED = "unfinished"
    NO_TEAMMATE = "no_teammate"
    FOLLOWED = "followed"
    FALLEN = "fallen"
    TIRED = "tired"
    LOCKED = "locked"
    PINNED = "pinned"
    UNSEEN = "unseen"
    BARRED = "barred"
    NO_PERK = "no_perk"
    NO_FAVOUR = "no_favour"
    NO_USE = "no_use"
    THROW_IT = "throw_it"
    HAZARD = "hazard"
    RUN_OVER = "run_over"
    NOT_READY = "not_ready"


Outcome: TypeAlias = Done | Refusal
