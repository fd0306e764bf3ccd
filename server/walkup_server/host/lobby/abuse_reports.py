"""Takes visitors' reports of a name or of a line of chat."""

import logging
from collections.abc import Sequence
from math import ceil

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Report, Reported
from walkup_server.host.support.rate_limits import Quota
from walkup_server.store.abuse_reports import ChatLine
from walkup_server.store.accounts import Account
from walkup_server.store.store import Store
from walkup_shared.language.phrases import Phrase

log = logging.getLogger(__name__)

_AN_HOUR = 10


class AbuseReports:
    def __init__(self, store: Store) -> None:
        self._store, self._quota = store, Quota(_AN_HOUR, 3600)

    def prune(self) -> None:
        self._quota.prune()

    def take(self, reporter: Account, report: Report, heard: Sequence[ChatLine]) -> Reported:
        """`heard` is the tower's own record of the chat, so that no line can be made up."""
        subject = self._store.accounts.holder(report.name)
        if subject is None or subject == reporter:
            raise Denied(Code.UNKNOWN_NAME, Phrase("denied.nobody_else"))
        theirs = [one for one in heard if self._store.accounts.holder(one.name) == subject]
        meant = [one for one in theirs if one.text == report.line]
        if report.line and not meant:
            raise Denied(Code.BAD_LINE, Phrase("denied.line_gone"))
        if wait := self._quota.take(reporter.id):
            raise Denied(Code.TOO_CHATTY, Phrase("denied.too_many_reports", count=ceil(wait / 60)))
        chat = [one._replace(is_reported=one in meant) for one in heard if theirs]
        self._store.abuse_reports.add(reporter, subject, report.line, chat)
        log.warning("%r has reported %r: see `walkup admin reports`", reporter.name, subject.name)
        return Reported(report.name)
