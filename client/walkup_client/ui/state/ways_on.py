"""The staircases that lead on, seen or only marked, and what their signs say."""

from collections.abc import Iterator
from typing import NamedTuple

from walkup_client.ui.descriptions.text import Line, Text, Tone
from walkup_client.ui.state.explanations import about
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Mark, Route
from walkup_shared.geometry.grid import Cell
from walkup_shared.language.templates import Words, sentence


class WayOn(NamedTuple):
    """`stairs` is the word for its terrain. `place` is its tile, or until that is seen its mark."""

    stairs: str
    place: Cell | Mark
    route: Route | None


def ways_on(view: Mirror) -> list[WayOn]:
    """The main one first."""
    seen = {f"terrain.{view.terrain(at).id}": at for at in view.ways_on()}
    places: dict[str, Cell | Mark] = {**seen}
    # Without a choice there is one way on, and any other mark is of stairs since sealed.
    if view.place.routes or not seen:
        places = {one.subject: one for one in view.marks if one.sort == "stairs"} | places
    return [
        WayOn(stairs, places[stairs], route)
        for stairs, route in routes(view).items()
        if stairs in places
    ]


def routes(view: Mirror) -> dict[str, Route | None]:
    """By the word for each terrain that leads on. A fork with no signs names only its zones."""
    place = view.place
    known = place.signs or tuple(map(Route, place.routes))
    words = [f"terrain.{one.id}" for one in view.catalogue.terrain if one.stairs == place.onward]
    return {
        word: known[min(number, len(known) - 1)] if known else None
        for number, word in enumerate(words if place.onward else ())
    }


def route_at(view: Mirror, at: Cell) -> Route | None:
    tile = view.terrain(at)
    return routes(view).get(f"terrain.{tile.id}") if tile.stairs else None


def is_signed(route: Route | None) -> bool:
    return bool(route and (route.prize or route.hazard))


def _promises(route: Route) -> Iterator[tuple[str, str, Tone]]:
    if route.prize:
        yield "route.prize", f"prize.{route.prize}", "good"
    if route.hazard:
        yield "route.hazard", f"tower_rule.{route.hazard}", "bad"


def sign_in_brief(say: Words, route: Route) -> str:
    """The zone, the prize and the hazard, by name."""
    promises = (say(label, what=word) for label, word, _ in _promises(route))
    return " ".join([say("route.leads", zone=f"zone.{route.zone}"), *promises])


def sign_in_full(say: Words, route: Route) -> tuple[Line, ...]:
    """The prize and the hazard, each with what it means."""
    return tuple(
        (Text(say(label, what=word), tone, strong=True), Text(" " + about(say, word)))
        for label, word, tone in _promises(route)
    )


def sign_with_its_stairs(say: Words, stairs: str, route: Route) -> str:
    return f"{sentence(say(f'{stairs}.name'))}. {sign_in_brief(say, route)}"
