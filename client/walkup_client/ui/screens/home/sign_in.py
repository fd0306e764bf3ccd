"""Names and passwords, where there is no shell to ask in: signing in and out."""

import secrets
from collections.abc import Callable
from functools import partial

from walkup_client.ui.screen import Go, Step
from walkup_client.ui.state.context import Context, SignIn
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog, notice
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol.limits import SHORTEST_PASSWORD
from walkup_protocol.messages import SetPassword, Start

_LONGEST_PASSWORD = 200


def ask_name(context: Context, *, invited: bool = False) -> TextInput:
    topic = "sign_in.invited" if invited else "sign_in.name"
    longest = context.remote.welcome.limits.name_length
    return TextInput(
        context, topic, lambda name: _leave(context, SignIn(name.strip())), longest, purpose="name"
    )


def start_as_guest(context: Context, mode: str = "") -> Step:
    """Begins a run at once, under a name that is made up."""
    name = context.say("sign_in.guest", number=100_000 + secrets.randbelow(900_000))
    name = name[-context.remote.welcome.limits.name_length :].strip()
    return _leave(context, SignIn(name, start=Start(mode)))


def ask_password(context: Context, name: str, *, new: bool) -> TextInput:
    topic = "sign_in.new_password" if new else "sign_in.password"
    return _ask_secret(
        context, topic, lambda typed: _leave(context, SignIn(name, typed, new)), new=new, owner=name
    )


def ask_to_sign_out(context: Context) -> Dialog:
    """A name with no password cannot be had again, so setting one is offered first."""
    say, sign_out = context.say, partial(_leave, context, SignIn(""))
    if context.remote.welcome.has_password:
        choices, text = [Choice(say("sign_out.title"), sign_out)], say("sign_out.text")
    else:
        choices = [
            Choice(say("lobby.set_password"), lambda: set_password(context)),
            Choice(say("sign_out.for_good"), sign_out),
        ]
        text = say("sign_out.no_password", name=context.remote.welcome.name)
    return Dialog(context, say("sign_out.title"), [*choices, Choice(say("quit.no"))], text)


def _leave(context: Context, wanted: SignIn) -> Step:
    """Ends the interface, so that whoever runs it can connect again under this name."""
    context.signing_in = wanted
    return Go.EXIT


def set_password(context: Context) -> TextInput:
    """Asks for the old one, if there is one, and then for a new one twice."""

    def confirm(old: str, first: str, second: str) -> Step:
        if first != second:
            return notice(context, context.say("password.differ"))
        context.remote.send(SetPassword(first, old, wait=False))
        return None

    def ask_again(old: str, first: str) -> Step:
        return _ask_secret(context, "password.again", partial(confirm, old, first), repeated=True)

    def ask_new(old: str) -> TextInput:
        return _ask_secret(context, "password", partial(ask_again, old), new=True)

    has_one = context.remote.welcome.has_password
    return _ask_secret(context, "password.old", ask_new) if has_one else ask_new("")


def _ask_secret(
    context: Context,
    topic: str,
    done: Callable[[str], Step],
    *,
    new: bool = False,
    repeated: bool = False,
    owner: str = "",
) -> TextInput:
    def check(typed: str) -> str:
        return "password.short" if new and len(typed) < SHORTEST_PASSWORD else ""

    return TextInput(
        context,
        topic,
        done,
        _LONGEST_PASSWORD,
        purpose="new_password" if new or repeated else "password",
        owner=owner or context.remote.welcome.name,
        check=check,
    )
