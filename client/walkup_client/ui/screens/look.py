"""Looking: a cursor that explains whatever is under it, and can be travelled to."""

from walkup_client.ui.canvas import BOLD, Canvas, Span, wrap
from walkup_client.ui.describe import about, can_take_down, enemy_facts, kind_facts, terrain_facts
from walkup_client.ui.hud import Hud
from walkup_client.ui.outlook import Outlook
from walkup_client.ui.palette import BLUE, BRIGHT, FAINT, GOOD, STATES, TEXT
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.sidebar import label
from walkup_protocol.actions import Ping, Travel
from walkup_protocol.view import Entity
from walkup_shared.grid import VECTORS, Point, cell, distance, has, point
from walkup_shared.words import sentence

_ORDER = {"enemy": 0, "hostage": 1, "item": 2}
_LEAP = 5


class Look(Screen):
    def __init__(self, outlook: Outlook) -> None:
        super().__init__(outlook.context)
        self._outlook = outlook
        self._cursor = outlook.target.at if outlook.target else outlook.view.at

    def draw(self, canvas: Canvas) -> None:
        hud = Hud(canvas, self._outlook, focus=self._cursor)
        hud.board.mark(self._cursor, BRIGHT)
        hud.card(self._card(hud.text_width))
        travel = [] if self._outlook.view.watching else [("confirm", "travel")]
        travel += [("party", "ping")] * bool(travel and self._outlook.view.teammates())
        hud.hints([("arrows", "cursor"), ("next", "next"), *travel, ("back", "back")])

    def press(self, key: str) -> Step:
        keys, view = self.context.keys, self._outlook.view
        intent = keys.intent(key)
        if way := keys.step(key) or keys.dash(key):
            (dx, dy), (x, y), far = VECTORS[way], self._cursor, _LEAP if keys.dash(key) else 1
            x, y = x + dx * far, y + dy * far
            self._cursor = (
                max(0, min(view.place.width - 1, x)),
                max(0, min(view.place.height - 1, y)),
            )
        elif intent in ("next", "previous") and (stops := self._stops()):
            at = stops.index(self._cursor) if self._cursor in stops else -1
            self._cursor = stops[(at + (1 if intent == "next" else -1)) % len(stops)]
        elif intent == "confirm" and not view.watching and self._cursor != view.at:
            self._outlook.command(Travel(self._cursor))
            return Go.BACK
        elif intent == "party" and view.teammates() and not view.watching:
            self._outlook.command(Ping(self._cursor))
            return Go.BACK
        elif intent in ("back", "look", "confirm"):
            return Go.BACK
        return None

    def _stops(self) -> list[Point]:
        """Enemies, hostages and items, nearest first, and then the stairs."""
        view = self._outlook.view
        things = sorted(
            (_ORDER[role], distance(view.here, cell(*one.at)), one.at)
            for one in view.entities.values()
            if (role := view.kind(one).role) in _ORDER
        )
        stairs = [point(at) for at in range(len(view.tiles)) if view.terrain(at).stairs]
        return list(dict.fromkeys([at for *_, at in things] + stairs))

    def _card(self, width: int) -> list[list[Span]]:
        say, view, at = self.context.say, self._outlook.view, cell(*self._cursor)
        for mate in view.teammates():
            if (mate.floor, mate.at) == (view.place.floor, self._cursor):
                health = say("facts.health", count=mate.health, most=mate.max_health)
                return [
                    [Span(say(f"seat.{mate.seat}.name"), BRIGHT, BOLD)],
                    [Span(sentence(health), BLUE)],
                    [Span(say("look.teammate"))],
                ]
        if at >= len(view.tiles) or not view.tiles[at]:
            return [[Span(say("look.unseen"), FAINT)]]
        tile = view.terrain(at)
        here = [one for one in view.entities.values() if one.at == self._cursor]
        here.sort(key=lambda one: _ORDER.get(view.kind(one).role, 3))
        ground = say(f"terrain.{tile.id}.name")
        if here:
            heading, facts = self._entity(here[0])
            text = about(say, f"kind.{here[0].kind}")
            others = [say(f"kind.{one.kind}.name") for one in here[1:]]
            heading.append(Span("  " + say("facts.joint").join([*others, ground]), FAINT))
        elif self._cursor == view.at:
            heading = [*label(self._outlook, view.catalogue.player), Span(f"  {ground}", FAINT)]
            facts, text = terrain_facts(say, tile), about(say, f"kind.{view.catalogue.player}")
        else:
            heading, facts, text = (
                [Span(sentence(ground), BRIGHT, BOLD)],
                "",
                terrain_facts(say, tile),
            )
        if not has(view.sight, at):
            heading.append(Span("  " + say("look.remembered"), FAINT))
        elif any(one.cone and has(one.cone.mask(), at) for one in view.entities.values()):
            heading.append(Span("  " + say("look.watched"), STATES["suspicious"]))
        rows = [[Span(line, BLUE)] for line in wrap(sentence(facts), width) if line]
        return [heading, *rows, *([Span(line)] for line in wrap(text, width))]

    def _entity(self, entity: Entity) -> tuple[list[Span], str]:
        say, view = self.context.say, self._outlook.view
        glyph, name = label(self._outlook, entity.kind)
        heading = [glyph, Span(name.text, BRIGHT, BOLD)]
        kind = view.kind(entity)
        if kind.role != "enemy":
            if entity.count:
                heading.append(Span("  " + say("look.rounds", count=entity.count)))
            return heading, kind_facts(say, kind)
        doing = say(f"doing.{entity.doing}" if entity.doing else f"state.{entity.state}")
        heading.append(Span(f"  {doing}", STATES.get(entity.state, TEXT)))
        if can_take_down(view, entity):
            heading.append(Span("  " + say("look.takedown"), GOOD))
        return heading, enemy_facts(say, view, entity)
