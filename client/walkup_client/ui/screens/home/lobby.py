"""A hosted tower's lobby: your own runs, who is playing, the best scores and the latest endings."""

from collections.abc import Sequence
from functools import partial

from walkup_client.link.address import code_in
from walkup_client.ui.cells.canvas import BOLD, Canvas, Rect, Span
from walkup_client.ui.cells.palette import BLUE, BRIGHT, FAINT, GOLD, GOOD, RULE, TEXT
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.screens.home.sign_in import LONGEST_PASSWORD, ask_name
from walkup_client.ui.screens.menus.help import Help
from walkup_client.ui.screens.menus.new_run import NewRun, ask_to_abandon, new_run
from walkup_client.ui.screens.menus.profile import Dossier, Records, fate, players
from walkup_client.ui.screens.menus.scores import ScoresPage
from walkup_client.ui.screens.menus.settings import Settings
from walkup_client.ui.screens.replay import replays
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.dialog import Choice, Dialog, QuitDialog, draw_row, moved, notice
from walkup_client.ui.widgets.table import columns
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol.limits import SHORTEST_PASSWORD
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Answer, Fetch, Join, Resume, SetPassword, Watch
from walkup_shared.language.templates import Words

_MENU_WIDTH = 28


class LobbyScreen(Screen):
    """The selection is in the menu, or on a live run, which it follows as the list changes."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._selected = 0
        live = context.remote.lobby.live
        self._run_id = live[0].id if live and not context.remote.welcome.name else ""

    def _live_index(self) -> int | None:
        ids = [run.id for run in self.context.remote.lobby.live]
        if not (self._run_id and ids):
            return None
        return ids.index(self._run_id) if self._run_id in ids else 0

    def draw(self, canvas: Canvas) -> None:
        context, area = self.context, canvas.area.centred(100, 44).inset(1, 0)
        say, name = context.say, context.remote.welcome.name
        end = canvas.write_right(area.right, area.y, Span(f" {name}", BRIGHT))
        title = Span(say("game.title").upper(), GOLD, BOLD), Span(f"  {context.tower}", FAINT)
        canvas.write(area.x, area.y, *title, limit=end - area.x)
        canvas.write(area.x, area.y + 1, Span("─" * area.width, RULE))
        body = Rect(area.x, area.y + 2, area.width, area.height - 3)
        if canvas.narrow:
            menu = body._replace(height=min(len(self._choices()), body.height - 8))
            self._draw_menu(canvas, menu)
            self._draw_live(
                canvas, Rect(body.x, menu.bottom + 1, body.width - 1, body.height - menu.height - 2)
            )
        else:
            self._draw_menu(canvas, body._replace(width=_MENU_WIDTH))
            self._draw_lists(
                canvas,
                body._replace(x=body.x + _MENU_WIDTH + 1, width=body.width - _MENU_WIDTH - 1),
            )
        hints = [
            ("arrows", "select"),
            ("confirm", "choose" if self._live_index() is None else "watch"),
        ]
        hints += [("next", "other_list")] if context.remote.lobby.live else []
        hints += [("drop", "abandon")] if self._saved_run() else []
        canvas.write(
            area.x, area.bottom - 1, *context.hints([*hints, ("help", "help")], area.width)
        )

    def _draw_menu(self, canvas: Canvas, area: Rect) -> None:
        choices = self._choices()
        self._selected = min(self._selected, len(choices) - 1)
        first = max(0, self._selected - area.height + 1)
        for at, choice in enumerate(choices[first : first + area.height], first):
            selected = at == self._selected and self._live_index() is None
            draw_row(
                canvas,
                area._replace(y=area.y + at - first, height=1),
                Span(choice.label),
                selected=selected,
            )

    def _draw_live(self, canvas: Canvas, area: Rect) -> None:
        say, lobby = self.context.say, self.context.remote.lobby
        shown = 3 if canvas.narrow else 5
        widths = [-5, -6, -8, -4][: shown - 1]
        widths.insert(0, area.width - 2 + sum(widths) - len(widths))
        headings = [say("lobby.live", count=lobby.playing), "floor", "turn", "watchers", "idle"]
        figures = [
            [_player(say, run), run.floor, run.turn, run.watchers or "", _idle(say, run.idle)]
            for run in lobby.live
        ]
        rows = [columns([Span(str(cell)) for cell in row[:shown]], widths) for row in figures]
        self._list(canvas, area, self._headings(headings[:shown], widths), rows, live=True)

    def _draw_lists(self, canvas: Canvas, area: Rect) -> None:
        say, lobby = self.context.say, self.context.remote.lobby
        short = (area.height - 5) // 4
        tall, wide = area.height - 5 - 2 * short, area.width - 2
        self._draw_live(canvas, area._replace(height=tall + 1))

        best = [wide - 21, -5, -6, -7]
        rows = [
            columns(
                [
                    Span(str(cell), _tone(run))
                    for cell in (
                        run.player,
                        say("lobby.won") if run.outcome == "won" else run.floor,
                        run.turn,
                        run.rescued,
                    )
                ],
                best,
            )
            for run in lobby.best
        ]
        place = Rect(area.x, area.y + tall + 2, area.width, short + 1)
        self._list(
            canvas,
            place,
            self._headings([say("lobby.best"), "floor", "turn", "rescued"], best),
            rows,
        )

        rows = [
            columns([Span(_player(say, run)), Span(fate(say, run), _tone(run))], [14, wide - 15])
            for run in lobby.endings
        ]
        place = place._replace(y=place.bottom + 1)
        self._list(canvas, place, self._headings([say("lobby.endings")], [wide]), rows)

    def _headings(self, names: Sequence[str], widths: Sequence[int]) -> list[Span]:
        rest = [Span(self.context.say(f"column.{name}"), FAINT) for name in names[1:]]
        return columns([Span(names[0], BLUE, BOLD), *rest], widths)

    def _list(
        self,
        canvas: Canvas,
        area: Rect,
        heading: list[Span],
        rows: list[list[Span]],
        *,
        live: bool = False,
    ) -> None:
        chosen = self._live_index() if live else None
        canvas.write(area.x + 2, area.y, *heading)
        room = area.height - 1
        first = max(0, (chosen or 0) - room + 1)
        shown = rows[first : first + room] or [[Span(self.context.say("lobby.none"), FAINT)]]
        for at, row in enumerate(shown, first):
            line = Rect(area.x, area.y + 1 + at - first, area.width + 1, 1)
            draw_row(canvas, line, *row, selected=at == chosen, group=1 if live and rows else None)

    def press(self, key: str) -> Step:
        context, at = self.context, self._live_index()
        intent, live = context.keys.intent(key), context.remote.lobby.live
        if intent == "back":
            return QuitDialog(context, playing=False)
        if intent in ("next", "previous", "move_w", "move_e"):
            self._run_id = live[0].id if live and at is None and intent != "move_w" else ""
        elif at is not None and intent == "confirm":
            context.remote.send(Watch(run=live[at].id))
        elif at is not None:
            self._run_id = live[moved(context, key, at, len(live))].id
        elif intent == "drop" and (run := self._saved_run()):
            return ask_to_abandon(context, run, keep=lambda: None)
        else:
            choices = self._choices()
            self._selected = moved(context, key, self._selected, len(choices))
            return choices[self._selected].pick() if intent == "confirm" else None
        return None

    def _saved_run(self) -> RunInfo | None:
        saved = self.context.remote.lobby.saved
        return (
            saved[self._selected]
            if self._live_index() is None and self._selected < len(saved)
            else None
        )

    def _choices(self) -> list[Choice]:
        context = self.context
        say, remote = context.say, context.remote
        choices = [
            Choice(
                say(
                    "lobby.party" if run.party else "lobby.continue", floor=run.floor, turn=run.turn
                ),
                partial(remote.send, Resume(run.id)),
            )
            for run in remote.lobby.saved
        ]
        if remote.welcome.name:
            password = (
                "lobby.change_password" if remote.welcome.has_password else "lobby.set_password"
            )
            choices += [
                Choice(say("title.new"), lambda: new_run(context)),
                Choice(say("lobby.new_party"), lambda: NewRun(context, party=True)),
                *_open_doors(context),
                Choice(
                    say("lobby.code"),
                    lambda: TextInput(context, "code", partial(_use_code, context), 300),
                ),
                Choice(say("title.records"), lambda: Records(context)),
                Choice(say("dossier.title"), lambda: Dossier(context)),
                Choice(say(password), lambda: _ask_password(context)),
            ]
        if context.guest:
            label = say("sign_in.other" if remote.welcome.name else "sign_in.first")
            choices.append(Choice(label, lambda: ask_name(context)))
        return [
            *choices,
            Choice(say("title.scores"), lambda: ScoresPage(context)),
            Choice(say("replay.title"), lambda: replays(context)),
            Choice(say("settings.title"), lambda: Settings(context)),
            Choice(say("title.help"), lambda: Help(context)),
            Choice(say("title.quit"), lambda: Go.EXIT),
        ]


def _open_doors(context: Context) -> list[Choice]:
    say, remote = context.say, context.remote
    parties = [
        Choice(
            say("lobby.join", player=run.player, floor=run.floor),
            partial(remote.send, Join(run=run.id)),
        )
        for run in remote.lobby.parties
    ]
    return parties + [
        Choice(
            say("lobby.call", player=call.player, floor=call.floor),
            partial(remote.send, Answer(run=call.run)),
        )
        for call in remote.lobby.calls
        if call.player != remote.welcome.name
    ]


def request_for(kind: str, code: str) -> Join | Answer | Fetch:
    """What following a link means."""
    return Join(code) if kind == "join" else Answer(code) if kind == "mayday" else Fetch(code)


def _use_code(context: Context, typed: str) -> Step:
    """A link says which kind of code it holds. Of a bare code, the player is asked."""
    say, send = context.say, context.remote.send
    if found := code_in(typed):
        send(request_for(*found))
        return None
    choices = [
        Choice(say("code.invite"), partial(send, Join(typed))),
        Choice(say("code.mayday"), partial(send, Answer(typed))),
    ]
    return Dialog(context, say("code.title"), choices)


def _ask_password(context: Context) -> TextInput:
    def confirm(first: str, second: str) -> Step:
        if first != second:
            return notice(context, context.say("password.differ"))
        context.remote.send(SetPassword(first))
        return None

    def again(first: str) -> Step:
        if len(first) < SHORTEST_PASSWORD:
            return notice(context, context.say("password.short"))
        return TextInput(
            context, "password.again", partial(confirm, first), LONGEST_PASSWORD, secret=True
        )

    return TextInput(context, "password", again, LONGEST_PASSWORD, secret=True)


def _player(say: Words, run: RunInfo) -> str:
    return (
        say("lobby.bot", player=run.player)
        if run.board == "bots" and not run.party
        else players(say, run)
    )


def _tone(run: RunInfo) -> int:
    return GOOD if run.outcome == "won" else TEXT


def _idle(say: Words, seconds: int) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= length:
            return say(f"lobby.{unit}", count=seconds // length)
    return say("lobby.seconds", count=seconds)
