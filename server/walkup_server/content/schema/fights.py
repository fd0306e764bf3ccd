"""Records of the numbers that make a firefight about moving, and enemies into squads."""

from typing import Annotated

from msgspec import Meta

from walkup_server.content.schema.base import ContentRecord, Few, Percent
from walkup_server.content.schema.benefits import Affliction

_Several = Annotated[int, Meta(ge=1, le=100)]


class Fight(ContentRecord, frozen=True):
    """A rule whose points are 0 is off."""

    zeroing: Percent = 0
    """The points, after cover, that each further shot by one enemy at a player gains."""
    zeroing_shots: Few = 3
    zeroing_reach: _Several = 2
    """This many tiles from where he began, he has to begin again."""
    step_dodge: Percent = 0
    dash_dodge: Percent = 0
    """The points, before cover, that a step takes off; and a sprint, a vault or a slide."""
    trail_turns: Few = 3
    """A tile that was left within this many turns earns no dodge."""
    flanking: Few = 0
    """The damage that a shot adds from a side that somebody's cover does not face."""
    ceiling: _Several = 1
    """No unmarked attack takes more than a player's full health, divided by this."""
    radio_turns: _Several = 1
    revive_turns: _Several = 3
    lane_turns: _Several = 3
    volley_turns: _Several = 2
    """Those four are how long each tactic takes, or lasts."""
    marking_rest: Few = 3
    """The actions between one lane or volley and the next."""


class Squads(ContentRecord, frozen=True):
    """They concern only the enemies who have the tactic `follow_plan`, but for `voice`."""

    voice: Few = 12
    """How far a call carries."""
    size: _Several = 4
    """A squad this large calls in nobody more."""
    gather_turns: _Several = 5
    """The longest that it waits for stragglers."""
    camping_turns: _Several = 3
    """It flushes out a foe who has stayed put for this long."""
    losing: Percent = 40
    """It falls back, once, when it has only this much of its health left."""
    shaken: Affliction = Affliction()
    """What its members suffer when its plan is broken. They make none while that lasts."""
