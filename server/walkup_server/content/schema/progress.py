"""Records of a run's course: modes, objectives, events and endings."""

from typing import Annotated, Literal

from msgspec import Meta

from walkup_server.content.schema.base import ContentRecord, Count, Few, Pace, Percent, Positive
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
    fire: bool = False
    """Its places catch fire. None is beside a player."""
    behind: bool = False
    """Its places are the nearest to the arrival that have not burnt yet."""
    both_stairs: bool = False
    """A second squad comes down the stairs that lead on."""
    tracks: Few = 0
    """This many of the nearest idle enemies are told where a player is."""
    finds_bodies: bool = False
    """Somebody is sent to each body that lies in the open."""


class Prize(ContentRecord, frozen=True):
    """What a staircase can promise of the floor above."""

    finds: tuple[tuple[str, ...], ...] = ()
    """One item of each group is in the mode's `cache`."""
    hostages: Few = 0


class Lieutenant(ContentRecord, frozen=True):
    """An enemy of the same name, whom a mode can deal to a run."""

    rule: str
    room: str
    """A vault, which takes the place of his floor's set piece."""


class Finale(ContentRecord, frozen=True):
    """One way for a mode's last floor to go."""

    zone: str
    defeat: str
    rule: str = ""
    turns: Count = 0
    """From the arrival until the enemy gets away, and `parting` ends the run. 0 is never."""
    parting: str = ""
    """A device."""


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
    size: Annotated[int, Meta(ge=50, le=100)] = 100
    """The percentage of the zone's area, or as little more as will hold what it must."""
    signed: bool = False
    """Each staircase to it names a prize, and a hazard of its district."""
    rule: str = ""
    """A tower rule that is its hazard in every run."""
    lieutenant: Count = 0
    """If not 0, one is dealt to it, with this percentage of his health."""
    finales: tuple[str, ...] = ()
    """Each seed takes one, whose zone replaces the floor's."""


class Midnight(ContentRecord, frozen=True):
    """A mode's clock."""

    minutes: Count = 0
    """From the start. 0 is no clock."""
    turns: Positive = 20
    """In a minute."""
    party: Percent = 0
    """Each further member makes a minute this much longer."""
    taking: Positive = 2
    """After midnight, a hostage is taken away each time that this many minutes have passed."""
    hurry: Few = 0
    """Each minute after midnight takes this many turns off a finale's count, down to a third."""
    rule: str = ""
    """The tower rule that then holds on the last floor."""


class Heating(ContentRecord, frozen=True):
    """How a mode's heat comes and goes, and what comes of it."""

    by_time: bool = True
    gain: Pace = 100
    """The percentage that counts, of the heat of each deed."""
    cooling: Percent = 100
    """The part of a level that a new floor or an objective gives back."""
    rules: tuple[str, ...] = ()
    """The tower rule of each level, from the first."""
    summons: Count = 0
    """The level below which a lieutenant who was passed unhurt stays away from the last floor."""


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
    earned_perks: bool = False
    """After the first, each comes for the first hostage freed on those floors, not for arriving."""
    cabinet: str = ""
    cabinet_decks: tuple[str, ...] = ()
    """The container at each set piece, and the decks from three of which it shows an item."""
    midnight: Midnight = Midnight()
    heat: Heating = Heating()
    marks: bool = False
    """Whoever arrives on a floor is told roughly where its prizes are."""
    prizes: tuple[str, ...] = ()
    cache: str = ""
    """The container that a prize lies in."""
    lieutenants: tuple[str, ...] = ()
    favours: Few = 0
    """How many a player can hold. If 0, a hostage gives their `reward` instead."""
    hostage_health: Count = 0
    """The damage from players' blasts that kills a hostage. If 0, they come to no harm."""
    overtime: tuple[str, ...] = ()
    """The tower rule that each level adds."""
