"""Describes the building in cross-section: the route so far, and who waits above."""

from collections.abc import Iterator

from walkup_client.ui.descriptions.blocks import CrossSection, Level
from walkup_client.ui.descriptions.text import Icon, Line, Text, Tone
from walkup_client.ui.state.clock import time_in_words, wall_time
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Climb, Lieutenant, Storey
from walkup_shared.language.templates import Words, sentence

_STATE_TONES: dict[str, Tone] = {"waiting": "danger", "retreated": "accent", "beaten": "faint"}


def describe_section(say: Words, view: Mirror) -> CrossSection | None:
    if not (climb := view.climb):
        return None
    clock = view.tally.clock
    return CrossSection(
        (time_in_words(say, clock.minutes),) if clock else (),
        tuple(_level(say, view, climb, number) for number in range(view.place.floors, 0, -1)),
    )


def _level(say: Words, view: Mirror, climb: Climb, number: int) -> Level:
    storey = next((one for one in climb.storeys if one.floor == number), None)
    posted = [one for one in climb.lieutenants if one.floor == number]
    is_here, kinds = number == view.place.floor, view.catalogue.kinds
    figures = [view.catalogue.player] if is_here else []
    figures += [one.kind for one in posted if one.state != "beaten" and one.kind in kinds]
    people = [_lieutenant(say, one) for one in posted]
    if number == view.place.floors and climb.finale:
        people.append((Text(say("climb.plan", what=f"finale.{climb.finale}"), "chat"),))
    name = say("header.floor", count=number)
    return Level(
        number,
        name=say("climb.here", floor=name) if is_here else name,
        arrival=_arrival(say, view, storey, is_here=is_here) if storey else (),
        sign=tuple(_sign(say, storey)) if storey else (),
        people=tuple(people),
        figures=tuple(Icon(kinds[one].look, f"kind.{one}") for one in figures),
        is_here=is_here,
    )


def _arrival(say: Words, view: Mirror, storey: Storey, *, is_here: bool) -> Line:
    zone = Text(say(f"zone.{storey.zone}.name"), "accent" if is_here else "plain", is_here)
    if not view.tally.clock:
        return (zone,)
    return Text(wall_time(storey.minutes) + " ", "faint" if storey.minutes > 0 else "danger"), zone


def _sign(say: Words, storey: Storey) -> Iterator[Line]:
    if storey.prize:
        yield (Text(say("climb.prize", what=f"prize.{storey.prize}"), "good"),)
    if storey.hazard:
        yield (Text(say("climb.hazard", what=f"tower_rule.{storey.hazard}"), "bad"),)


def _lieutenant(say: Words, one: Lieutenant) -> Line:
    tone = _STATE_TONES.get(one.state, "plain")
    word = f"climb.{one.state}" if one.state in _STATE_TONES else "climb.waiting"
    rule = say(f"tower_rule.{one.rule}.name")
    return (
        Text(sentence(say(word, who=f"kind.{one.kind}")) + " ", tone),
        Text(f"({rule})", "faint" if one.state == "beaten" else "plain"),
    )
