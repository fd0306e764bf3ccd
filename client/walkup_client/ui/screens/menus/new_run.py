"""Choosing a run's mode, difficulty, Overtime and seed. Enter starts it as it stands."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace

from walkup_client.ui.descriptions.menus import Field, Form
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.screens.menus.overtime import level_in_words, open_rules
from walkup_client.ui.screens.menus.profile import requirement
from walkup_client.ui.screens.menus.run_labels import identity, said_of, saved_identity
from walkup_client.ui.screens.menus.story import Story
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.explanations import about
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog
from walkup_client.ui.widgets.form import FormScreen, stepped
from walkup_client.ui.widgets.text_input import edited, field_hints, in_field
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Abandon, Admission, Describe, Resume, Start

_LONGEST_SEED = 64


class NewRun(FormScreen):
    def __init__(self, context: Context, *, party: bool = False) -> None:
        super().__init__(context)
        self._party, wish, remote = party, context.new_run_defaults, context.remote
        self._wished = {
            "mode": wish.mode,
            "difficulty": wish.difficulty,
            "kit": wish.kit,
            "overtime": str(wish.overtime),
            "admit": wish.admit,
            "rescue": "on" if wish.mayday else "off",
        }
        self._seed = wish.seed or ""
        # The catalogue at hand may be that of a watched run, or of a save's older pack.
        if remote.welcome.packs and (remote.mirror or not context.pack):
            remote.send(Describe(wish.pack if wish.pack in remote.welcome.packs else ""))

    def _options(self) -> dict[str, Sequence[str]]:
        """The options of each choice. Another game brings its own modes, difficulties and kits."""
        context, catalogue = self.context, self.context.remote.catalogue
        packs = context.remote.welcome.packs
        levels = [str(one) for one in range(len(self._open_rules(self._values()["mode"])) + 1)]
        options: dict[str, Sequence[str]] = {
            "difficulty": catalogue.difficulties,
            "mode": catalogue.modes,
            "kit": catalogue.kits,
            "overtime": levels if any(map(self._open_rules, catalogue.modes)) else (),
            "admit": get_args(Admission) if context.hosted else (),
            "rescue": ("off", "on") if context.hosted and not self._party else (),
            "game": packs if len(packs) > 1 else (),
        }
        return {name: values for name, values in options.items() if values}

    def _values(self) -> dict[str, str]:
        """What was wished for, where this game has it, and otherwise its default."""
        catalogue = self.context.remote.catalogue
        values = self._wished | {"game": catalogue.pack}
        for name, options, default in (
            ("difficulty", catalogue.difficulties, catalogue.default_difficulty),
            ("mode", catalogue.modes, catalogue.modes[0]),
            ("kit", catalogue.kits, next(iter(catalogue.kits), "")),
        ):
            if values[name] not in options:
                values[name] = default
        mode = values["mode"]
        return values | {"overtime": str(len(self._overtime_rules(mode)))} | self._fixed(mode)

    def _open_rules(self, mode: str) -> tuple[str, ...]:
        remote = self.context.remote
        return open_rules(remote.catalogue, remote.lobby.profile, mode)

    def _overtime_rules(self, mode: str) -> tuple[str, ...]:
        """Those of the level that was wished for, as far as it is open."""
        return self._open_rules(mode)[: int(self._wished["overtime"])]

    def _fixed(self, mode: str) -> dict[str, str]:
        """What a mode, or its Overtime, decides for itself."""
        catalogue = self.context.remote.catalogue
        usual = {"difficulty": catalogue.default_difficulty}
        if mode in (*catalogue.daily_modes, *catalogue.practice_modes):
            kit = next(iter(catalogue.kits), "")
            return usual | {"kit": kit, "rescue": "off", "overtime": "0"}
        if not self._open_rules(mode):
            return {"overtime": "0"}
        return usual if self._overtime_rules(mode) else {}

    @property
    def _is_daily(self) -> bool:
        return self._values()["mode"] in self.context.remote.catalogue.daily_modes

    def fields(self) -> tuple[Field, ...]:
        say, values = self.context.say, self._values()
        fixed = self._fixed(values["mode"])
        choices = [
            Field(
                name,
                say("overtime.name" if name == "overtime" else f"new.{name}"),
                Text(self._name_of(name, values[name]), "faint" if name in fixed else "plain"),
                "choice" if len(options) > 1 and name not in fixed else "button",
            )
            for name, options in self._options().items()
        ]
        if self._is_daily:
            return *choices, Field(
                "seed", say("new.seed"), Text(say("daily.seed"), "faint"), "button"
            )
        unset = not (self._seed or self.typing)
        seed = Text(say("new.any_seed.name"), "faint") if unset else Text(self._seed)
        return *choices, Field("seed", say("new.seed"), seed, "text")

    def _name_of(self, field: str, value: str) -> str:
        say = self.context.say
        if field == "overtime":
            return say("overtime.choice", count=value) if int(value) else say("overtime.off")
        return say("game.title" if field == "game" else f"{field}.{value}.name")

    @property
    def typing(self) -> bool:
        return self.selection.item == "seed" and not self._is_daily

    def describe(self) -> Form:
        say, remote, selected = self.context.say, self.context.remote, self.selected
        mode = self._values()["mode"]
        if lock := self._lock():
            note = Text(lock, "bad")
        elif self._is_daily and remote.catalogue.pack in remote.lobby.dailies_tried:
            note = Text(say("daily.tried"), "bad")
        elif selected == "difficulty" and self._overtime_rules(mode):
            usual = f"difficulty.{remote.catalogue.default_difficulty}"
            note = Text(say("overtime.fixed", difficulty=usual), "faint")
        elif selected in self._fixed(mode) or (selected == "seed" and self._is_daily):
            note = Text(say("new.fixed", mode=f"mode.{mode}"), "faint")
        elif selected == "overtime":
            note = Text(level_in_words(say, self._overtime_rules(mode)), "faint")
        elif selected == "game":
            note = Text(say("game.tagline"), "faint")
        else:
            subject = "new.any_seed" if self.typing else f"{selected}.{self._values()[selected]}"
            note = Text(about(say, subject), "faint")
        if selected == "kit" and (leaning := self._leaning()):
            note = replace(note, text=f"{note.text}\n{leaning}")
        offered = [("confirm", "start"), ("arrows", "change"), ("back", "back")]
        hints = field_hints(self.context, offered) if self.typing else self.context.hints(offered)
        title = say("new.party" if self._party else "new.title")
        return Form(title, self.fields(), selected, note, hints)

    def _leaning(self) -> str:
        family = self.context.remote.catalogue.kit_families.get(self._values()["kit"])
        if not family:
            return ""
        say, word = self.context.say, f"family.{family}"
        return f"{say('new.leans', family=word)} {about(say, word)}".strip()

    def _lock(self) -> str:
        """What it takes to earn the chosen kit, if it has not been."""
        remote, say, kit = self.context.remote, self.context.say, self._values()["kit"]
        for unlock in remote.catalogue.unlocks.values():
            if unlock.kit == kit and not remote.lobby.profile.has_earned(unlock.needs):
                return say("new.locked", needs=requirement(say, unlock))
        return ""

    def press(self, key: str) -> Step:
        if self.typing and (seed := edited(self._seed, key, _LONGEST_SEED)) is not None:
            self._seed = seed
            return None
        return super().press(in_field(key) if self.typing else key)

    def write(self, text: str) -> None:
        self._seed = text[:_LONGEST_SEED]

    def change(self, field: str, by: int) -> None:
        self._wished[field] = stepped(self._options()[field], self._values()[field], by)
        if field == "game":
            self.context.remote.send(Describe(self._wished[field]))

    def confirm(self) -> Step:
        if self._lock():
            return None
        context, values = self.context, self._values()
        context.new_run_defaults = replace(
            context.new_run_defaults,
            pack=values["game"],
            mode=values["mode"],
            difficulty=values["difficulty"],
            kit=values["kit"],
            overtime=int(values["overtime"]),
            admit=values["admit"],
            mayday=values["rescue"] == "on",
            party=self._party,
            seed=None if self._is_daily else self._seed.strip() or None,
        )
        if _is_unheard_of(context, values["game"]):
            return Story(context, [Choice(context.say("story.skip"), self._begin)])
        return self._begin()

    def _begin(self) -> Step:
        context = self.context
        saved = context.remote.lobby.saved
        if saved and not context.hosted:
            return ask_to_abandon(context, saved[0], keep=lambda: Go.BACK)
        return _start_or_ask(context)


def _is_unheard_of(context: Context, game: str) -> bool:
    """Whether a game other than the default still has its story to tell."""
    lobby = context.remote.lobby
    played = {run.pack for run in (*lobby.saved, *lobby.profile.history)}
    return game in context.remote.welcome.packs[1:] and game not in played | context.stories_told


def other_games(context: Context) -> Iterator[Choice]:
    """A newcomer's way to the other games, which does not lead through this one's story."""

    def form() -> NewRun:
        screen = NewRun(context)
        screen.selection.item = "game"
        screen.change("game", 1)
        return screen

    lobby = context.remote.lobby
    if len(context.remote.welcome.packs) > 1 and not (lobby.profile.runs or lobby.saved):
        yield Choice(context.say("title.other_games"), form, "other_games")


def new_run(context: Context) -> Screen:
    """The screen that begins a run.

    Before a first run, that is the story and the tutorial's offer.
    """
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
    """Asks for the run. A seed or a daily is for one run. Other choices stand until changed."""
    context.remote.send(replace(context.new_run_defaults, abandon=abandon))
    context.wants_invite = context.new_run_defaults.party
    context.new_run_defaults = replace(context.new_run_defaults, seed=None, party=False)
    _forget_daily(context)


def _forget_daily(context: Context) -> None:
    if context.new_run_defaults.mode in context.remote.catalogue.daily_modes:
        context.new_run_defaults = replace(context.new_run_defaults, mode="")


def _is_second_try(context: Context) -> bool:
    """Whether the run that is wished for is a daily that has been tried today."""
    wish, remote = context.new_run_defaults, context.remote
    is_daily = (wish.mode or remote.catalogue.modes[0]) in remote.catalogue.daily_modes
    return is_daily and (wish.pack or context.pack) in remote.lobby.dailies_tried


def daily_at_stake(context: Context) -> RunInfo | None:
    """The open daily run that would lose its rank to the run that is wished for."""
    game = context.new_run_defaults.pack or context.pack
    ranked = (
        run
        for run in context.remote.lobby.saved
        if (run.kind, run.pack) == ("daily", game) and run.board != "unranked"
    )
    return next(ranked, None) if _is_second_try(context) else None


def _start_or_ask(context: Context) -> Step:
    """Starts a run, but asks first if that would unrank today's daily, which is still open."""
    say = context.say
    if not (at_stake := daily_at_stake(context)):
        start(context)
        return None
    keep = partial(_forget_daily, context)
    choices = [
        Choice(say("daily.second.no"), keep),
        Choice(say("daily.second.yes"), partial(start, context)),
    ]
    text = say("daily.second.text") + "\n\n" + identity(say, at_stake)
    return Dialog(context, say("daily.second.title"), choices, text, cancel=keep)


