"""Keeps tracebacks and logs off the screen, in a file that can go with a bug report."""

import logging
import traceback
from pathlib import Path

from walkup.files.paths import home
from walkup_shared.language.phrases import Phrase


def log_file() -> Path:
    return home() / "walkup.log"


def log_to_file() -> None:
    """Sends the log to a file, which is made only when there is something to put in it."""
    handler = logging.FileHandler(log_file(), encoding="utf-8", delay=True)
    logging.raiseExceptions = False
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(message)s")


def report(error: Exception) -> str:
    summary = Phrase("crash.summary", kind=type(error).__name__, error=error)
    try:
        log_file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with log_file().open("a", encoding="utf-8") as file:
            traceback.print_exception(error, file=file)
    except OSError:
        return summary
    return Phrase("crash.report", summary=summary, log_file=log_file())
