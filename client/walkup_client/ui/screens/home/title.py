"""The title screen."""

from functools import partial

from walkup_client.ui.cells.canvas import Canvas, Rect, Span
from walkup_client.ui.cells.palette import BLUE, FAINT
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.screens.home.sign_in import ask_name
from walkup_client.ui.screens.menus.help import Help
from walkup_client.ui.screens.menus.new_run import new_run
from walkup_client.ui.screens.menus.profile import Dossier, Records, totals
from walkup_client.ui.screens.menus.scores import ScoresPage
from walkup_client.ui.screens.menus.settings import Settings
from walkup_client.ui.screens.menus.story import Story
from walkup_client.ui.screens.replay import replays
from walkup_client.ui.state.context import HOSTING, Context
from walkup_client.ui.widgets import art
from walkup_client.ui.widgets.dialog import Choice, Dialog, QuitDialog, draw_row, moved
from walkup_protocol.messages import Resume

_TOWERS_SHOWN = 2


class Title(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._selected = 0

    def draw(self, canvas: Canvas) -> None:
        context, say, remote = self.context, self.context.say, self.context.remote
        side, logo = art.page(canvas, say("art.title")), say("art.logo")
        if canvas.plain or not logo or not context.style.unicode or art.size(logo)[0] > side.width:
            logo = ("" if canvas.plain else " ").join(say("game.title").upper())
        place = Rect(side.x, side.y + 1, side.width, 7).centred(*art.size(logo))
        art.draw_logo(canvas, place.x, place.y, logo)
        canvas.write_centred(side, side.y + 8, Span(say("game.tagline"), BLUE))
        menu, choices = side.centred(36, 1), self._choices()
        self._selected = min(self._selected, len(choices) - 1)
        for number, choice in enumerate(choices):
            row = menu._replace(y=side.y + min(11, side.height - 2 - len(choices)) + number)
            draw_row(canvas, row, Span(choice.label), selected=number == self._selected)
        if remote.lobby.profile.runs or remote.lobby.saved:
            standing = Span(f"{remote.welcome.name}: {totals(say, remote.lobby.profile)}", FAINT)
            canvas.write_centred(side, side.bottom - 2, standing)
        hints = context.hints([("arrows", "select"), ("confirm", "choose")], side.width)
        canvas.write_centred(side, side.bottom - 1, *hints)

    def press(self, key: str) -> Step:
        choices = self._choices()
        self._selected = moved(self.context, key, self._selected, len(choices))
        match self.context.keys.intent(key):
            case "confirm":
                return choices[self._selected].pick()
            case "back":
                return QuitDialog(self.context, playing=False)
        return None

    def _choices(self) -> list[Choice]:
        context = self.context
        say, remote = context.say, context.remote
        choices = [
            Choice(
                say("title.continue", floor=run.floor, turn=run.turn),
                partial(remote.send, Resume(run.id)),
            )
            for run in remote.lobby.saved[:1]
        ]
        choices.append(Choice(say("title.new"), lambda: new_run(context)))
        choices += [Choice(say("title.host"), self._ask_to_host)] * (not context.guest)
        choices += [
            Choice(say("title.join", tower=tower), partial(self._leave_for, tower))
            for tower in context.known_towers[:_TOWERS_SHOWN]
        ]
        if remote.lobby.profile.runs:
            choices.append(Choice(say("title.records"), lambda: Records(context)))
            choices.append(Choice(say("replay.title"), lambda: replays(context)))
            choices.append(Choice(say("dossier.title"), lambda: Dossier(context)))
            choices.append(Choice(say("title.scores"), lambda: ScoresPage(context)))
        return [
            *choices,
            Choice(say("title.story"), lambda: Story(context)),
            Choice(say("settings.title"), lambda: Settings(context)),
            Choice(say("title.help"), lambda: Help(context)),
            Choice(say("title.quit"), lambda: Go.EXIT),
        ]

    def _ask_to_host(self) -> Dialog:
        say = self.context.say
        choices = [
            Choice(say("host.no")),
            Choice(say("host.yes"), partial(self._leave_for, HOSTING)),
        ]
        return Dialog(self.context, say("title.host"), choices, say("host.text"))

    def _leave_for(self, tower: str) -> Step:
        self.context.destination = tower
        return Go.EXIT


class GuestTitle(Title):
    """What a guest sees first, over the lobby."""

    def _choices(self) -> list[Choice]:
        context, say = self.context, self.context.say
        playing = context.remote.lobby.playing
        return [
            Choice(say("page.play"), lambda: ask_name(context)),
            Choice(
                say("sign_in.look_round", count=playing) if playing else say("sign_in.lobby"),
                lambda: Go.BACK,
            ),
            Choice(say("title.story"), lambda: Story(context)),
            Choice(say("settings.title"), lambda: Settings(context)),
            Choice(say("title.help"), lambda: Help(context)),
        ]
