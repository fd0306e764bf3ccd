"""The subcommands of `walkup admin`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from walkup.argument_types import TEXT, config_option, data_option

if TYPE_CHECKING:
    from walkup_server.host.web.admin import Verb


@click.group()
@data_option
@config_option
def admin(data: Path | None, config: Path | None) -> None:
    """Manage a hosted tower, while it runs or while it is stopped."""


def _add(verb: "Verb", subject: str, meaning: str, *, reason: bool = False, ask: str = "") -> None:
    """Adds a verb, which takes --data and --config before it or after it."""

    @click.pass_context
    def run(context: click.Context, /, **given: str | Path | None) -> None:
        from walkup.commands.admin import administer
        from walkup_server.host.web.admin import Order

        assert context.parent is not None
        data, config = (given[name] or context.parent.params[name] for name in ("data", "config"))
        words = context.params.get("subject") or ""
        text = " ".join(words) if isinstance(words, tuple) else str(words)
        text = str(Path(text).absolute()) if subject == "FILE" else text
        order = Order(verb, text, str(given.get("reason") or ""), str(given.get("new_name") or ""))
        click.echo(
            administer(order, Path(data) if data else None, Path(config) if config else None)
        )

    command = click.command(verb, help=meaning)(data_option(config_option(run)))
    if subject:
        kind = click.IntRange(1, 10**5) if subject == "DAYS" else TEXT
        count = -1 if subject == "TEXT" else 1
        click.argument("subject", type=kind, metavar=subject, nargs=count)(command)
    if verb == "rename":
        click.argument("new_name", type=TEXT)(command)
    if reason:
        click.option("--reason", type=TEXT, metavar="TEXT", help="They are shown it.")(command)
    if ask:
        click.confirmation_option(prompt=ask)(command)
    admin.add_command(command)


_add("who", "", "List who is connected, and from where.")
_add("kick", "NAME", "Close an account's connections.", reason=True)
_add("ban", "NAME", "Keep an account out.", reason=True)
_add("unban", "NAME", "Let an account back in.")
_add("ban-address", "ADDRESS", "Keep an address or a network out.", reason=True)
_add("unban-address", "ADDRESS", "Let an address or a network back in.")
_add("mute", "NAME", "Stop an account from chatting.")
_add("unmute", "NAME", "Let an account chat again.")
_add("reports", "", "List what visitors have reported, with the chat round it.")
_add("clear-reports", "NAME", "Delete the reports about an account.")
_add("rename", "NAME", "Change a name, on the scores too.")
_add("hide", "NAME", "Change a name to one such as Player 123456.")
_add("announce", "TEXT", "Show a line to everyone connected.")
_add("add-account", "NAME", "Make an account, and print its password.")
_add("reset-password", "NAME", "Print a new password, and sign the account out.")
_add(
    "delete-account", "NAME", "Delete an account and its runs.", ask="This cannot be undone. Go on?"
)
_add("delete-score", "RUN", "Take a run off the score tables.")
_add(
    "expire-runs",
    "DAYS",
    "End the open runs that nobody has played for that long.",
    ask="This ends every open run that has been left for that long, for good. Go on?",
)
_add("close-registration", "", "Take no new names.")
_add("open-registration", "", "Take new names again.")
_add("backup", "FILE", "Write a consistent copy of the saves.")
