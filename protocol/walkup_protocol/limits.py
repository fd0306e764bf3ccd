"""The limits that a tower enforces. It tells every client its own, in `welcome`."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

SHORTEST_PASSWORD = 8

_Count: TypeAlias = Annotated[int, Meta(ge=1, le=2**31 - 1)]


class Limits(Struct, frozen=True):
    message_bytes: Annotated[int, Meta(ge=1024, le=2**24)] = 16 * 1024
    hello_seconds: _Count = 10
    commands_per_second: _Count = 60
    command_burst: _Count = 120
    unsent_bytes: Annotated[int, Meta(ge=2**17, le=2**31 - 1)] = 1024 * 1024
    name_length: Annotated[int, Meta(ge=12, le=64)] = 20
    chat_length: Annotated[int, Meta(ge=40, le=1000)] = 200
    chat_lines: _Count = 5
    chat_seconds: _Count = 10
    connections: _Count = 4000
    connections_per_address: _Count = 32
    accounts_per_hour: _Count = 10
    open_runs: _Count = 10
    wrong_passwords_per_minute: _Count = 5
    pack_bytes: _Count = 10_000_000
    replay_bytes: _Count = 100_000_000