def start_anew(context: Context) -> Step:
    """Starts a run. At home there is one saved run, so replacing it asks first."""
    saved = context.remote.lobby.saved
    if saved and not context.hosted:
        return ask_to_abandon(context, saved[0], lambda: context.remote.send(Resume(saved[0].id)))
    return _start_or_ask(context)


def ask_to_abandon(context: Context, run: RunInfo, keep: Callable[[], Step]) -> Dialog:
    say = context.say
    choices = [
        Choice(say("abandon.no"), keep),
        Choice(say("abandon.yes"), lambda: start(context, run.id)),
    ]
    warning = [say("daily.tried")] if _is_second_try(context) else []
    text = "\n\n".join([said_of(say, run, "abandon.text"), *warning, identity(say, run)])
    return Dialog(context, say("abandon.title"), choices, text, cancel=keep)


def ask_to_drop(context: Context, run: RunInfo) -> Dialog:
    """Asks whether to give up a saved run, with none in its place."""
    say, topic = context.say, "leave" if run.party else "drop"
    choices = [
        Choice(say("abandon.no")),
        Choice(say(f"abandon.{topic}.yes"), partial(context.remote.send, Abandon(run.id))),
    ]
    text = said_of(say, run, f"abandon.{topic}.text")
    return Dialog(context, say("abandon.title"), choices, text + "\n\n" + saved_identity(say, run))
