"""The text file that tells of each finished run."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from walkup_protocol.mirror import Mirror
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.store.runs import RunRecord
from walkup_server.view.catalogue import describe
from walkup_server.view.run_report import report
from walkup_shared.language.phrases import Phrase
from walkup_shared.safe_text import folded, printable, printable_lines

log = logging.getLogger(__name__)


class Reports:
    """Writes and removes reports. A tower with no folder keeps none."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def path(self, key: str) -> Path | None:
        return self._folder / "reports" / f"{key}.txt" if self._folder else None

    def write(self, run: LiveRun) -> None:
        """Write a finished run's report. A failure is only logged: the ending is committed."""
        record = run.record
        if not (path := self.path(record.key)):
            return
        seed = "" if record.setup.goal or record.setup.day else record.setup.seed
        try:
            view = Mirror(
                describe(run.pack, run.leaders_language),
                run.match.snapshot(record.leader, record.key, record.owner.name),
            )
            path.parent.mkdir(exist_ok=True)
            text = _title(view, run) + report(view, run.state, seed, record.names)
            path.write_text(text, "utf-8")
        except Exception as error:
            log.error("the report of run %s cannot be written: %s", record.key, error)

    def read(self, record: RunRecord, hidden: Iterable[str] = ()) -> str:
        """A run's report as plain text. Nothing if there is none, or it holds a `hidden` name.

        An older release wrote the seed in raw.
        """
        path, seed = self.path(record.key), record.setup.seed
        try:
            text = path.read_bytes().decode("utf-8", "replace") if path else ""
        except OSError:
            return ""
        if any(name in folded(text) for name in hidden):
            return ""
        # A seed of nothing but line breaks would match the report's own.
        if seed.strip():
            text = text.replace(seed, printable(seed))
        return printable_lines(text.replace("\r\n", "\n"))

    def remove(self, key: str) -> None:
        if path := self.path(key):
            with suppress(OSError):
                path.unlink()


def _title(view: Mirror, run: LiveRun) -> str:
    """A level of Overtime, with the rules that it had."""
    if not (level := run.state.heritage.overtime):
        return ""
    catalogue, language = view.catalogue, run.leaders_language
    rules = catalogue.overtime[run.state.mode][:level]
    names = ", ".join(catalogue.words[f"tower_rule.{one}.name"] for one in rules)
    title = Phrase("overtime.report", level=level, rules=names)
    return (
        printable(title.in_language(language if language in catalogue.languages else "")) + "\n\n"
    )
