"""The list of cases."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

from walkup_protocol.conformance.harness import Harness

Script: TypeAlias = Callable[[Harness], Awaitable[None]]


class Case(NamedTuple):
    name: str
    rule: str
    script: Script
    disruptive: bool


CASES: list[Case] = []


def case(rule: str, *, disruptive: bool = False) -> Callable[[Script], Script]:
    """Registers a case, named `<section>.<function>`, that checks one rule of docs/protocol.md."""

    def register(script: Script) -> Script:
        section = script.__module__.rpartition(".")[2]
        CASES.append(Case(f"{section}.{script.__name__}", rule, script, disruptive))
        return script

    return register
