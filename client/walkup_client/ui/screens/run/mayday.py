"""A captive's view of their Mayday: its code, who is on the way, and giving up."""

from datetime import UTC, datetime
from functools import partial

from walkup_client.ui.cells.canvas import Canvas
from walkup_client.ui.screen import Go, Step
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.dialog import Choice, Dialog
from walkup_protocol.actions import Surrender
from walkup_protocol.messages import Watch


class MaydayScreen(Dialog):
    width = 78

    def __init__(self, outlook: RunState) -> None:
        super().__init__(outlook.context, outlook.context.say("mayday.title"), [])
        self._outlook = outlook
        self._refresh()

    def draw(self, canvas: Canvas) -> None:
        self._refresh()
        super().draw(canvas)
        if (party := self.context.remote.party) and party.call:
            canvas.link = self.context.link("mayday", party.call.code)

    def press(self, key: str) -> Step:
        self._refresh()
        return super().press(key)

    def _refresh(self) -> None:
        context, party = self.context, self.context.remote.party
        say, send = context.say, context.remote.send
        if not (party and party.call):
            self.text, self.choices = say("mayday.over"), [Choice(say("dialog.ok"))]
            return
        context.own_run |= {run.id: party.run for run in party.rescuers}
        until = datetime.fromtimestamp(party.call.expires, UTC).strftime("%Y-%m-%d %H:%M")
        self.text = say("mayday.text", link=context.link("mayday", party.call.code), until=until)
        self.choices = [
            *(
                Choice(
                    say("mayday.watch", player=run.player, floor=run.floor),
                    partial(send, Watch(run=run.id)),
                )
                for run in party.rescuers
            ),
            Choice(say("mayday.wait"), lambda: Go.HOME),
            Choice(say("mayday.give_up"), self._give_up),
        ]

    def _give_up(self) -> Dialog:
        say = self.context.say
        choices = [
            Choice(say("mayday.hope")),
            Choice(say("mayday.give_up"), partial(self._outlook.command, Surrender())),
        ]
        return Dialog(self.context, say("mayday.title"), choices, say("mayday.final"))
