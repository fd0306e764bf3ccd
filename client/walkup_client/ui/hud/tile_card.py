"""Explains a tile: who or what is on it, its ground, and its layers."""

from walkup_client.ui.descriptions.text import STATE_TONES, Icon, Line, Text
from walkup_client.ui.hud.mark_words import explain_marks
from walkup_client.ui.hud.sidebar import icon_of, name_of
from walkup_client.ui.state.explanations import (
    about,
    activity,
    enemy_facts,
    favour_facts,
    kind_facts,
    terrain_facts,
    terrain_traits,
)
from walkup_client.ui.state.marks import marks_on
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.state.threats import landing, threat_after
from walkup_client.ui.state.ways_on import is_signed, route_at, sign_in_brief, sign_in_full
from walkup_protocol.catalogue import Terrain
from walkup_protocol.view import Entity, Mate
from walkup_shared.geometry.grid import Cell, Point, bearing, cell, has, steps_between
from walkup_shared.language.templates import Words, sentence

INTEREST = {"enemy": 0, "hostage": 1, "device": 2, "item": 3, "container": 3}
"""By role, with the most interesting first."""


def explain_tile(run: RunState, tile: Point) -> tuple[Line, ...]:
    say, view, at = run.context.say, run.view, cell(*tile)
    for mate in view.teammates():
        if (mate.floor, mate.at) == (view.place.floor, tile):
            return _teammate(say, mate)
    if (noise := run.noises.get(tile)) and not has(view.sight, at):
        return ((Text(say("look.noise", sound=f"sound.{noise[0]}"), "noise"),),)
    if kind := run.posts.kinds(view).get(tile):
        return ((icon_of(run, kind), Text(say("posts.look", who=f"kind.{kind}"))),)
    if marks := list(marks_on(run.mark_signs(), tile)):
        return explain_marks(say, view, marks)
    if at >= len(view.tiles) or not view.tiles[at]:
        return ((Text(say("look.unseen"), "faint"),),)
    here = [one for one in view.entities.values() if one.at == tile]
    here.sort(key=lambda one: INTEREST.get(view.kind(one).role, len(INTEREST)))
    heading, facts, text = _subject(run, tile, here)
    promises = favour_facts(say, view, view.kind(here[0])) if here else ()
    facts = "" if promises else facts
    if (route := route_at(view, at)) and not (here and view.kind(here[0]).role == "enemy"):
        facts, promises = say("route.leads", zone=f"zone.{route.zone}"), sign_in_full(say, route)
    if layers := [f"layer.{name}" for name in reversed(view.layers_at(at))]:
        names = say("facts.joint").join(say(f"{layer}.name") for layer in layers)
        heading.append(Text("  " + names, "accent"))
        text = text if here else " ".join([*(about(say, layer) for layer in layers), text])
    if not has(view.sight, at):
        heading.append(Text("  " + say("look.remembered"), "faint"))
    elif any(one.cone and has(one.cone.mask(), at) for one in view.entities.values()):
        heading.append(Text("  " + say("look.watched"), "accent"))
    body = Text(sentence(facts), "notice"), Text(_threats(run, at), "bad"), Text(text.strip())
    if here and view.kind(here[0]).family:
        # A long card loses its end, and a named item's rule matters more than its figures.
        body = body[2], body[0], body[1]
    lines = [(one,) for one in body if one.text]
    after = 1 if facts else 0
    return tuple(heading), *lines[:after], *promises, *lines[after:]


def explain_terrain(say: Words, tile: Terrain) -> tuple[Line, ...]:
    """What `explain_tile` says of any bare tile of a kind."""
    word = f"terrain.{tile.id}"
    heading = Icon(tile.look, word), Text(sentence(say(f"{word}.name")), "bright", strong=True)
    return heading, *_body(terrain_traits(say, tile), terrain_facts(say, tile))


