"""Choosing a tile with a cursor: to throw at, or to shoot."""

from walkup_client.ui.cells.canvas import BOLD, Canvas, Span, wrap
from walkup_client.ui.cells.palette import BAD, BRIGHT, DANGER, FAINT, GOLD, NOISE
from walkup_client.ui.hud.frame import Hud
from walkup_client.ui.input.keys import DO
from walkup_client.ui.screen import Go, Instead, Screen, Step
from walkup_client.ui.screens.run.confirm_danger import blast_area, confirm_if_harmful
from walkup_client.ui.state.descriptions import about
from walkup_client.ui.state.run_state import RunState
from walkup_protocol.actions import Action, Shoot, Throw
from walkup_protocol.catalogue import Blast
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import (
    VECTORS,
    Cell,
    Point,
    cell,
    cells,
    distance,
    has,
    mask_of,
    point,
)
from walkup_shared.language.templates import sentence

_LEAP = 5


class TileCursor(Screen):
    """A cursor that moves by the arrows, and jumps between its stops by Tab."""

    def __init__(self, outlook: RunState, at: Point | None = None) -> None:
        super().__init__(outlook.context)
        self.outlook = outlook
        self.cursor = at or (outlook.target.at if outlook.target else outlook.view.at)

    def stops(self) -> list[Point]:
        return [one.at for one in self.outlook.enemies()] + volatile(self.outlook.view)

    def hover(self, tile: Point | None) -> None:
        place = self.outlook.view.place
        if tile and tile[0] < place.width and tile[1] < place.height:
            self.cursor = tile

    def click(self, tile: Point) -> Step:
        """A finger cannot hover, so its first tap only moves the cursor."""
        if tile == self.cursor:
            return self.press(DO + "confirm")
        self.hover(tile)
        return None

    def steer(self, key: str) -> bool:
        """Whether the key was one that moves the cursor."""
        keys, place = self.context.keys, self.outlook.view.place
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

    def show(
        self, canvas: Canvas, title: str, blast: Blast | None, noise: tuple[Cell, int]
    ) -> None:
        view, say, at = self.outlook.view, self.context.say, cell(*self.cursor)
        hud = Hud(canvas, self.outlook, focus=self.cursor)
        rows = [[Span(title, BRIGHT, BOLD)], [Span(say("refusal.unseen"), BAD)]]
        if has(view.sight, at) and at != view.here:
            hud.board.ripple(*noise)
            if blast:
                hud.board.wash(blast_area(view, at, blast.radius) & view.sight, DANGER, "x")
            hud.board.trace(view.at, self.cursor, GOLD)
            tile, heard = view.terrain(at), view.earshot(*noise)
            count = sum(has(heard, cell(*one.at)) for one in view.having_role("enemy"))
            text = f"{sentence(say(f'terrain.{tile.id}.name'))}. {about(say, f'terrain.{tile.id}')}"
            text = " ".join(
                [
                    text.strip(),
                    *(f"{sentence(say(f'layer.{one}.name'))}." for one in view.layers_at(at)),
                ]
            )
            rows[1:] = [[Span(line)] for line in wrap(text, hud.text_width)]
            rows.append(
                [
                    Span(
                        say(
                            "point.noise" if count else "point.unheard", tiles=noise[1], count=count
                        ),
                        NOISE,
                    )
                ]
            )
        elif at == view.here:
            rows[1] = [Span(say("point.choose"), FAINT)]
        hud.board.mark(self.cursor, BRIGHT)
        hud.card(rows)
        hud.hints(
            [("confirm", self.intent), ("arrows", "cursor"), ("next", "next"), ("back", "back")]
        )

    def press(self, key: str) -> Step:
        intent = self.context.keys.intent(key)
        if self.steer(key):
            return None
        if intent in ("confirm", self.intent) and self.cursor != self.outlook.view.at:
            return Instead(confirm_if_harmful(self.outlook, self.action()))
        return Go.BACK if intent == "back" else None


class Throwing(_Aiming):
    intent = "throw"

    def __init__(self, outlook: RunState, index: int) -> None:
        super().__init__(outlook)
        self._index, self._kind = index, outlook.view.kit.pack[index].kind

    def action(self) -> Action:
        return Throw(self._index, self.cursor)

    def draw(self, canvas: Canvas) -> None:
        catalogue = self.outlook.view.catalogue
        kind = catalogue.kinds[self._kind]
        blast = kind.blast if "thrown" in kind.traits else None
        noise = cell(*self.cursor), blast.noise if blast else catalogue.figures.clatter
        self.show(canvas, self.context.say("point.throw", item=f"kind.{self._kind}"), blast, noise)


class Shooting(_Aiming):
    intent = "fire"

    def action(self) -> Action:
        return Shoot(self.cursor)

    def draw(self, canvas: Canvas) -> None:
        view = self.outlook.view
        noise = view.here, view.gun.noise if view.gun else 0
        self.show(
            canvas, self.context.say("point.shoot"), view.terrain(cell(*self.cursor)).blast, noise
        )


def volatile(view: Mirror) -> list[Point]:
    """What is in sight and worth a bullet, nearest first."""
    traps = mask_of(cell(*one.at) for one in view.having_role("device"))
    found = [
        at for at in cells(view.sight) if has(traps, at) or "target" in view.terrain(at).traits
    ]
    return [point(at) for at in sorted(found, key=lambda at: distance(view.here, at))]
