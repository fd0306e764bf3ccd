"""Who is watching. For the player, also who may, and whom to mute, block or invite."""

from functools import partial
from typing import get_args

from walkup_client.ui.descriptions.menus import Field, Form
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.screen import Go, Step
from walkup_client.ui.state.explanations import about
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog
from walkup_client.ui.widgets.form import FormScreen, stepped
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol.messages import Admission, Admit, Moderate, Stance
from walkup_shared.safe_text import folded

_ADMISSIONS: tuple[Admission, ...] = get_args(Admission)
_STANCES: tuple[tuple[Stance, Stance], ...] = (
    ("mute", "unmute"),
    ("block", "unblock"),
    ("invite", "uninvite"),
)
_WATCHER = "watcher."


class WatchersScreen(FormScreen):
    """Who may watch, then a field for each name, and last a way to type another."""

    def __init__(self, run: RunState) -> None:
        super().__init__(run.context)
        self._view = run.view

    @property
    def _in_charge(self) -> bool:
        party, crew = self.context.remote.party, self._view.crew
        return not self._view.watching and not (party and crew and party.leader != crew.seat)

    def _teammates(self) -> list[str]:
        """Their names, for the leader, who may mute them."""
        party, seats = self.context.remote.party, {one.seat for one in self._view.teammates()}
        members = party.members if party and self._in_charge else ()
        return [one.name for one in members if one.name and one.seat in seats]

    def fields(self) -> tuple[Field, ...]:
        say, audience = self.context.say, self.context.remote.audience
        admit = Text(say(f"admit.{audience.admit}.name"))
        fields = [
            Field("admit", say("new.admit"), admit, "choice" if self._in_charge else "button")
        ]
        teammates = self._teammates()
        for name in dict.fromkeys([*teammates, *audience.names, *audience.stances]):
            facts = [say("audience.teammate")] if name in teammates else []
            facts += [say("audience.here")] if name in audience.names else []
            facts += [say(f"stance.{stance}.state") for stance in self._stances(name)]
            fields.append(
                Field(_WATCHER + name, name, Text(say("facts.joint").join(facts)), "button")
            )
        if self._in_charge:
            fields.append(Field("other", say("audience.other"), Text(""), "button"))
        return tuple(fields)

    def describe(self) -> Form:
        say, audience = self.context.say, self.context.remote.audience
        note = self._about(self.selected)
        if (unnamed := audience.watchers - len(audience.names)) > 0:
            note = say("audience.unnamed", count=unnamed) + "\n" + note
        change = [("confirm", "change")] if self._in_charge else []
        hints = self.context.hints([("arrows", "select"), *change, ("back", "back")])
        title = say("audience.title", count=audience.watchers)
        return Form(title, self.fields(), self.selected, Text(note, "faint"), hints)

    def _about(self, field: str) -> str:
        say = self.context.say
        if field == "admit":
            note = about(say, f"admit.{self.context.remote.audience.admit}")
            return note if self._in_charge else f"{note} {say('audience.about.not_yours')}"
        if not self._in_charge:
            return say("audience.about.not_yours")
        if field.removeprefix(_WATCHER) in self._teammates():
            return say("audience.about.teammate")
        return say("audience.about.watcher" if field != "other" else "audience.about.other")

    def press(self, key: str) -> Step:
        return Go.BACK if self.context.keys.intent(key) == "audience" else super().press(key)

    def change(self, field: str, by: int) -> None:
        remote = self.context.remote
        now = next((one for one in _ADMISSIONS if one == remote.audience.admit), _ADMISSIONS[0])
        remote.send(Admit(stepped(_ADMISSIONS, now, by)))

    def activate(self, field: str) -> Step:
        if not self._in_charge:
            return None
        if field.startswith(_WATCHER):
            return self._treat(field.removeprefix(_WATCHER))
        longest = self.context.remote.welcome.limits.name_length
        return TextInput(self.context, "audience.name", self._treat, longest)

    def _stances(self, name: str) -> tuple[str, ...]:
        """Those in force. Of a block and an invite, only the later is."""
        audience = self.context.remote.audience
        known = next((one for one in audience.stances if folded(one) == folded(name)), None)
        held = (*audience.earlier_stances.get(known, ()), audience.stances[known]) if known else ()
        overruled = [one for one in held if one in ("block", "invite")][:-1]
        return tuple(one for one in held if one not in overruled)

    def _treat(self, name: str) -> Dialog:
        """Offers to take each stance that is not held, and to lift each that is."""
        say, send, held = self.context.say, self.context.remote.send, self._stances(name)
        changes: list[Stance] = [lift if take in held else take for take, lift in _STANCES]
        if name in self._teammates():
            changes = [one for one in changes if one not in ("block", "invite")]
        if len(held) > 1:
            changes.append("clear")
        choices = [
            Choice(say(f"stance.{one}.do"), partial(send, Moderate(name, one))) for one in changes
        ]
        return Dialog(self.context, name, choices)
