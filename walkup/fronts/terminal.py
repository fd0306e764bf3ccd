"""Puts the interface on this terminal, for a connection that has been made."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from walkup.files.settings import FAULTS_SHOWN, SettingsFile, chosen_language, system_locale
from walkup.process import garbage
from walkup_client.displays.terminal.console import Console
from walkup_client.link.errors import Rejoin, TowerError
from walkup_client.link.remote import Remote
from walkup_client.ui import loop
from walkup_client.ui.app import App
from walkup_client.ui.screens.home.lobby import request_for
from walkup_client.ui.screens.menus.key_bindings import displacements
from walkup_client.ui.screens.menus.new_run import daily_at_stake, start, start_anew
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.dialog import notice
from walkup_client.words import load_words
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.codes import Code
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Describe, Resume, Snapshot, Start, Watch
from walkup_shared.errors import UsageError, UserError
from walkup_shared.language.phrases import Phrase, worded
from walkup_shared.safe_text import one_line
from walkup_shared.validation import Fault

_LONGEST_CURE = 160


class LaunchOptions(NamedTuple):
    start: Start = Start()
    name: str = ""
    language: str = ""
    """In place of the setting and the locale."""
    straight_in: bool = False
    new: bool = False
    watch: str | None = None
    """A player's name, or empty for the list."""
    code: tuple[str, str] | None = None
    """The kind of link that was given, and its code."""
    text: bool = False
    browser: bool = False
    greeting: str = ""
    """The word for a notice to open with."""
    trial: bool = False
    """The saves are thrown away afterwards."""


def language_for(launch: LaunchOptions) -> str:
    return launch.language or chosen_language()


def require_terminal() -> None:
    if not (os.isatty(0) and os.isatty(1)) or os.environ.get("TERM") == "dumb":
        raise UserError(Phrase("start.no_terminal"))


async def show(
    remote: Remote,
    launch: LaunchOptions,
    *,
    tower: str = "",
    known_towers: Sequence[str] = (),
    rejoin: Rejoin | None = None,
) -> str:
    """Runs the interface here. Returns the known tower that the player chose to leave for, if any.

    What can fail is done before the screen is taken over, so that it fails as a plain error.
    """
    console, words, saved = Console(), load_words(remote.language), remote.lobby.saved
    settings = SettingsFile(text_mode=launch.text)
    if launch.new and tower and launch.start.pack in remote.lobby.dailies_tried:
        # Only that game's catalogue tells whether the new run is a daily too.
        await remote.ask(Describe(launch.start.pack), Catalogue)
    context = Context(
        remote,
        words,
        console.abilities,
        launch.start,
        tower=tower,
        known_towers=known_towers,
        preferences=settings.preferences,
        keep=settings.keep,
        locale=system_locale(),
        trial=launch.trial,
    )
    must_ask = launch.new and bool(daily_at_stake(context) if tower else saved)
    resumed = launch.straight_in and not launch.new and bool(saved)
    if launch.watch:
        remote.send(Watch(launch.watch))
    elif launch.code:
        remote.send(request_for(*launch.code))
    elif resumed:
        remote.send(Resume(saved[0].id))
    elif launch.straight_in and not must_ask:
        start(context)
    if remote.waiting and not (launch.code and launch.code[0] in ("replay", "runs")):
        await _await_run(remote, launch)
        context.adopt_catalogue()

    app = App(context)
    if must_ask:
        app.go(start_anew(context))
    elif launch.greeting:
        text = context.say(launch.greeting, address=tower, name=remote.welcome.name)
        app.go(notice(context, text))
    elif resumed and app.run and _asks_for_another(launch.start, context.pack, saved[0]):
        app.run.tell("new.kept")
    tell_of_settings(app, settings)
    garbage.freeze_heap()
    with console.taken_over():
        await loop.run(app, console, rejoin)
    return context.destination


def _asks_for_another(wish: Start, pack: str, saved: RunInfo) -> bool:
    return (
        wish.seed is not None
        or pack not in ("", wish.pack)
        or wish.overtime not in (0, saved.overtime)
    )


def tell_of_settings(app: App, settings: SettingsFile) -> None:
    """Names the file's faults, and the actions whose keys it has taken."""
    context, say, language = app.context, app.context.say, app.context.remote.language
    told = [worded(settings.trouble, language)] if settings.trouble else []
    if faults := [f"- {worded(one, language)}" for one in _in_brief(settings.faults)]:
        told = [str(settings.path), *faults[:FAULTS_SHOWN]]
        if more := len(faults[FAULTS_SHOWN:]):
            told.append(say("settings.more_faults", count=more))
    if moved := displacements(context):
        told.append(worded([moved, Phrase("keys.settle")], language))
    if told:
        app.go(notice(context, "\n".join(told), say("settings.file")))


def _in_brief(faults: list[Fault]) -> list[Fault]:
    """Among several, a cure that lists every choice would push the others out of the box."""
    return [
        one._replace(cure="") if faults[1:] and len(one.cure) > _LONGEST_CURE else one
        for one in faults
    ]


async def _await_run(remote: Remote, launch: LaunchOptions) -> None:
    try:
        await remote.expect(Snapshot)
    except TowerError as error:
        if error.code == Code.BUSY and remote.way_in:
            # The interface gets the same answer, and waits in line.
            remote.send(remote.way_in)
            return
        if error.code == Code.BAD_SETTING:
            raise UsageError(Phrase("plain", text=error)) from error
        if error.code == Code.DAMAGED:
            raise UserError(Phrase("start.damaged", error=error)) from error
        if error.code == Code.TOO_MANY_RUNS:
            raise UserError(Phrase("start.too_many", error=error)) from error
        if error.code == Code.NOT_LIVE and launch.watch:
            names = one_line(", ".join(run.player for run in remote.lobby.live[:8])) or Phrase(
                "start.nobody"
            )
            raise UserError(
                Phrase("start.not_live", name=repr(launch.watch), names=names)
            ) from error
        raise
