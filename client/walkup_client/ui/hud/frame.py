"""Describes what the play, look and targeting screens share: header, map, sidebar and log."""

from collections.abc import Iterable

from walkup_client.ui.descriptions.hud import (
    Arrival,
    Clicks,
    Footer,
    Header,
    Hud,
    Timeline,
    Tooltip,
)
from walkup_client.ui.descriptions.menus import Entry
from walkup_client.ui.descriptions.scene import Highlight, Overlay, Scene
from walkup_client.ui.descriptions.text import Line
from walkup_client.ui.hud.annotations import annotate
from walkup_client.ui.hud.sidebar import describe_sidebar
from walkup_client.ui.hud.surroundings import in_words
from walkup_client.ui.hud.tile_card import explain_tile
from walkup_client.ui.state.run_state import RunState
from walkup_shared.geometry.grid import Point


def describe_hud(
    run: RunState,
    footer: Footer | Entry,
    *,
    card: Iterable[Line] = (),
    overlays: Iterable[Overlay] = (),
    cursor: Point | None = None,
    pointer: Point | None = None,
    arrival: Arrival | None = None,
    timeline: Timeline | None = None,
    clicks: Clicks = "choose",
) -> Hud:
    """The play screen. A `cursor` is kept on screen. The tile under the `pointer` is explained."""
    return Hud(
        _header(run),
        describe_scene(run, overlays, cursor, pointer),
        describe_sidebar(run),
        run.log.recent(),
        footer,
        tuple(card),
        tooltip=Tooltip(pointer, explain_tile(run, pointer)) if pointer else None,
        spoken=in_words(run, cursor) if run.context.style.spoken else (),
        arrival=arrival,
        timeline=timeline,
        clicks=clicks,
    )


def describe_scene(
    run: RunState,
    overlays: Iterable[Overlay] = (),
    cursor: Point | None = None,
    pointer: Point | None = None,
) -> Scene:
    return Scene(
        run.view,
        beat=run.animation[0] if run.animation else None,
        target=run.target,
        noises=tuple(run.noises),
        traces=(
            *run.posts.kinds(run.view).items(),
            *((at, kind) for at, (kind, _) in run.traces.items()),
        ),
        overlays=(*overlays, *(Highlight(at, "bright") for at in (cursor, pointer) if at)),
        focus=cursor,
        signs=run.mark_signs(),
        annotations=annotate(run) if run.context.style.graphical else None,
    )


def _header(run: RunState) -> Header:
    say, place, captives = run.context.say, run.view.place, run.view.tally.captive
    return Header(
        floor=say("header.floor", count=place.floor),
        floors=place.floors,
        zone=say(f"zone.{place.zone}.name"),
        captives=say("header.captive", count=captives) if captives else "",
        goal=say(_goal(run)),
    )


def _goal(run: RunState) -> str:
    place, tally = run.view.place, run.view.tally
    if place.homeward:
        return "goal.home"
    if tally.task and tally.task.bars:
        return "header.barred"
    if place.onward:
        return "goal.find" if run.view.way_on() is None else "goal.climb"
    return "goal.rescue" if place.rescue else "goal.learn" if tally.lesson else "goal.last"
