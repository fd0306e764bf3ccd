"""A hosted tower's lobby: your own runs, those that you can join, and those to watch."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from walkup_client.link.address import code_in
from walkup_client.ui.descriptions.menus import Lobby
from walkup_client.ui.screen import Go, Step
from walkup_client.ui.screens.home import listings
from walkup_client.ui.screens.home.sign_in import ask_name, ask_to_sign_out, set_password
from walkup_client.ui.screens.menus.help import Help
from walkup_client.ui.screens.menus.new_run import NewRun, ask_to_drop, new_run, other_games
from walkup_client.ui.screens.menus.profile import PastRuns, ThingsMet
from walkup_client.ui.screens.menus.report import report
from walkup_client.ui.screens.menus.run_labels import key_in, said_of, saved_identity
from walkup_client.ui.screens.menus.scores import ScoresPage
from walkup_client.ui.screens.menus.settings import Settings
from walkup_client.ui.screens.replay import replays
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.choices import Choice, ChoiceScreen
from walkup_client.ui.widgets.dialog import Dialog, QuitDialog
from walkup_client.ui.widgets.selection import Selection
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol import messages
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Answer, Fetch, Join, Resume, Watch
from walkup_shared.language.templates import Words

_LONGEST_LINK = 300


class LobbyScreen(ChoiceScreen):
    """Home on a hosted tower. The selection is in the menu, or on a live run."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._live = Selection(next(iter(self._live_ids()), ""))
        self._is_on_live = bool(self._live.item) and not context.remote.welcome.name

    def _live_ids(self) -> list[str]:
        return [run.id for run in self.context.remote.lobby.live]

    @property
    def _live_run(self) -> str:
        """The id of the one that is selected, if one is."""
        return self._live.among(self._live_ids()) if self._is_on_live else ""

    def describe(self) -> Lobby:
        context, say, lobby = self.context, self.context.say, self.context.remote.lobby
        hints = [("arrows", "select"), ("confirm", "watch" if self._live_run else "choose")]
        if lobby.live:
            hints.append(("next", "other_list"))
        if self._saved_run():
            hints.append(("drop", "abandon"))
        return Lobby(
            say("game.title"),
            context.tower,
            context.remote.welcome.name,
            self.items(),
            (
                listings.live_runs(say, lobby),
                listings.best_runs(say, lobby),
                listings.recent_endings(say, lobby),
            ),
            empty=say("lobby.none"),
            selected=self._live_run or self.selected,
            hints=context.hints([*hints, ("help", "help")]),
        )

    def press(self, key: str) -> Step:
        intent = self.context.keys.intent(key)
        if intent in ("next", "previous", "move_w", "move_e"):
            self._is_on_live = bool(self._live_ids()) and not self._live_run and intent != "move_w"
            self._live.item = next(iter(self._live_ids()), "")
        elif self._live_run and intent == "confirm":
            return self.pick(self._live_run)
        elif self._live_run and intent != "back":
            self._live.move(self._live_ids(), intent)
        elif intent == "drop" and (run := self._saved_run()):
            return ask_to_drop(self.context, run)
        else:
            return super().press(key)
        return None

    def pick(self, item: str, by: int = 0) -> Step:
        self._is_on_live = item in self._live_ids()
        if not self._is_on_live:
            return super().pick(item)
        self._live.item = item
        self.context.remote.send(Watch(run=item))
        return None

    def back(self) -> Step:
        return QuitDialog(self.context, playing=False)

    def _saved_run(self) -> RunInfo | None:
        selected = "" if self._live_run else self.selected
        saved = self.context.remote.lobby.saved
        return next((run for run in saved if selected == f"resume.{run.id}"), None)

    def choices(self) -> Iterator[Choice]:
        context, named = self.context, self.named
        say, remote = context.say, context.remote
        for run in remote.lobby.saved:
            word = "lobby.party" if run.party else "lobby.continue"
            label = said_of(say, run, f"lobby.{run.mayday}" if run.mayday else word)
            resume = partial(remote.send, Resume(run.id))
            yield Choice(label, resume, f"resume.{run.id}", note=saved_identity(say, run))
        if remote.welcome.name:
            yield named("title.new", lambda: new_run(context))
            yield named("lobby.new_party", lambda: NewRun(context, party=True))
            yield from _runs_to_join(context)
            use_code = partial(_use_code, context)
            yield named("lobby.code", lambda: TextInput(context, "code", use_code, _LONGEST_LINK))
            yield named("title.records", lambda: PastRuns(context))
            yield named("dossier.title", lambda: ThingsMet(context))
            word = "lobby.change_password" if remote.welcome.has_password else "lobby.set_password"
            yield Choice(say(word), lambda: set_password(context), "password")
            yield from other_games(context)
        if context.guest and remote.welcome.name:
            yield named("sign_out.title", lambda: ask_to_sign_out(context))
        elif context.guest:
            yield named("sign_in.first", lambda: ask_name(context))
        yield named("title.scores", lambda: ScoresPage(context))
        yield named("replay.title", lambda: replays(context))
        yield named("settings.title", lambda: Settings(context))
        yield named("title.help", lambda: Help(context))
        if remote.welcome.name:
            yield named("abuse.title", lambda: report(context))
        yield named("title.quit", lambda: Go.EXIT)


