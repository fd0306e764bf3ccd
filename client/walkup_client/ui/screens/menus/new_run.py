"""Choosing a run's mode, difficulty and seed. Enter starts it as it stands."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import replace

from walkup_client.ui.cells.canvas import BOLD, Canvas, Rect, Span, padded, wrap
from walkup_client.ui.cells.palette import BAD, FAINT, GOLD, PANEL
from walkup_client.ui.input.keys import DO
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.screens.menus.profile import requirement
from walkup_client.ui.screens.menus.story import Story
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.descriptions import about
from walkup_client.ui.widgets.dialog import Choice, Dialog, draw_row, moved
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Admission, Describe, Resume, Start

_LONGEST_SEED = 64


class NewRun(Screen):
    overlay = True

    def __init__(self, context: Context, *, party: bool = False) -> None:
        super().__init__(context)
        self._party, self._selected = party, 0
        self._values: dict[str, str] = {}
        self._fields = ["difficulty"]
        remote, wished = context.remote, context.new_run_defaults.pack
        # The catalogue at hand may be that of a watched run, or of a save's older pack.
        if remote.welcome.packs and (remote.mirror or not context.pack):
            remote.send(Describe(wished if wished in remote.welcome.packs else ""))
        self._lay_out()

    def _lay_out(self) -> None:
        """Another game brings its own modes, difficulties and kits."""
        context, party = self.context, self._party
        self._catalogue = catalogue = context.remote.catalogue
        wish, packs = context.new_run_defaults, context.remote.welcome.packs
        self._options = {
            "game": packs,
            "mode": catalogue.modes,
            "difficulty": catalogue.difficulties,
            "kit": catalogue.kits,
            "admit": get_args(Admission),
            "rescue": ("off", "on"),
        }
        selected = self._fields[self._selected]
        self._fields = [
            "difficulty",
            "mode",
            *["kit"] * bool(catalogue.kits),
            *["admit"] * context.hosted,
            *["rescue"] * (context.hosted and not party),
            *["game"] * (len(packs) > 1),
            "seed",
        ]
        self._selected = self._fields.index(selected) if selected in self._fields else 0
        self._values = (
            {
                "mode": wish.mode or catalogue.modes[0],
                "difficulty": wish.difficulty or catalogue.default_difficulty,
                "kit": wish.kit or next(iter(catalogue.kits), ""),
                "admit": wish.admit,
                "rescue": "on" if wish.mayday else "off",
                "seed": wish.seed or "",
            }
            | self._values
            | {"game": catalogue.pack}
        )
        defaults = {"difficulty": catalogue.default_difficulty, "mode": catalogue.modes[0]}
        for name in ("difficulty", "mode", "kit"):
            if self._values[name] not in self._options[name]:
                self._values[name] = defaults.get(name) or next(iter(catalogue.kits), "")

    def _keep_up(self) -> None:
        if self._catalogue is not self.context.remote.catalogue:
            self._lay_out()

    def draw(self, canvas: Canvas) -> None:
        self._keep_up()
        say, field = self.context.say, self._fields[self._selected]
        box = canvas.area.centred(58, len(self._fields) + 7 + canvas.narrow)
        area = canvas.panel(box, Span(say("new.party" if self._party else "new.title"), GOLD, BOLD))
        for y, name in enumerate(self._fields, area.y + 1):
            label = say(f"new.{name}")
            spans = [Span(padded(label, 15)), self._value(name, name == field)]
            draw_row(
                canvas, Rect(area.x, y, area.width, 1), *spans, selected=name == field, on=PANEL
            )
        subject = "new.any_seed" if field == "seed" else f"{field}.{self._values[field]}"
        lock, text = self._lock(), say("game.tagline") if field == "game" else about(say, subject)
        for y, line in enumerate(
            wrap(lock or text, area.width)[:3], area.y + len(self._fields) + 2
        ):
            canvas.write(area.x, y, Span(line, BAD if lock else FAINT), on=PANEL)
        hints = [("confirm", "start"), ("arrows", "change"), ("back", "back")]
        spans = self.context.hints(hints, area.width)
        canvas.footer(box, spans)

    def clicked_row(self, *, again: bool) -> str:
        return DO + "move_e"

    def _lock(self) -> str:
        """What it takes to earn the chosen kit, if it has not been."""
        remote, say = self.context.remote, self.context.say
        for unlock in remote.catalogue.unlocks.values():
            if unlock.kit == self._values["kit"] and not remote.lobby.profile.has_earned(
                unlock.needs
            ):
                return say("new.locked", needs=requirement(say, unlock))
        return ""

    def _value(self, field: str, editing: bool) -> Span:
        value = self._values[field]
        if field != "seed":
            name = self.context.say("game.title" if field == "game" else f"{field}.{value}.name")
            return Span(f"◄ {name} ►" if len(self._options[field]) > 1 else name, GOLD)
        if editing:
            return Span(value[-34:] + "_", GOLD)
        return Span(value, GOLD) if value else Span(self.context.say("new.any_seed.name"), FAINT)

    def press(self, key: str) -> Step:
        self._keep_up()
        field, intent = self._fields[self._selected], self.context.keys.intent(key)
        value = self._values[field]
        if self.typing and (len(key) == 1 or key == "backspace"):
            self._values[field] = (
                value[:-1] if key == "backspace" else (value + key)[:_LONGEST_SEED]
            )
        elif intent == "confirm":
            return None if self._lock() else self._start()
        elif intent == "back":
            return Go.BACK
        elif field != "seed" and (by := {"move_w": -1, "move_e": 1}.get(intent)):
            options = self._options[field]
            at = options.index(value) if value in options else 0
            self._values[field] = options[(at + by) % len(options)]
            if field == "game":
                self.context.remote.send(Describe(self._values[field]))
        else:
            self._selected = moved(self.context, key, self._selected, len(self._fields))
            self.typing = self._fields[self._selected] == "seed"
        return None

    def _start(self) -> Step:
        context, values = self.context, self._values
        context.new_run_defaults = replace(
            context.new_run_defaults,
            pack=values["game"],
            mode=values["mode"],
            difficulty=values["difficulty"],
            kit=values["kit"],
            admit=values["admit"],
            mayday=values["rescue"] == "on",
            party=self._party,
            seed=values["seed"].strip() or None,
        )
        saved = context.remote.lobby.saved
        if saved and not context.hosted:
            return ask_to_abandon(context, saved[0], keep=lambda: Go.BACK)
        start(context)
        return None


def new_run(context: Context) -> Screen:
    """Before a player's first run comes the story, and the offer of the tutorial."""
    lobby = context.remote.lobby
    if lobby.profile.runs or lobby.saved:
        return NewRun(context)
    choices = [Choice(context.say("story.skip"), lambda: NewRun(context))]
    if tutorial := context.remote.catalogue.tutorial:
        lesson = partial(
            context.remote.send,
            Start(tutorial, pack=context.pack, admit=context.new_run_defaults.admit),
        )
        choices.append(Choice(context.say("story.tutorial"), lesson))
    return Story(context, choices)


def start(context: Context, abandon: str = "") -> None:
    """A seed is for one run. The other choices stand until they are changed."""
    context.remote.send(replace(context.new_run_defaults, abandon=abandon))
    context.wants_invite = context.new_run_defaults.party
    context.new_run_defaults = replace(context.new_run_defaults, seed=None, party=False)


def start_anew(context: Context) -> Step:
    """At home there is one saved run, so starting another asks first."""
    saved = context.remote.lobby.saved
    if saved and not context.hosted:
        return ask_to_abandon(context, saved[0], lambda: context.remote.send(Resume(saved[0].id)))
    start(context)
    return None


def ask_to_abandon(context: Context, run: RunInfo, keep: Callable[[], Step]) -> Dialog:
    say = context.say
    choices = [
        Choice(say("abandon.no"), keep),
        Choice(say("abandon.yes"), lambda: start(context, run.id)),
    ]
    text = say("abandon.text", floor=run.floor, turn=run.turn)
    return Dialog(context, say("abandon.title"), choices, text, cancel=keep)
