"""The plain HTTP routes of a hosted tower: health, metrics, live runs and scores."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

import msgspec
import prometheus_client
from aiohttp import web
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from walkup_protocol.base import whole
from walkup_protocol.states import State
from walkup_server.host.support.request_origin import VisitorKind
from walkup_server.host.tower import Tower
from walkup_server.host.web.server import has_bearer_token
from walkup_server.store.database import FILE_NAME

_COUNTERS = {
    "connections": "Connections accepted",
    "actions": "Inputs played and journalled",
    "runs_started": "Runs started",
    "runs_won": "Runs won",
    "runs_died": "Runs lost",
    "run_failures": "Runs stopped by a fault in the rules or in storage",
    "chat_lines": "Lines of chat",
    "abuse_reports": "Reports of a name or a line",
}


class _Metrics(Collector):
    def __init__(self, tower: Tower) -> None:
        self._tower = tower

    def collect(self) -> Iterator[Metric]:
        tower, runs = self._tower, self._tower.registry.live.values()
        for name, meaning in _COUNTERS.items():
            yield CounterMetricFamily(f"walkup_{name}", meaning, tower.counts[name])
        errors = CounterMetricFamily("walkup_errors", "Errors sent to clients", labels=["code"])
        for name, count in sorted(tower.counts.items()):
            if name.startswith("error:"):
                errors.add_metric([name.removeprefix("error:")], count)
        yield errors
        visitors = GaugeMetricFamily("walkup_visitors", "Open connections", labels=["state"])
        for state in State:
            visitors.add_metric([state.value], sum(one.state is state for one in tower.visitors))
        yield visitors
        yield GaugeMetricFamily("walkup_live_runs", "Runs being played", len(runs))
        yield GaugeMetricFamily("walkup_tasks", "Tasks on the event loop", len(asyncio.all_tasks()))
        in_memory = sum(run.in_memory for run in runs)
        yield GaugeMetricFamily("walkup_runs_in_memory", "Live runs that are not idle", in_memory)
        kinds = GaugeMetricFamily("walkup_visitors_by_kind", "Open connections", labels=["kind"])
        for kind in get_args(VisitorKind):
            kinds.add_metric([kind], sum(one.origin.kind == kind for one in tower.visitors))
        yield kinds
        yield GaugeMetricFamily("walkup_loop_lag_seconds", "What work waits", tower.load.lag)
        yield GaugeMetricFamily("walkup_slowdown", "Of standing orders", tower.load.slowdown)
        yield GaugeMetricFamily("walkup_waiting", "Newcomers in line", len(tower.waiting_line))
        if folder := tower.folder:
            with suppress(OSError):
                size = sum(one.stat().st_size for one in folder.glob(f"{FILE_NAME}*"))
                yield GaugeMetricFamily("walkup_database_bytes", "The saves, with their log", size)
                free = shutil.disk_usage(folder).free
                yield GaugeMetricFamily("walkup_disk_free_bytes", "Beside the saves", free)


def public_routes(tower: Tower, metrics_secret: str) -> list[web.RouteDef]:
    registry = prometheus_client.CollectorRegistry()
    registry.register(_Metrics(tower))
    prometheus_client.ProcessCollector(registry=registry)

    async def health(_: web.Request) -> web.Response:
        if fault := tower.health.fault():
            return web.Response(status=503, text=f"{fault}\n")
        return web.Response(text="ok\n")

    async def metrics(request: web.Request) -> web.Response:
        if not (tower.config.web.public_metrics or has_bearer_token(request, metrics_secret)):
            raise web.HTTPUnauthorized(headers={"WWW-Authenticate": "Bearer"})
        headers = {"Content-Type": prometheus_client.CONTENT_TYPE_LATEST}
        return web.Response(body=prometheus_client.generate_latest(registry), headers=headers)

    async def live(_: web.Request) -> web.Response:
        lobby = tower.lobby_feed.lobby(None)
        return _json({"playing": lobby.playing, "live": whole(lobby.live)})

    async def scores(_: web.Request) -> web.Response:
        lobby_feed = tower.lobby_feed
        return _json(
            {
                "tables": whole(await lobby_feed.tables()),
                "endings": whole(lobby_feed.lobby(None).endings),
            }
        )

    return [
        web.get("/healthz", health),
        web.get("/metrics", metrics),
        web.get("/api/live", live),
        web.get("/api/scores", scores),
    ]


def _json(value: object) -> web.Response:
    headers = {"X-Content-Type-Options": "nosniff", "Access-Control-Allow-Origin": "*"}
    return web.Response(
        body=msgspec.json.encode(value), content_type="application/json", headers=headers
    )