def _runs_to_join(context: Context) -> Iterator[Choice]:
    """Open parties, and then Maydays."""
    say, remote = context.say, context.remote
    for run in remote.lobby.parties:
        label = said_of(say, run, "lobby.join")
        text = said_of(say, run, "lobby.join_text") + _level(say, run.overtime)
        yield Choice(label, _asking(context, label, text, Join(run=run.id)), f"join.{run.id}")
    for call in remote.lobby.calls:
        if call.player != remote.welcome.name:
            label = say(key_in(say, call.pack, "lobby.call"), player=call.player, floor=call.floor)
            level = key_in(say, call.pack, f"difficulty.{call.difficulty}")
            word = key_in(say, call.pack, "lobby.call_text")
            text = say(word, player=call.player, floor=call.floor, difficulty=level)
            text += _level(say, call.overtime)
            ask = _asking(context, label, text, Answer(run=call.run))
            yield Choice(label, ask, f"answer.{call.run}")


def _level(say: Words, overtime: int) -> str:
    return "\n\n" + say("overtime.level", count=overtime) if overtime else ""


def _asking(context: Context, title: str, text: str, request: Join | Answer) -> Callable[[], Step]:
    """Strangers' rows come and go, so one says what it is before it takes the player in."""
    go = Choice(context.say("lobby.go"), partial(context.remote.send, request))
    return lambda: Dialog(context, title, [go, Choice(context.say("sign_in.follow.no"))], text)


def mayday_news(say: Words, before: Iterable[RunInfo], lobby: messages.Lobby) -> Iterator[str]:
    """What has become of the player's own Maydays since they last saw their saved runs."""
    now = {run.id: run for run in (*lobby.profile.history, *lobby.saved)}
    for old in before:
        if old.mayday and (run := now.get(old.id)) and run.mayday != old.mayday:
            if run.rescuer:
                yield say("mayday.freed_you", name=run.rescuer)
            elif run.outcome != "abandoned":
                yield say(f"mayday.{run.mayday}" if run.mayday else "mayday.over")


def request_for(kind: str, code: str) -> Join | Answer | Fetch:
    """What following a link means."""
    return Join(code) if kind == "join" else Answer(code) if kind == "mayday" else Fetch(code)


def _use_code(context: Context, typed: str) -> Step:
    """Follows a link or a code.

    A link says which kind of code it holds. Of a bare code, the player is asked.
    """
    say, send = context.say, context.remote.send
    if found := code_in(typed):
        send(request_for(*found))
        return None
    choices = [
        Choice(say("code.invite"), partial(send, Join(typed))),
        Choice(say("code.mayday"), partial(send, Answer(typed))),
    ]
    return Dialog(context, say("code.title"), choices)
