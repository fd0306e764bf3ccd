"""The title screen, which is also the lobby of a hosted tower."""

from functools import partial

from walkup_client.ui import art
from walkup_client.ui.canvas import Canvas, Rect, Span
from walkup_client.ui.layout import SMALLEST
from walkup_client.ui.palette import BLUE, FAINT
from walkup_client.ui.screen import Context, Go, Screen, Step
from walkup_client.ui.screens.dialog import Choice, Dialog, QuitDialog, draw_row, moved, notice
from walkup_client.ui.screens.help import Help
from walkup_client.ui.screens.new_run import NewRun
from walkup_client.ui.screens.records import Records, totals
from walkup_client.ui.screens.story import Story
from walkup_protocol.messages import Resume, Watch

_SAVES_SHOWN = 3


class Title(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._selected = 0

    def draw(self, canvas: Canvas) -> None:
        context, area = self.context, canvas.area.centred(*SMALLEST)
        say, remote = context.say, context.remote
        art.draw_picture(canvas, area.x + 2, area.y + 2, say("art.title"))
        side = Rect(area.x + 26, area.y, area.width - 28, area.height)
        logo = say("art.logo") if context.looks.unicode else " ".join(say("game.title").upper())
        place = Rect(side.x, side.y + 1, side.width, 7).centred(*art.size(logo))
        art.draw_logo(canvas, place.x, place.y, logo)
        canvas.write_centred(side, side.y + 9, Span(say("game.tagline"), BLUE))
        menu, choices = side.centred(36, 1), self._choices()
        self._selected = min(self._selected, len(choices) - 1)
        for number, choice in enumerate(choices):
            row = menu._replace(y=side.y + 11 + number)
            draw_row(canvas, row, Span(choice.label), selected=number == self._selected)
        if remote.lobby.profile.runs:
            canvas.write_centred(side, side.y + 21, Span(totals(say, remote.lobby.profile), FAINT))
        hints = context.hints([("arrows", "select"), ("confirm", "choose")], area.width)
        canvas.write_centred(side, area.bottom - 1, *hints)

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
            for run in remote.lobby.saved[:_SAVES_SHOWN]
        ]
        if remote.welcome.name:
            choices.append(Choice(say("title.new"), self._new_run))
        if context.hosted:
            watch = say("title.watch", count=len(remote.lobby.live))
            choices.append(Choice(watch, lambda: live_runs(context)))
        if remote.lobby.profile.runs:
            choices.append(Choice(say("title.records"), lambda: Records(context)))
        return [
            *choices,
            Choice(say("title.story"), lambda: Story(context)),
            Choice(say("title.help"), lambda: Help(context)),
            Choice(say("title.quit"), lambda: Go.EXIT),
        ]

    def _new_run(self) -> Screen:
        lobby = self.context.remote.lobby
        if lobby.profile.runs or lobby.saved:
            return NewRun(self.context)
        return Story(self.context, then=lambda: NewRun(self.context))


def live_runs(context: Context) -> Dialog:
    say, remote = context.say, context.remote
    choices = [
        Choice(
            say("watch.run", player=run.player, floor=run.floor, turn=run.turn),
            partial(remote.send, Watch(run.player)),
        )
        for run in remote.lobby.live
    ]
    return (
        Dialog(context, say("watch.title"), choices)
        if choices
        else notice(context, say("watch.none"))
    )
