"""Visitors' reports, as the host reads them."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from walkup_server.store.abuse_reports import AbuseReport


def listed(reports: Sequence[AbuseReport]) -> str:
    return "\n\n".join("\n".join(_lines(one)) for one in reports) or "There are no reports."


def _lines(report: AbuseReport) -> Iterator[str]:
    what = f"a line by {report.subject}" if report.line else f"the name {report.subject}"
    reporter = report.reporter or "(deleted)"
    yield f"{_time(report.made):%Y-%m-%d %H:%M} UTC: {reporter} reported {what}"
    for at, name, text, is_reported in report.chat:
        yield f"{'>' if is_reported else ' '} {_time(at):%H:%M:%S} <{name}> {text}"


def _time(at: float) -> datetime:
    return datetime.fromtimestamp(at, UTC)
