"""The pack and the equipment slots."""

from typing import NamedTuple

from msgspec.structs import replace

from walkup_client.ui.cells.canvas import BOLD, Canvas, Rect, Span, padded, width_of, wrap
from walkup_client.ui.cells.palette import BLUE, FAINT, GOLD, PANEL, RULE
from walkup_client.ui.hud.sidebar import label
from walkup_client.ui.input.keys import DO
from walkup_client.ui.screen import Go, Instead, Screen, Step
from walkup_client.ui.screens.run.tile_cursor import Throwing
from walkup_client.ui.state.descriptions import about, kind_facts
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.state.within_reach import remedy, verb
from walkup_client.ui.widgets.dialog import draw_row, moved
from walkup_protocol.actions import Drop, Remove, Use
from walkup_protocol.view import Carried
from walkup_shared.language.templates import sentence

_STATS = ("speed", "aim", "attack", "defense", "armour", "weight")


class _Place(NamedTuple):
    """A place in the pack if `slot` is empty, and otherwise an equipment slot."""

    number: int
    slot: str
    thing: Carried


class PackScreen(Screen):
    overlay = True

    def __init__(self, outlook: RunState) -> None:
        super().__init__(outlook.context)
        self._outlook = outlook
        self._selected = remedy(outlook.view) or 0

    def _places(self) -> list[_Place]:
        kit = self._outlook.view.kit
        packed = [_Place(index, "", thing) for index, thing in enumerate(kit.pack)]
        return packed + [_Place(0, slot, thing) for slot, thing in kit.worn.items()]

    def _chosen(self) -> _Place | None:
        places = self._places()
        return places[min(self._selected, len(places) - 1)] if places else None

    def draw(self, canvas: Canvas) -> None:
        say, view, chosen = self.context.say, self._outlook.view, self._chosen()
        places, slots = view.kit.capacity, len(view.catalogue.slots)
        rows = places + slots if canvas.narrow else max(places, slots)
        box = canvas.area.centred(74, rows + 12 + 3 * canvas.narrow)
        area = canvas.panel(box, Span(say("pack.title"), GOLD, BOLD))
        pack = Rect(area.x, area.y + 1, area.width if canvas.narrow else 30, rows)
        beside = pack._replace(x=area.x + 32, width=area.width - 32)
        self._draw_pack(canvas, pack, chosen)
        self._draw_slots(
            canvas, pack._replace(y=pack.y + places) if canvas.narrow else beside, chosen
        )
        y = self._draw_figures(canvas, area._replace(y=area.y + rows + 2))
        canvas.write(area.x, y, Span("─" * area.width, RULE), on=PANEL)
        hints = [("back", "back")]
        if chosen:
            kind = view.catalogue.kinds[chosen.thing.kind]
            facts = wrap(
                sentence(kind_facts(say, replace(kind, gun=view.gun_in(chosen.thing)))), area.width
            )
            flavour = wrap(about(say, f"kind.{chosen.thing.kind}"), area.width)
            lines = [Span(line, BLUE) for line in facts] + [Span(line) for line in flavour]
            for row, line in zip(range(y + 1, area.bottom), lines, strict=False):
                canvas.write(area.x, row, line, on=PANEL)
            verbs = [("confirm", verb(kind)), ("throw", "throw"), ("drop", "drop")]
            verbs = verbs[verb(kind) == "throw" :]
            if not view.watching:
                hints = [*([("confirm", "remove")] if chosen.slot else verbs), *hints]
        spans = self.context.hints(
            [*[("arrows", "select")] * (not canvas.narrow), *hints], area.width
        )
        canvas.footer(box, spans)

    def _draw_figures(self, canvas: Canvas, area: Rect) -> int:
        say, view, y = self.context.say, self._outlook.view, area.y
        pools = [(say(f"ammo.{pool}.long"), count) for pool, count in view.kit.ammo.items()]
        stats = [(say(f"stat.{stat}"), view.vitals.stats.get(stat, 0)) for stat in _STATS]
        for figures in (pools, stats):
            x = area.x + 2
            for name, count in figures:
                if x + width_of(f"{name} {count}") > area.right:
                    x, y = area.x + 2, y + 1
                x = canvas.write(x, y, Span(sentence(name), FAINT), Span(f" {count}"), on=PANEL) + 3
            y += 1
        return y

    def clicked_row(self, *, again: bool) -> str:
        return DO + "confirm" if again else ""

    def _draw_pack(self, canvas: Canvas, area: Rect, chosen: _Place | None) -> None:
        kit = self._outlook.view.kit
        for index in range(kit.capacity):
            thing = kit.pack[index] if index < len(kit.pack) else None
            selected = chosen is not None and not chosen.slot and chosen.number == index
            row, number = area._replace(y=area.y + index, height=1), f"{(index + 1) % 10} "
            draw_row(
                canvas, row, Span(number, FAINT), *self._name(thing), selected=selected, on=PANEL
            )

    def _draw_slots(self, canvas: Canvas, area: Rect, chosen: _Place | None) -> None:
        view = self._outlook.view
        for y, slot in enumerate(view.catalogue.slots, area.y):
            name = self.context.say(f"slot.{slot}.name")
            spans = (
                Span(padded(name, 10), FAINT),
                *self._name(view.kit.worn.get(slot)),
            )
            selected = chosen is not None and chosen.slot == slot
            draw_row(
                canvas, area._replace(y=y, height=1), *spans, selected=selected, on=PANEL, group=1
            )

    def _name(self, thing: Carried | None) -> list[Span]:
        if thing is None:
            return [Span("-", RULE)]
        gun = self._outlook.view.gun_in(thing)
        rounds = [Span(f" {thing.count}/{gun.magazine}", FAINT)] if gun else []
        fitted = [Span(" +" + self.context.say(f"kind.{thing.fitted}.name"), BLUE)] * bool(
            thing.fitted
        )
        return [*label(self._outlook, thing.kind), *rounds, *fitted]

    def _throws_too(self, chosen: _Place) -> str:
        kind = self._outlook.view.catalogue.kinds[chosen.thing.kind]
        return "confirm" if verb(kind) == "throw" else "throw"

    def press(self, key: str) -> Step:
        intent, packed = self.context.keys.intent(key), len(self._outlook.view.kit.pack)
        chosen = None if self._outlook.view.watching else self._chosen()
        if key in tuple("1234567890"[:packed]):
            self._selected = (int(key) - 1) % 10
        elif intent in ("back", "pack"):
            return Go.BACK
        elif intent in ("move_w", "move_e"):
            self._selected = 0 if intent == "move_w" else packed
        elif chosen and not chosen.slot and intent in ("throw", self._throws_too(chosen)):
            return Instead(Throwing(self._outlook, chosen.number))
        elif chosen and intent == "confirm":
            self._outlook.command(Remove(chosen.slot) if chosen.slot else Use(chosen.number))
            return Go.BACK
        elif chosen and intent == "drop" and not chosen.slot:
            self._outlook.command(Drop(chosen.number))
            return Go.BACK
        else:
            first, count = (
                (0, packed) if self._selected < packed else (packed, len(self._places()) - packed)
            )
            self._selected = first + moved(self.context, key, self._selected - first, count)
        return None
