"""The party menu: orders for teammates' sake, the leader's powers, and the invite."""

from collections.abc import Iterator
from functools import partial

from walkup_client.ui.descriptions.blocks import (
    paragraph,
)
from walkup_client.ui.descriptions.menus import (
    Menu,
)
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog, notice
from walkup_protocol.actions import Follow, Hold, Ping, Surrender, Toss
from walkup_protocol.messages import Lead
from walkup_shared.language.templates import sentence

_COUNTDOWNS = (4, 8, 15, 30, 60, 0)


def party_menu(run: RunState) -> Dialog:
    context = run.context
    choices = [*_orders(run), *_management(run)]
    if not choices:
        return notice(context, context.say("party.alone"))
    return Dialog(context, context.say("party.title"), choices)


def _orders(run: RunState) -> Iterator[Choice]:
    say, view, command = run.context.say, run.view, run.command
    if not (mates := view.teammates()):
        return
    target = run.target
    yield Choice(
        say("party.ping_target" if target else "party.ping_here"),
        partial(command, Ping(target.at if target else view.at)),
    )
    if view.state == "down":
        yield Choice(say("party.surrender"), partial(command, Surrender()))
    if view.state in ("down", "captured"):
        return
    for mate in mates:
        if mate.state not in ("bot", "sheltered", "captured"):
            yield Choice(
                say("party.follow", who=f"seat.{mate.seat}"), partial(command, Follow(mate.seat))
            )
    yield Choice(say("party.hold"), partial(command, Hold()))
    in_view = {entity.at for entity in view.having_role("player")}
    for mate in mates if view.kit.pack else ():
        if mate.floor == view.place.floor and mate.at in in_view and mate.health:
            yield Choice(say("party.toss", who=f"seat.{mate.seat}"), partial(_toss, run, mate.seat))


def _toss(run: RunState, seat: int) -> Dialog:
    say = run.context.say
    choices = [
        Choice(sentence(say(f"kind.{thing.kind}.name")), partial(run.command, Toss(index, seat)))
        for index, thing in enumerate(run.view.kit.pack)
    ]
    return Dialog(run.context, say("party.toss", who=f"seat.{seat}"), choices)


def _management(run: RunState) -> Iterator[Choice]:
    context, view = run.context, run.view
    say, send, party = context.say, context.remote.send, context.remote.party
    own = view.crew.seat if view.crew else 0
    mates = view.teammates()
    if view.place.rescue or view.state == "mayday":
        return
    if party is None or party.leader == own:
        if len(mates) < 3:
            if party and party.rescuer and party.door != "rescuer" and not mates:
                yield Choice(
                    say("party.let_in", name=party.rescuer), partial(send, Lead("let_rescuer_in"))
                )
            if context.hosted:
                yield Choice(say("party.invite"), lambda: InviteScreen(context, ask=True))
                is_open = bool(party and party.door == "open")
                yield Choice(
                    say("party.close" if is_open else "party.open"),
                    partial(send, Lead("close" if is_open else "open")),
                )
            yield Choice(say("party.add_bot"), partial(send, Lead("bot")))
        for mate in mates:
            who = f"seat.{mate.seat}"
            if mate.state in ("away", "sheltered"):
                yield Choice(say("party.bot_for", who=who), partial(send, Lead("bot", mate.seat)))
            yield Choice(
                say("party.remove", who=who),
                partial(_confirm, context, "party.remove", who, mate.seat),
            )
        if party and mates:
            yield Choice(
                say("party.countdown", setting=_seconds(context, party.countdown)),
                partial(_countdown, context),
            )
    if party and any(
        one.name and one.seat in {mate.seat for mate in mates} for one in party.members
    ):
        yield Choice(say("party.leave"), partial(_confirm, context, "party.leave", "", own))


def _seconds(context: Context, seconds: int) -> str:
    return context.say("party.seconds" if seconds else "party.never", count=seconds)


def _countdown(context: Context) -> Dialog:
    send = context.remote.send
    choices = [
        Choice(sentence(_seconds(context, n)), partial(send, Lead("countdown", seconds=n)))
        for n in _COUNTDOWNS
    ]
    return Dialog(context, context.say("party.title"), choices, context.say("party.countdown_text"))


def _confirm(context: Context, word: str, who: str, seat: int) -> Dialog:
    say = context.say
    choices = [
        Choice(say("hint.back").capitalize()),
        Choice(say(word, who=who), partial(context.remote.send, Lead("remove", seat))),
    ]
    return Dialog(context, say("party.title"), choices, say("party.for_good"))


class InviteScreen(Screen):
    """Shows a party's invite. Each lets in one friend, and then the next is shown."""

    overlay = True

    def __init__(self, context: Context, *, ask: bool = False) -> None:
        super().__init__(context)
        if ask:
            context.remote.send(Lead("invite"))

    @property
    def link(self) -> str:
        party = self.context.remote.party
        return self.context.link("join", party.invite) if party and party.invite else ""

    def describe(self) -> Menu:
        context, say, party = self.context, self.context.say, self.context.remote.party
        invite = f"walkup join {self.link}" if self.link else say("invite.none")
        names = [one.name for one in party.members if one.name and one.connected] if party else []
        blocks = (
            paragraph(say("invite.text", key=context.key_for("party"))),
            paragraph(invite, "bright", strong=True),
            paragraph(say("invite.here", names=say("facts.joint").join(names))),
        )
        hints = context.hints([("confirm", "play")])
        return Menu(say("invite.title"), (), "", hints, blocks, wide=True)

    def press(self, key: str) -> Step:
        return Go.BACK if self.context.keys.intent(key) in ("confirm", "back") else None
