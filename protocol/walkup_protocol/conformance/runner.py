"""Runs cases against an address, in both encodings."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp

import walkup_protocol.conformance.cases  # noqa: F401
from walkup_protocol.codec import REQUIRED, Codec
from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.registry import CASES, Case
from walkup_protocol.conformance.verdicts import BreachError, UntestableError
from walkup_shared.errors import UserError
from walkup_shared.safe_text import one_line

PATIENCE = 10
_LONGEST_CASE = 180


class Trial(NamedTuple):
    case: Case
    codec: Codec

    @property
    def id(self) -> str:
        return f"{self.case.name}.{self.codec.subprotocol.rpartition('.')[2]}"


class Result(NamedTuple):
    id: str
    rule: str
    outcome: str
    """`passed`, `failed` or `skipped`."""
    detail: str = ""


def trials(only: str = "", *, disruptive: bool = False) -> list[Trial]:
    """The chosen cases in each encoding. Floods come last, since they use up the limits."""
    every = [
        Trial(case, codec)
        for case in sorted(CASES, key=lambda case: case.disruptive)
        for codec in REQUIRED
        if disruptive or not case.disruptive
    ]
    return [one for one in every if only in one.id or only.upper() == one.case.rule]


@asynccontextmanager
async def harnesses(url: str, patience: float = PATIENCE) -> AsyncIterator[dict[Codec, Harness]]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield {codec: Harness(session, url, codec, patience) for codec in REQUIRED}


async def judge(trial: Trial, harness: Harness) -> Result:
    """Runs one case. A message of a shape that no case foresaw is a failure too."""
    outcome, detail = "passed", ""
    try:
        async with asyncio.timeout(_LONGEST_CASE):
            await trial.case.script(harness)
    except UntestableError as why:
        outcome, detail = "skipped", str(why)
    except UserError:
        raise
    except Exception as error:
        outcome, detail = "failed", str(error) if isinstance(error, BreachError) else repr(error)
    finally:
        await harness.clear()
    return Result(trial.id, trial.case.rule, outcome, one_line(detail)[:500])


async def run(
    url: str, chosen: Iterable[Trial], patience: float = PATIENCE
) -> AsyncIterator[Result]:
    async with harnesses(url, patience) as by_codec:
        for trial in chosen:
            yield await judge(trial, by_codec[trial.codec])
