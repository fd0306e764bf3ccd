"""A captive's view of their Mayday: its code, who is on the way, and giving up."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace

from walkup_client.ui.descriptions.blocks import (
    paragraph,
)
from walkup_client.ui.descriptions.menus import (
    Menu,
)
from walkup_client.ui.screen import Go
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog
from walkup_protocol.actions import Surrender
from walkup_protocol.messages import Watch


class MaydayScreen(Dialog):
    def __init__(self, run: RunState) -> None:
        super().__init__(run.context, run.context.say("mayday.title"))
        self._run = run

    @property
    def link(self) -> str:
        party = self.context.remote.party
        return self.context.link("mayday", party.call.code) if party and party.call else ""

    def describe(self) -> Menu:
        say, party = self.context.say, self.context.remote.party
        text = say("mayday.over")
        if party and party.call:
            until = datetime.fromtimestamp(party.call.expires, UTC).strftime("%Y-%m-%d %H:%M")
            is_private = self.context.remote.audience.admit == "invited"
            word = "mayday.private" if is_private else "mayday.text"
            text = say(word, link=self.link, until=until)
        return replace(super().describe(), above=(paragraph(text),), wide=True)

    def choices(self) -> Iterator[Choice]:
        say, party = self.context.say, self.context.remote.party
        if not (party and party.call):
            yield self.named("dialog.ok", lambda: None)
            return
        for rescue in party.rescuers:
            label = say("mayday.watch", player=rescue.player, floor=rescue.floor)
            yield Choice(label, partial(self.context.remote.send, Watch(run=rescue.id)), rescue.id)
        yield self.named("mayday.wait", lambda: Go.HOME)
        yield self.named("mayday.give_up", self._give_up)

    def _give_up(self) -> Dialog:
        say = self.context.say
        choices = [
            Choice(say("mayday.hope")),
            Choice(say("mayday.give_up"), partial(self._run.command, Surrender())),
        ]
        return Dialog(self.context, say("mayday.title"), choices, say("mayday.final"))
