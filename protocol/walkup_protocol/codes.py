"""The codes of `error` messages. A later server may add more."""

from enum import StrEnum


class Code(StrEnum):
    MALFORMED = "malformed"
    OUT_OF_ORDER = "out_of_order"
    VERSION = "version"
    BAD_NAME = "bad_name"
    NAME_TAKEN = "name_taken"
    NAME_NEEDED = "name_needed"
    BAD_SETTING = "bad_setting"
    UNKNOWN_RUN = "unknown_run"
    NOT_LIVE = "not_live"
    REPLACED = "replaced"
    PLAYER_LEFT = "player_left"
    DAMAGED = "damaged"
    ROLLED_BACK = "rolled_back"
    STORAGE = "storage"
    RUN_FAILED = "run_failed"
    SHUTDOWN = "shutdown"


class Denied(Exception):
    """Becomes an `error` message. The detail is English, for logs and for authors of clients."""

    def __init__(self, code: Code, detail: str, *, fatal: bool = False) -> None:
        super().__init__(detail)
        self.code, self.detail, self.fatal = code, detail, fatal
