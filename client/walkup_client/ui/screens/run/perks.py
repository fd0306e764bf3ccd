"""Choosing a perk, and using the abilities that perks give."""

from functools import partial

from msgspec.structs import replace

from walkup_client.ui.descriptions.blocks import paragraph
from walkup_client.ui.descriptions.hud import Footer, Hud
from walkup_client.ui.descriptions.menus import Card, Cards, Menu
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.hud.frame import describe_hud
from walkup_client.ui.screen import Do, Go, Instead, MapScreen, Step
from walkup_client.ui.screens.run.build import BuildPage
from walkup_client.ui.screens.run.tile_cursor import TileCursor
from walkup_client.ui.state.builds import combinations, meanings, tags
from walkup_client.ui.state.explanations import about
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.cards import CardScreen
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog
from walkup_protocol.actions import Ability, Choose
from walkup_shared.geometry.grid import STEPS, Point, bearing, cell, point


def open_perks(run: RunState) -> Step:
    """The offer, if there is one. In a fight the abilities come before it."""
    if run.view.vitals.offer and not (run.is_fighting and _abilities(run)):
        return Offer(run)
    return _abilities_or_build(run)


def _abilities(run: RunState) -> list[str]:
    return [name for name in run.view.vitals.perks if run.view.catalogue.perks[name].stamina]


def _has_a_build(run: RunState) -> bool:
    view = run.view
    worn = (view.catalogue.kinds[one.kind] for one in view.kit.worn.values())
    return bool(view.vitals.perks) or any(one.family for one in worn)


def _abilities_or_build(run: RunState) -> Step:
    if _abilities(run):
        return AbilityMenu(run)
    if _has_a_build(run):
        return BuildPage(run)
    run.tell("perks.none")
    return None


class Offer(CardScreen):
    def __init__(self, run: RunState, *, unasked: bool = False) -> None:
        super().__init__(run, unasked=unasked)
        run.is_offer_due = False

    def tick(self, now: float) -> Step:
        """One that gives way to a fight comes back after it."""
        if step := super().tick(now):
            self.run.is_offer_due = True
        return step

    def cards(self) -> tuple[Card, ...]:
        return tuple(map(self._card, self.run.view.vitals.offer))

    def _card(self, name: str) -> Card:
        say, view, word = self.context.say, self.run.view, f"perk.{name}"
        return Card(
            name,
            (Text(say(f"{word}.name"), "bright", strong=True),),
            tags(say, view, word),
            about(say, word),
            combinations(say, view, word),
            tuple(meanings(say, view, [word])),
        )

    def describe(self) -> Cards:
        hints = [("confirm", "choose"), ("back", "later")]
        if _has_a_build(self.run):
            hints.append(("abilities", "abilities" if _abilities(self.run) else "build"))
        shown = self.context.hints([*hints, ("arrows", "select")])
        return Cards(self.context.say("perks.choose"), self.cards(), self.selected, shown)

    def take(self, card: str, intent: str) -> Step:
        if intent == "confirm":
            self.run.command(Choose(card))
            # Another may be owed.
            self.run.is_offer_due = True
            return Go.BACK
        if intent == "abilities" and _has_a_build(self.run):
            return Instead(AbilityMenu(self.run)) if _abilities(self.run) else BuildPage(self.run)
        return None


class AbilityMenu(Dialog):
    """The abilities, each on a digit, and the ways to the offer and the build."""

    def __init__(self, run: RunState) -> None:
        say, view = run.context.say, run.view
        self._about = {name: about(say, f"perk.{name}") for name in _abilities(run)}
        choices = [
            Choice(
                say("perks.ability", perk=f"perk.{name}", count=view.catalogue.perks[name].stamina),
                partial(_use, run, name),
                name,
                caption=str(number) if number < 10 else "",
            )
            for number, name in enumerate(self._about, 1)
        ]
        if view.vitals.offer:
            choices.append(Choice(say("perks.choose"), partial(Offer, run), "perks.choose"))
        key = run.context.key_for("abilities")
        choices.append(Choice(say("build.title"), partial(BuildPage, run), "build.title", key))
        super().__init__(run.context, say("perks.title"), choices, again="abilities")

    def describe(self) -> Menu:
        detail = paragraph(self._about.get(self.selected, "")).lines
        return replace(super().describe(), detail=detail)

    def press(self, key: str) -> Step:
        if key in tuple("123456789"[: len(self._about)]):
            return self.choose(self._choices[int(key) - 1])
        return super().press(key)

    def pick(self, item: str, by: int = 0) -> Step:
        if item not in self._about:
            return super().pick(item)
        return Do("confirm") if self.selection.click(item) else None


def _use(run: RunState, name: str) -> Step:
    perk = run.view.catalogue.perks[name]
    if perk.aims == "direction":
        return _Which(run, name)
    if perk.aims:
        return _Where(run, name)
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
        if not self.steer(key) and intent in ("confirm", "fire"):
            self.run.command(Ability(self._name, self.cursor))
        return Go.BACK if intent in ("confirm", "fire", "back") else None
