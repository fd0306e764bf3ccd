"""Asking for a name and a password, where there is no shell to ask in."""

from functools import partial

from walkup_client.ui.screen import Go, Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.dialog import notice
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol.limits import SHORTEST_PASSWORD
from walkup_protocol.messages import SetPassword

_LONGEST_PASSWORD = 200


def ask_name(context: Context, *, invited: bool = False) -> TextInput:
    longest = context.remote.welcome.limits.name_length
    return TextInput(
        context,
        "sign_in.invited" if invited else "sign_in.name",
        lambda name: _leave(context, name, ""),
        longest,
    )


def ask_password(context: Context, name: str, *, new: bool) -> TextInput:
    topic = "sign_in.new_password" if new else "sign_in.password"
    return TextInput(context, topic, partial(_leave, context, name), _LONGEST_PASSWORD, secret=True)


def _leave(context: Context, name: str, password: str) -> Step:
    """Ends the interface, so that whoever runs it can connect again under this name."""
    context.signing_in = name.strip(), password
    return Go.EXIT


def set_password(context: Context) -> TextInput:
    """Asks for a new one, twice."""

    def confirm(first: str, second: str) -> Step:
        if first != second:
            return notice(context, context.say("password.differ"))
        context.remote.send(SetPassword(first))
        return None

    def again(first: str) -> Step:
        if len(first) < SHORTEST_PASSWORD:
            return notice(context, context.say("password.short"))
        return TextInput(
            context, "password.again", partial(confirm, first), _LONGEST_PASSWORD, secret=True
        )

    return TextInput(context, "password", again, _LONGEST_PASSWORD, secret=True)
