"""The codes of `error` messages. A later server may add more."""

from enum import StrEnum

from walkup_protocol.messages import Error
from walkup_shared.language.phrases import Phrase, worded


class Code(StrEnum):
    MALFORMED = "malformed"
    OUT_OF_ORDER = "out_of_order"
    VERSION = "version"
    TOO_LARGE = "too_large"
    TOO_SLOW = "too_slow"
    FAILED = "failed"
    FULL = "full"
    BANNED = "banned"
    KICKED = "kicked"
    SHUTDOWN = "shutdown"

    BAD_NAME = "bad_name"
    NAME_TAKEN = "name_taken"
    NAME_NEEDED = "name_needed"
    UNKNOWN_NAME = "unknown_name"
    PASSWORD_NEEDED = "password_needed"
    WRONG_PASSWORD = "wrong_password"
    TOO_MANY_TRIES = "too_many_tries"
    BAD_PASSWORD = "bad_password"
    REGISTRATION_CLOSED = "registration_closed"
    TOO_MANY_ACCOUNTS = "too_many_accounts"

    BUSY = "busy"
    BAD_SETTING = "bad_setting"
    TOO_MANY_RUNS = "too_many_runs"
    UNKNOWN_RUN = "unknown_run"
    NOT_LIVE = "not_live"
    REPLACED = "replaced"
    PLAYER_LEFT = "player_left"
    SHUT_OUT = "shut_out"
    DAMAGED = "damaged"
    ROLLED_BACK = "rolled_back"
    STORAGE = "storage"
    RUN_FAILED = "run_failed"

    WRONG_CODE = "wrong_code"
    USED_CODE = "used_code"
    EXPIRED_CODE = "expired_code"
    PARTY_FULL = "party_full"
    NOT_LEADER = "not_leader"
    BAD_SEAT = "bad_seat"
    REMOVED = "removed"

    BAD_LINE = "bad_line"
    TOO_CHATTY = "too_chatty"
    MUTED = "muted"


FATAL = frozenset(
    {
        Code.VERSION,
        Code.TOO_LARGE,
        Code.TOO_SLOW,
        Code.FULL,
        Code.BANNED,
        Code.KICKED,
        Code.SHUTDOWN,
    }
)
PASSING = frozenset({Code.FULL, Code.SHUTDOWN, Code.TOO_SLOW})
"""Fatal, but worth another try later."""


class Denied(Exception):
    """Becomes an `error` message. `reason` is the host's own, in whatever language."""

    def __init__(self, code: Code, detail: str, reason: str = "") -> None:
        super().__init__(
            Phrase("denied.reason", detail=detail, reason=reason) if reason else detail
        )
        self.code, self.detail, self.reason = code, self.args[0], reason

    def message(self, language: str) -> Error:
        fatal, retry = self.code in FATAL, self.code in PASSING
        return Error(str(self.code), worded(self.detail, language), fatal, retry, self.reason)
