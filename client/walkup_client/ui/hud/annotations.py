"""Explains the map ahead of time, so that a graphical display need not ask about any tile."""

from collections.abc import Iterator

from walkup_client.ui.descriptions.scene import Annotations, Pin, TileCard
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.hud.mark_words import explain_marks, icon_of_mark
from walkup_client.ui.hud.tile_card import explain_kind, explain_terrain, explain_tile
from walkup_client.ui.state.explained import Explained
from walkup_client.ui.state.explanations import about
from walkup_client.ui.state.run_state import RunState
from walkup_protocol.view import Area
from walkup_shared.geometry.grid import Point, point
from walkup_shared.language.templates import sentence

_MOVERS = ("enemy", "player")


def annotate(run: RunState) -> Annotations:
    """Under a standing order, cards would be out of date before they were read."""
    if run.explained.edition != run.context.edition:
        run.explained = Explained(run.context.edition)
    _extend_legend(run)
    tiles = () if run.view.order else dict.fromkeys(_tiles_with_more_to_say(run))
    cards = tuple(TileCard(at, explain_tile(run, at)) for at in tiles)
    return Annotations(tuple(run.frames), run.explained.legend, cards, tuple(_pins(run)))


def _extend_legend(run: RunState) -> None:
    say, view, explained = run.context.say, run.view, run.explained
    legend = explained.legend
    for number in set(view.tiles.translate(None, explained.terrain + b"\0")):
        tile = view.catalogue.terrain[number]
        legend[f"terrain.{tile.id}"] = explain_terrain(say, tile)
        explained.terrain += bytes([number])
    for one in view.entities.values():
        if (word := f"kind.{one.kind}") not in legend and view.kind(one).role not in _MOVERS:
            legend[word] = explain_kind(run, one.kind)
    for name in view.layers:
        if (word := f"layer.{name}") not in legend:
            title = Text(sentence(say(f"{word}.name")), "accent")
            legend[word] = ((title, Text(" " + about(say, word))),)


def _tiles_with_more_to_say(run: RunState) -> Iterator[Point]:
    view = run.view
    yield from (one.at for one in run.enemies())
    yield from (one.at for one in view.teammates() if one.floor == view.place.floor)
    yield from run.noises
    yield from run.posts.kinds(view)
    yield from map(point, view.ways_on())
    yield view.at


def _pins(run: RunState) -> Iterator[Pin]:
    view, known = run.view, run.explained.squares
    signs = [one for one in run.mark_signs() if one.glyphs]
    run.explained.squares = {
        sign.marks: known.get(sign.marks)
        or (
            tuple(icon_of_mark(view, one) for one in sign.marks),
            explain_marks(run.context.say, view, list(sign.marks)),
        )
        for sign in signs
    }
    for sign in signs:
        at = sign.glyphs[len(sign.glyphs) // 2][0]
        yield Pin(at, Area.of(sign.area), *run.explained.squares[sign.marks])
