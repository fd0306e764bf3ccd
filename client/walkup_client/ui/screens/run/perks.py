"""Choosing a perk at a refuge, and using the abilities that perks give."""

from functools import partial

from msgspec.structs import replace

from walkup_client.ui.descriptions.blocks import (
    paragraph,
)
from walkup_client.ui.descriptions.hud import Footer, Hud
from walkup_client.ui.descriptions.menus import Menu
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.hud.frame import describe_hud
from walkup_client.ui.screen import Do, Go, MapScreen, Step
from walkup_client.ui.screens.run.tile_cursor import TileCursor
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog
from walkup_protocol.actions import Ability, Choose
from walkup_shared.geometry.grid import STEPS, Point, bearing, cell, point


class PerkMenu(Dialog):
    """Lists the perks on offer if there are any, and otherwise those that have been learnt."""

    def __init__(self, run: RunState) -> None:
        say, view = run.context.say, run.view
        offer, perks = view.vitals.offer, view.catalogue.perks
        choices = [
            Choice(
                say(
                    "perks.ability" if perks[name].stamina else "perks.passive",
                    perk=f"perk.{name}",
                    count=perks[name].stamina,
                ),
                partial(run.command, Choose(name)) if offer else partial(_use, run, name),
                name,
            )
            for name in offer or sorted(view.vitals.perks, key=lambda one: not perks[one].stamina)
        ]
        super().__init__(run.context, say("perks.choose" if offer else "perks.title"), choices)

    def describe(self) -> Menu:
        detail = paragraph(self.context.say(f"perk.{self.selected}.about")).lines
        return replace(super().describe(), detail=detail)

    def pick(self, item: str, by: int = 0) -> Step:
        return Do("confirm") if item in self.by_id() and self.selection.click(item) else None


def _use(run: RunState, name: str) -> Step:
    perk = run.view.catalogue.perks[name]
    if perk.aims == "direction":
        return _Which(run, name)
    if perk.aims:
        return _Where(run, name)
    if perk.stamina:
        run.command(Ability(name))
    return None


class _Which(MapScreen):
    def __init__(self, run: RunState, name: str) -> None:
        super().__init__(run)
        self._name = name

    def describe(self) -> Hud:
        question = self.context.say("perks.which_way", perk=f"perk.{self._name}")
        hints = self.context.hints([("back", "back")])
        return describe_hud(self.run, Footer(hints, Text(question, "accent", strong=True)))

    def click(self, tile: Point) -> Step:
        return Do(f"move_{bearing(self.run.view.here, cell(*tile))}")

    def press(self, key: str) -> Step:
        if way := self.context.keys.step(key):
            self.run.command(Ability(self._name, point(self.run.view.here + STEPS[way])))
            return Go.BACK
        return Go.BACK if self.context.keys.intent(key) == "back" else None


class _Where(TileCursor):
    def __init__(self, run: RunState, name: str) -> None:
        super().__init__(run)
        self._name = name

    def describe(self) -> Hud:
        question = self.context.say("perks.where", perk=f"perk.{self._name}")
        hints = [("confirm", "choose"), ("arrows", "cursor"), ("next", "next"), ("back", "back")]
        footer = Footer(self.context.hints(hints), Text(question, "accent", strong=True))
        return describe_hud(self.run, footer, cursor=self.cursor)

    def press(self, key: str) -> Step:
        intent = self.context.keys.intent(key)
        if not self.steer(key) and intent == "confirm":
            self.run.command(Ability(self._name, self.cursor))
        return Go.BACK if intent in ("confirm", "back") else None
