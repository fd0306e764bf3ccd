"""Choosing a tile with a cursor: to throw at, or to shoot."""

from walkup_client.ui.descriptions.hud import Footer, Hud
from walkup_client.ui.descriptions.scene import BlastArea, Earshot, LineOfFire, Overlay
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.hud.frame import describe_hud
from walkup_client.ui.hud.sidebar import name_of
from walkup_client.ui.screen import Do, Go, MapScreen, Step
from walkup_client.ui.screens.run.blast_preview import lands_at, shot_area, throw_area
from walkup_client.ui.state.explanations import about
from walkup_client.ui.state.run_state import RunState
from walkup_protocol.actions import Action, Shoot, Throw
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import (
    VECTORS,
    Cell,
    Mask,
    Point,
    cell,
    cells,
    distance,
    has,
    mask_of,
    point,
    steps_between,
)
from walkup_shared.language.templates import sentence

_LEAP = 5


class TileCursor(MapScreen):
    """A cursor that moves by the arrows, and jumps between its stops by Tab."""

    def __init__(self, run: RunState, at: Point | None = None) -> None:
        super().__init__(run)
        self.cursor = at or (run.target.at if run.target else run.view.at)

    def stops(self) -> list[Point]:
        return [one.at for one in self.run.enemies()] + volatile(self.run.view)

    def hover(self, tile: Point | None) -> None:
        self.cursor = tile or self.cursor

    def click(self, tile: Point) -> Step:
        """Moves the cursor to a tile, or confirms if it is there already."""
        if tile == self.cursor:
            return Do("confirm")
        self.hover(tile)
        return None

    def steer(self, key: str) -> bool:
        """Whether the key was one that moves the cursor."""
        keys, place = self.context.keys, self.run.view.place
        if way := keys.step(key) or keys.dash(key):
            (dx, dy), (x, y), far = VECTORS[way], self.cursor, _LEAP if keys.dash(key) else 1
            x, y = x + dx * far, y + dy * far
            self.cursor = max(0, min(place.width - 1, x)), max(0, min(place.height - 1, y))
        elif keys.intent(key) in ("next", "previous"):
            if stops := self.stops():
                at = stops.index(self.cursor) if self.cursor in stops else -1
                self.cursor = stops[(at + (1 if keys.intent(key) == "next" else -1)) % len(stops)]
        else:
            return False
        return True


class _Aiming(TileCursor):
    """Shows the line, what would be caught, and how far it would be heard."""

    intent = ""

    def action(self) -> Action:
        raise NotImplementedError

    def preview(self, title: str, caught: Mask, noise: Earshot, ends: Cell) -> Hud:
        view, say, at = self.run.view, self.context.say, cell(*self.cursor)
        overlays: list[Overlay] = []
        if at == view.here:
            lines = [Text(say("point.choose"), "faint")]
        elif not has(view.sight, at):
            lines = [Text(say("refusal.unseen"), "bad")]
        else:
            overlays.append(noise)
            if caught:
                overlays.append(BlastArea(caught & view.sight))
            overlays.append(LineOfFire(view.at, point(ends)))
            lines = [self._contents(at), self._listeners(noise)]
            if ends != at:
                title = say("point.short", title=title, count=steps_between(ends, at))
        card = [(Text(title, "bright", strong=True),), *((line,) for line in lines)]
        hints = [("confirm", self.intent), ("arrows", "cursor"), ("next", "next"), ("back", "back")]
        footer = Footer(self.context.hints(hints))
        return describe_hud(self.run, footer, card=card, overlays=overlays, cursor=self.cursor)

    def _contents(self, at: Cell) -> Text:
        say, view = self.context.say, self.run.view
        word = f"terrain.{view.terrain(at).id}"
        layers = (sentence(say(f"layer.{one}.name")) + "." for one in view.layers_at(at))
        here = (
            name_of(self.run, one.kind) + "."
            for one in view.entities.values()
            if cell(*one.at) == at
        )
        parts = *here, sentence(say(f"{word}.name")) + ".", about(say, word), *layers
        return Text(" ".join(filter(None, parts)))

    def _listeners(self, noise: Earshot) -> Text:
        view = self.run.view
        heard = view.earshot(noise.source, noise.loudness)
        count = sum(has(heard, cell(*one.at)) for one in view.having_role("enemy"))
        word = "point.noise" if count else "point.unheard"
        return Text(self.context.say(word, tiles=noise.loudness, count=count), "noise")

    def press(self, key: str) -> Step:
        intent = self.context.keys.intent(key)
        if self.steer(key):
            return None
        if intent in ("confirm", self.intent) and self.cursor != self.run.view.at:
            self.run.command(self.action())
            return Go.BACK
        return Go.BACK if intent == "back" else None


class Throwing(_Aiming):
    intent = "throw"

    def __init__(self, run: RunState, index: int) -> None:
        super().__init__(run)
        self._index, self._kind = index, run.view.kit.pack[index].kind

    def action(self) -> Action:
        return Throw(self._index, self.cursor)

    def describe(self) -> Hud:
        catalogue = self.run.view.catalogue
        kind = catalogue.kinds[self._kind]
        blast = kind.blast if "thrown" in kind.traits else None
        view, at = self.run.view, cell(*self.cursor)
        ends = lands_at(view, at)
        noise = Earshot(ends, blast.noise if blast else catalogue.figures.clatter)
        title = self.context.say("point.throw", item=f"kind.{self._kind}")
        return self.preview(title, throw_area(view, at, blast), noise, ends)


class Shooting(_Aiming):
    intent = "fire"

    def action(self) -> Action:
        return Shoot(self.cursor)

    def describe(self) -> Hud:
        view = self.run.view
        noise = Earshot(view.here, view.gun.noise if view.gun else 0)
        at = cell(*self.cursor)
        return self.preview(self.context.say("point.shoot"), shot_area(view, at), noise, at)


def volatile(view: Mirror) -> list[Point]:
    """What is in sight and worth a bullet, nearest first."""
    traps = mask_of(cell(*one.at) for one in view.having_role("device"))
    found = [
        at for at in cells(view.sight) if has(traps, at) or "target" in view.terrain(at).traits
    ]
    return [point(at) for at in sorted(found, key=lambda at: distance(view.here, at))]
