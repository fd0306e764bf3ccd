"""Reporting a name, or a line of chat, to the tower's host."""

from functools import partial

from walkup_client.ui.screen import Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog, notice
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol.messages import Report

_LINES_OFFERED, _LONGEST_LABEL = 8, 56


def report(context: Context) -> Step:
    """Offers the latest lines that others have said, the newest first, or to type a name."""
    say, remote = context.say, context.remote
    if not remote.welcome.name:
        return notice(context, say("abuse.nameless"))
    others = [one for one in reversed(remote.chat) if one.name != remote.welcome.name]
    choices = [
        Choice(_cut(f"<{one.name}> {one.text}"), partial(_confirm, context, one.name, one.text))
        for one in others[:_LINES_OFFERED]
    ]
    longest = remote.welcome.limits.name_length
    by_name = TextInput(context, "abuse.name", lambda name: _confirm(context, name, ""), longest)
    if not choices:
        return by_name
    choices.append(Choice(say("abuse.a_name"), lambda: by_name))
    return Dialog(context, say("abuse.title"), choices, say("abuse.text"))


def _cut(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 3] + "..."


def _confirm(context: Context, name: str, line: str) -> Dialog:
    say, send = context.say, partial(context.remote.send, Report(name.strip(), line))
    what = f"<{name}> {line}" if line else name
    choices = [Choice(say("abuse.send"), send), Choice(say("abuse.cancel"))]
    return Dialog(context, say("abuse.title"), choices, f"{what}\n{say('abuse.about')}")
