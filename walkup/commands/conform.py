"""`walkup conform`: runs the conformance suite, and reports as text, JSON or JUnit."""

import asyncio
import json
from collections import Counter
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from tqdm import tqdm

from walkup_client.link.address import socket_url
from walkup_protocol.conformance.runner import Result, Trial, run, trials
from walkup_protocol.dial import connect
from walkup_shared.errors import UsageError, UserError


def conform(
    address: str, only: str, junit: Path | None, *, disruptive: bool, as_json: bool
) -> bool:
    url, chosen = socket_url(address), trials(only, disruptive=disruptive)
    if not chosen:
        raise UsageError(
            f"No case has {only!r} in its id or as its rule.\nFloods need --disruptive."
        )
    if junit and not junit.parent.is_dir():
        raise UsageError(f"There is no folder {junit.parent}.\nChoose another place for --junit.")
    results = asyncio.run(_gather(url, chosen, quiet=as_json))
    counts = Counter(result.outcome for result in results)
    summary = {outcome: counts[outcome] for outcome in ("passed", "failed", "skipped")}
    if as_json:
        cases = [
            {"id": one.id, "rule": one.rule, "ok": one.outcome == "passed", "detail": one.detail}
            for one in results
            if one.outcome != "skipped"
        ]
        untested = {one.id: one.detail for one in results if one.outcome == "skipped"}
        print(json.dumps(summary | {"cases": cases, "untested": untested}))
    else:
        print(", ".join(f"{count} {outcome}" for outcome, count in summary.items()))
    if junit:
        try:
            junit.write_bytes(_junit(results, counts))
        except OSError as error:
            raise UserError(f"Cannot write {junit}: {error.strerror}.") from error
    return not counts["failed"]


async def _gather(url: str, chosen: list[Trial], *, quiet: bool) -> list[Result]:
    async with connect(url, codecs=[chosen[0].codec]):
        pass
    results = []
    with tqdm(total=len(chosen), unit="case", leave=False, disable=None) as progress:
        async for result in run(url, chosen):
            results.append(result)
            progress.update()
            if not quiet:
                mark = {"passed": "ok", "failed": "FAIL", "skipped": "skip"}[result.outcome]
                detail = f": {result.detail}" if result.detail else ""
                tqdm.write(f"{mark:4} {result.rule:3} {result.id}{detail}")
    return results


def _junit(results: list[Result], counts: Counter[str]) -> bytes:
    totals = {"tests": len(results), "failures": counts["failed"], "skipped": counts["skipped"]}
    suite = Element(
        "testsuite", {"name": "walkup conform"} | {k: str(n) for k, n in totals.items()}
    )
    for result in results:
        case = SubElement(suite, "testcase", classname=result.rule, name=result.id)
        if result.outcome != "passed":
            SubElement(
                case, "failure" if result.outcome == "failed" else "skipped", message=result.detail
            )
    return bytes(tostring(suite, encoding="utf-8", xml_declaration=True))
