"""Choosing a perk at a refuge, and using the abilities that perks give."""

from functools import partial

from walkup_client.ui.cells.canvas import BOLD, Canvas, Span, wrap
from walkup_client.ui.cells.palette import BRIGHT, GOLD
from walkup_client.ui.hud.frame import Hud
from walkup_client.ui.input.keys import DO
from walkup_client.ui.screen import Go, Instead, Screen, Step
from walkup_client.ui.screens.run.confirm_danger import confirm_if_harmful
from walkup_client.ui.screens.run.tile_cursor import TileCursor
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.dialog import Choice, Dialog
from walkup_protocol.actions import Ability, Choose
from walkup_shared.geometry.grid import STEPS, Point, bearing, cell, point


class PerkMenu(Dialog):
    """What is on offer if anything is, and otherwise what has been learnt."""

    def __init__(self, outlook: RunState) -> None:
        say, view = outlook.context.say, outlook.view
        offer, perks = view.vitals.offer, view.catalogue.perks
        self._names = offer or sorted(view.vitals.perks, key=lambda name: not perks[name].stamina)
        choices = []
        for name in self._names:
            label = say(
                "perks.ability" if perks[name].stamina else "perks.passive",
                perk=f"perk.{name}",
                count=perks[name].stamina,
            )
            choices.append(
                Choice(
                    label,
                    partial(outlook.command, Choose(name))
                    if offer
                    else partial(_use, outlook, name),
                )
            )
        super().__init__(outlook.context, say("perks.choose" if offer else "perks.title"), choices)

    def draw(self, canvas: Canvas) -> None:
        width = min(self.width, canvas.area.width) - 4
        lines = wrap(self.context.say(f"perk.{self._names[self.selected]}.about"), width)
        self.text = "\n".join([*lines, " ", " "][: 2 + canvas.narrow])
        super().draw(canvas)

    def clicked_row(self, *, again: bool) -> str:
        return DO + "confirm" if again else ""


def _use(outlook: RunState, name: str) -> Step:
    perk = outlook.view.catalogue.perks[name]
    if perk.aims == "direction":
        return _Which(outlook, name)
    if perk.aims:
        return _Where(outlook, name)
    if perk.stamina:
        outlook.command(Ability(name))
    return None


class _Which(Screen):
    def __init__(self, outlook: RunState, name: str) -> None:
        super().__init__(outlook.context)
        self._outlook, self._name = outlook, name

    def draw(self, canvas: Canvas) -> None:
        hud = Hud(canvas, self._outlook)
        hud.log()
        hud.hints(
            [("back", "back")],
            Span(self.context.say("perks.which_way", perk=f"perk.{self._name}"), GOLD, BOLD),
        )

    def click(self, tile: Point) -> Step:
        return self.press(f"{DO}move_{bearing(self._outlook.view.here, cell(*tile))}")

    def press(self, key: str) -> Step:
        if way := self.context.keys.step(key):
            return Instead(
                confirm_if_harmful(
                    self._outlook, Ability(self._name, point(self._outlook.view.here + STEPS[way]))
                )
            )
        return Go.BACK if self.context.keys.intent(key) == "back" else None


class _Where(TileCursor):
    def __init__(self, outlook: RunState, name: str) -> None:
        super().__init__(outlook)
        self._name = name

    def draw(self, canvas: Canvas) -> None:
        hud = Hud(canvas, self.outlook, focus=self.cursor)
        hud.board.mark(self.cursor, BRIGHT)
        hud.log()
        lead = Span(self.context.say("perks.where", perk=f"perk.{self._name}"), GOLD, BOLD)
        hud.hints(
            [("confirm", "choose"), ("arrows", "cursor"), ("next", "next"), ("back", "back")], lead
        )

    def press(self, key: str) -> Step:
        intent = self.context.keys.intent(key)
        if not self.steer(key) and intent == "confirm":
            self.outlook.command(Ability(self._name, self.cursor))
        return Go.BACK if intent in ("confirm", "back") else None