def explain_kind(run: RunState, name: str) -> tuple[Line, ...]:
    """What `explain_tile` says of any thing of a kind."""
    say, view = run.context.say, run.view
    heading, facts = _entity(run, Entity(0, name, view.at))
    promises = favour_facts(say, view, view.catalogue.kinds[name])
    return tuple(heading), *promises, *_body("" if promises else facts, about(say, f"kind.{name}"))


def _body(facts: str, text: str) -> list[Line]:
    return [(one,) for one in (Text(sentence(facts), "notice"), Text(text.strip())) if one.text]


def sign_underfoot(run: RunState) -> tuple[Line, ...]:
    """The sign of the stairs that the player stands on. In a fight it leaves the log its room."""
    say, view = run.context.say, run.view
    route = route_at(view, view.here)
    if not (route and is_signed(route)) or view.order or view.summary:
        return ()
    if run.is_fighting:
        return ((Text(sign_in_brief(say, route), "notice"),),)
    leads = Text(say("route.leads", zone=f"zone.{route.zone}") + " ", "accent", strong=True)
    first, *rest = sign_in_full(say, route)
    return (leads, *first), *rest


def _threats(run: RunState, at: Cell) -> str:
    """Each gunman's odds on the player, after a step to a tile that is beside them."""
    say, view = run.context.say, run.view
    if steps_between(view.here, at) != 1 or not landing(view, bearing(view.here, at)):
        return ""
    odds = [
        f"{say(f'kind.{one.kind}.name')} {threat_after(one, bearing(view.here, at))}%"
        for one in run.enemies()
        if one.step_threats
    ]
    return say("look.threats", odds=say("facts.joint").join(odds)) if odds else ""


def _teammate(say: Words, mate: Mate) -> tuple[Line, ...]:
    health = say("facts.health", count=mate.health, most=mate.max_health)
    return (
        (Text(say(f"seat.{mate.seat}.name"), "bright", strong=True),),
        (Text(sentence(health), "notice"),),
        (Text(say("look.teammate")),),
    )


def _subject(run: RunState, tile: Point, here: list[Entity]) -> tuple[list[Text | Icon], str, str]:
    """The heading, the figures and the prose, for what matters most on the tile."""
    say, view = run.context.say, run.view
    terrain = view.terrain(cell(*tile))
    ground = say(f"terrain.{terrain.id}.name")
    if here:
        heading, facts = _entity(run, here[0])
        others = [say(f"kind.{one.kind}.name") for one in here[1:]]
        heading.append(Text("  " + say("facts.joint").join([*others, ground]), "faint"))
        return heading, facts, about(say, f"kind.{here[0].kind}")
    if tile == view.at:
        me = view.catalogue.player
        effects = " ".join(
            f"{say(f'effect.{name}.name')}: {about(say, f'effect.{name}')}"
            for name in view.vitals.effects
        )
        heading = [icon_of(run, me), Text(name_of(run, me)), Text(f"  {ground}", "faint")]
        return heading, effects, about(say, f"kind.{me}")
    heading = [Text(sentence(ground), "bright", strong=True)]
    return heading, terrain_traits(say, terrain), terrain_facts(say, terrain)


def _entity(run: RunState, entity: Entity) -> tuple[list[Text | Icon], str]:
    say, view, kind = run.context.say, run.view, run.view.kind(entity)
    heading: list[Text | Icon] = [
        icon_of(run, entity.kind),
        Text(name_of(run, entity.kind), "bright", strong=True),
    ]
    if kind.role != "enemy":
        if kind.family:
            heading.append(Text("  " + say(f"family.{kind.family}.name"), "notice"))
        if entity.count:
            heading.append(Text("  " + say("look.rounds", count=entity.count)))
        return heading, kind_facts(say, kind)
    heading.append(Text("  " + activity(say, view, entity), STATE_TONES.get(entity.state, "plain")))
    if view.can_take_down(entity):
        heading.append(Text("  " + say("look.takedown"), "good"))
    return heading, enemy_facts(say, view, entity)
