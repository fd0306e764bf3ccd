"""Records of a run's course: modes, objectives, events and endings."""

from typing import Annotated, Literal

from msgspec import Meta

from walkup_server.content.schema.base import ContentRecord, Count, Few, Percent, Positive
from walkup_server.content.schema.benefits import Affliction, Benefit


class Objective(ContentRecord, frozen=True):
    goal: Literal["collect", "switch", "free", "stop", "unseen"]
    subject: str = ""
    """The item, terrain or enemy that the goal is about."""
    count: Few = 0
    """How many of those, or of hostages, are added to the floor."""
    bars: bool = False
    deadline: Count = 0
    """After this many turns, whatever has not been switched breaks."""
    hold: Count = 0
    """Once it is switched a squad comes, and this many turns have to pass."""
    reward: str = ""


class Event(ContentRecord, frozen=True):
    """Something that happens to a floor, some turns after it is entered."""

    after: tuple[Positive, Positive] = (20, 70)
    times: Positive = 1
    every: Positive = 8
    device: str = ""
    item: str = ""
    count: Few = 1
    near: Count = 0
    """The device or item lands this close to a player, or if 0 anywhere out of their way."""
    blackout: bool = False
    sprinklers: bool = False
    squad: bool = False
    cools: bool = False
    lure: bool = False
    """Enemies gather in one place."""
    inflicts: Affliction = Affliction()
    """On every enemy."""


class Aid(ContentRecord, frozen=True):
    """What having freed a percentage of the hostages earns on the last floor."""

    share: Percent
    benefit: Benefit | None = None
    removes: Count = 0


class Ending(ContentRecord, frozen=True):
    share: Percent = 0
    needs: tuple[str, ...] = ()
    """Kinds of hostage."""


class Stage(ContentRecord, frozen=True):
    """One floor of a mode: its zone, and what is added to whatever its plan holds."""

    zone: str
    threat: Annotated[int, Meta(ge=0, le=200)] = 0
    supplies: Few = 0
    hostages: Few = 0
    captors: Count = 0
    other: str = ""
    """Its zone on the other route."""
    fork: bool = False
    """The route is chosen on the floor below this one."""
    vaults: Count = 0
    set_piece: bool = False
    refuge: bool = False
    finds: tuple[tuple[str, ...], ...] = ()
    """One item of each group is certain to be there."""
    dealt: tuple[str, ...] = ()
    """Decks, whose next item is there too. Each seed shuffles them its own way."""


class Mode(ContentRecord, frozen=True):
    floors: Annotated[tuple[Stage, ...], Meta(min_length=1)]
    onward: str
    back: str
    """The terrain of the stairs to the next floor, and to the one before."""
    defeat: str = ""
    """The enemy whose fall wins the run. Without one, freeing the last floor's hostages does."""
    way_out: Literal["", "first", "last"] = ""
    """The run is won only by leaving: back through the first floor, or on from the last."""
    service: str = ""
    sealed: str = ""
    """The terrain of a fork's other stairs, and of whichever were not taken."""
    events: Percent = 0
    """The chance that a floor has one."""
    daily: bool = False
    practice: bool = False
    """It counts toward no score or total."""
    perk_every: Few = 0
    """A perk is offered on the first floor, and after this many more. If 0, at each refuge."""
    cabinet: str = ""
    cabinet_decks: tuple[str, ...] = ()
    """The container at each set piece, and the decks from three of which it shows an item."""
