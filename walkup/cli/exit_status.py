"""Turns however a command ends into a plain message and an exit status."""

import io
import os
import sys

import click

from walkup.options import asked_for
from walkup_shared.errors import UsageError, UserError
from walkup_shared.language.phrases import Phrase, worded


def run_to_status(program: click.Command) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = program.main(prog_name="walkup", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        status = 2
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "walkup"
        status = _fail(f"{error.format_message()}\nSee `{command} --help`.", 2)
    except UserError as error:
        status = _fail(error, 2 if isinstance(error, UsageError) else 1)
    except (click.Abort, KeyboardInterrupt):
        status = _fail(Phrase("start.interrupted"), 1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except Exception as error:
        from walkup.files.crash_log import report

        status = _fail(report(error), 1)
    return int(status or 0)


def _fail(why: object, status: int) -> int:
    from walkup.files.settings import chosen_language

    click.echo(f"walkup: {worded(why, asked_for['language'] or chosen_language())}", err=True)
    return status
