"""What a host can set. Each field is a key of the TOML file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from walkup_protocol.limits import Limits
from walkup_server.content.locations import BUILT_IN

_Seconds = Annotated[float, Meta(ge=0, le=10**7)]


class Tls(Struct, frozen=True):
    certificate: str = ""
    key: str = ""


class Web(Struct, frozen=True):
    proxies: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    public_metrics: bool = False
    heartbeat_seconds: _Seconds = 30


class Signup(Struct, frozen=True):
    registration: bool = True
    require_passwords: bool = False
    throwaway_seconds: Annotated[float, Meta(gt=0, le=10**7)] = 3600


class Timing(Struct, frozen=True):
    order_step_seconds: Annotated[float, Meta(ge=0, le=10)] = 0.02
    order_batch_seconds: Annotated[float, Meta(ge=0, le=1)] = 0.1
    lag_seconds: Annotated[float, Meta(ge=0, le=10)] = 0.03
    linger_seconds: _Seconds = 30
    idle_seconds: Annotated[float, Meta(gt=0, le=10**7)] = 300
    invite_seconds: Annotated[float, Meta(gt=0, le=10**7)] = 86400
    mayday_seconds: Annotated[float, Meta(gt=0, le=10**7)] = 172800
    lobby_seconds: Annotated[float, Meta(gt=0, le=3600)] = 1


class Replays(Struct, frozen=True):
    disk_megabytes: Annotated[float, Meta(ge=0, le=10**9)] = 1000


class Retention(Struct, frozen=True):
    open_run_days: Annotated[float, Meta(ge=0, le=10**5)] = 0
    report_days: Annotated[float, Meta(gt=0, le=10**5)] = 30


class Log(Struct, frozen=True):
    level: Literal["info", "warning", "error"] = "info"


class Ssh(Struct, frozen=True):
    enabled: bool = False
    port: Annotated[int, Meta(ge=0, le=65535)] = 8722


class Config(Struct, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8730
    data: str = ""
    packs: tuple[str, ...] = BUILT_IN
    tls: Tls = Tls()
    web: Web = Web()
    accounts: Signup = Signup()
    timing: Timing = Timing()
    limits: Limits = Limits()
    replays: Replays = Replays()
    ssh: Ssh = Ssh()
    retention: Retention = Retention()
    log: Log = Log()


PRIVATE = Config(
    web=Web(heartbeat_seconds=0),
    timing=Timing(order_batch_seconds=0, lag_seconds=0, linger_seconds=0),
    limits=Limits(commands_per_second=10**9, command_burst=10**9),
    replays=Replays(disk_megabytes=0),
)
"""For a tower with one user, who may suspend it, and who need not be slowed."""
