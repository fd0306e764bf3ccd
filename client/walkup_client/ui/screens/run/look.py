"""Looking: a cursor that explains whatever is under it, and can be travelled to."""

from walkup_client.ui.cells.canvas import BOLD, Canvas, Span, wrap
from walkup_client.ui.cells.palette import BLUE, BRIGHT, FAINT, GOLD, GOOD, NOISE, STATES, TEXT
from walkup_client.ui.hud.frame import Hud
from walkup_client.ui.hud.sidebar import label
from walkup_client.ui.screen import Go, Instead, Step
from walkup_client.ui.screens.run.tile_cursor import Shooting, TileCursor, volatile
from walkup_client.ui.state.descriptions import (
    about,
    activity,
    enemy_facts,
    kind_facts,
    terrain_facts,
    terrain_traits,
)
from walkup_protocol.actions import Ping, Travel
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Point, cell, distance, has, point
from walkup_shared.language.templates import sentence

_ORDER = {"enemy": 0, "hostage": 1, "device": 2, "item": 3, "container": 3}


class Look(TileCursor):
    def draw(self, canvas: Canvas) -> None:
        hud = Hud(canvas, self.outlook, focus=self.cursor)
        hud.board.mark(self.cursor, BRIGHT)
        hud.card(self.card(hud.text_width))
        travel = (
            [] if self.outlook.view.watching else [("confirm", "travel"), ("fire", "fire_here")]
        )
        travel += [("party", "ping")] * bool(travel and self.outlook.view.teammates())
        hud.hints([("arrows", "cursor"), ("next", "next"), *travel, ("back", "back")])

    def press(self, key: str) -> Step:
        intent, view = self.context.keys.intent(key), self.outlook.view
        if self.steer(key):
            return None
        if intent == "fire" and not view.watching:
            return Instead(Shooting(self.outlook, self.cursor))
        if intent == "confirm" and not view.watching and self.cursor != view.at:
            self.outlook.command(Travel(self.cursor))
            return Go.BACK
        if intent == "party" and view.teammates() and not view.watching:
            self.outlook.command(Ping(self.cursor))
            return Go.BACK
        if intent in ("back", "look", "confirm"):
            return Go.BACK
        return None

    def stops(self) -> list[Point]:
        """Enemies, hostages and items, nearest first, and then the stairs."""
        view = self.outlook.view
        things = sorted(
            (_ORDER[role], distance(view.here, cell(*one.at)), one.at)
            for one in view.entities.values()
            if (role := view.kind(one).role) in _ORDER
        )
        stairs = [point(at) for at in range(len(view.tiles)) if view.terrain(at).stairs]
        return list(dict.fromkeys([at for *_, at in things] + volatile(view) + stairs))

    def card(self, width: int) -> list[list[Span]]:
        say, view, at = self.context.say, self.outlook.view, cell(*self.cursor)
        for mate in view.teammates():
            if (mate.floor, mate.at) == (view.place.floor, self.cursor):
                health = say("facts.health", count=mate.health, most=mate.max_health)
                return [
                    [Span(say(f"seat.{mate.seat}.name"), BRIGHT, BOLD)],
                    [Span(sentence(health), BLUE)],
                    [Span(say("look.teammate"))],
                ]
        if (noise := self.outlook.noises.get(self.cursor)) and not has(view.sight, at):
            return [[Span(say("look.noise", sound=f"sound.{noise[0]}"), NOISE)]]
        if at >= len(view.tiles) or not view.tiles[at]:
            return [[Span(say("look.unseen"), FAINT)]]
        tile = view.terrain(at)
        here = [one for one in view.entities.values() if one.at == self.cursor]
        here.sort(key=lambda one: _ORDER.get(view.kind(one).role, 4))
        ground = say(f"terrain.{tile.id}.name")
        if here:
            heading, facts = self._entity(here[0])
            text = about(say, f"kind.{here[0].kind}")
            others = [say(f"kind.{one.kind}.name") for one in here[1:]]
            heading.append(Span("  " + say("facts.joint").join([*others, ground]), FAINT))
        elif self.cursor == view.at:
            heading = [*label(self.outlook, view.catalogue.player), Span(f"  {ground}", FAINT)]
            effects = [
                f"{say(f'effect.{name}.name')}: {about(say, f'effect.{name}')}"
                for name in view.vitals.effects
            ]
            facts, text = " ".join(effects), about(say, f"kind.{view.catalogue.player}")
        else:
            heading, facts, text = (
                [Span(sentence(ground), BRIGHT, BOLD)],
                terrain_traits(say, tile),
                terrain_facts(say, tile),
            )
        if at in view.ways_on() and view.place.routes:
            zone = view.place.routes[
                tile is not next(one for one in view.catalogue.terrain if one.stairs == tile.stairs)
            ]
            facts = say("route.leads", zone=f"zone.{zone}")
        layers = [f"layer.{name}" for name in reversed(view.layers_at(at))]
        if layers:
            names = say("facts.joint").join(say(f"{layer}.name") for layer in layers)
            heading.append(Span("  " + names, GOLD))
            text = text if here else " ".join([*(about(say, layer) for layer in layers), text])
        if not has(view.sight, at):
            heading.append(Span("  " + say("look.remembered"), FAINT))
        elif any(one.cone and has(one.cone.mask(), at) for one in view.entities.values()):
            heading.append(Span("  " + say("look.watched"), STATES["suspicious"]))
        rows = [[Span(line, BLUE)] for line in wrap(sentence(facts), width) if line]
        return [heading, *rows, *([Span(line)] for line in wrap(text, width))]

    def _entity(self, entity: Entity) -> tuple[list[Span], str]:
        say, view = self.context.say, self.outlook.view
        glyph, name = label(self.outlook, entity.kind)
        heading = [glyph, Span(name.text, BRIGHT, BOLD)]
        kind = view.kind(entity)
        if kind.role != "enemy":
            if entity.count:
                heading.append(Span("  " + say("look.rounds", count=entity.count)))
            return heading, kind_facts(say, kind)
        doing = activity(say, entity)
        heading.append(Span(f"  {doing}", STATES.get(entity.state, TEXT)))
        if view.can_take_down(entity):
            heading.append(Span("  " + say("look.takedown"), GOOD))
        return heading, enemy_facts(say, view, entity)
