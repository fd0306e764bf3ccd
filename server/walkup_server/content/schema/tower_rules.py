"""Records of what changes a whole floor: the rules that are imposed on it, and favours."""

from typing import Annotated

from msgspec import Meta

from walkup_server.content.schema.base import ContentRecord, Count, Few, Percent
from walkup_server.content.schema.triggers import Reaction


class TowerRule(ContentRecord, frozen=True):
    """Heat, lieutenants, hazards and Overtime all impose these."""

    enemy_effect: str = ""
    player_effect: str = ""
    event: str = ""
    """Those three last for as long as the rule. The next three are done once to each floor."""
    adds: dict[str, Few] = {}
    """Enemies."""
    retiles: dict[str, str] = {}
    """What each terrain turns into."""
    traps: dict[str, Few] = {}
    """Devices, each beside something worth taking."""
    minutes: Few = 0
    """As a level of Overtime, it starts the clock this much later."""


class Favour(ContentRecord, frozen=True):
    """One call on the radio, which a freed hostage owes."""

    then: Annotated[tuple[Reaction, ...], Meta(max_length=8)] = ()
    """As for a trigger of the caller's."""
    event: str = ""
    shows: Count = 0
    """For this many turns, every enemy on the floor has a mark."""
    pages: Few = 0
    """This many of the nearest idle enemies are called to the far end of the floor."""
    unlocks: bool = False
    """Every lock on the floor opens, and so do stairs that are barred."""
    freezes: Few = 0
    """Turns that are added to every count: a captor's, an objective's and the last floor's."""
    minutes: Few = 0
    """Put back on the clock."""
    saves: Percent = 0
    """It is spent by a fatal wound, which leaves this much health."""
