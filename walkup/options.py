"""The options that several commands share."""

import click

from walkup.argument_types import TEXT, offering

asked_for = {"language": ""}
"""Kept for the wording of a failure."""


def _note_language(context: click.Context, parameter: click.Parameter, value: str) -> str:
    asked_for["language"] = value.strip().lower()
    return asked_for["language"]


seed = click.option("--seed", type=TEXT, metavar="S", help="Any text. It decides the tower.")
new = click.option("--new", is_flag=True, help="Start a new run.")
name = click.option("--name", type=TEXT, default="", metavar="N", help="The name to play under.")
mode = click.option(
    "--mode",
    type=TEXT,
    default="",
    metavar="M",
    help="In the tower: express (the default), full, daily or tutorial.",
    shell_complete=offering("express", "full", "daily", "tutorial"),
)
pack = click.option(
    "--pack",
    type=TEXT,
    default="",
    metavar="P",
    help="tower (the default), undercroft, outbreak, or for a local game a folder.",
    shell_complete=offering("tower", "undercroft", "outbreak"),
)
tried = click.option(
    "--try",
    "tried",
    type=TEXT,
    multiple=True,
    metavar="NAME",
    help="One floor that is sure to have this entry of the pack. It may be repeated.",
)
difficulty = click.option(
    "--difficulty",
    type=TEXT,
    default="",
    metavar="D",
    help="easy, normal (the default) or hard.",
    shell_complete=offering("easy", "normal", "hard"),
)
overtime = click.option(
    "--overtime",
    type=click.IntRange(0, 2**31 - 1),
    default=0,
    metavar="N",
    help="A level of Overtime. In the tower, 1 to 10.",
)
language = click.option(
    "--language",
    type=TEXT,
    default="",
    metavar="L",
    callback=_note_language,
    help="en or es, in place of the locale's.",
    shell_complete=offering("en", "es"),
)
text = click.option("--text", is_flag=True, help="Plain lines, for a screen reader.")
json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
