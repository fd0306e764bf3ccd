"""The plain HTTP routes."""

from prometheus_client.parser import text_string_to_metric_families

from tests.support.towers import act, get
from walkup_protocol.actions import Wait


async def test_the_routes_tell_health_live_runs_and_metrics(hosted):
    await act(await hosted.player(seed=None), Wait())
    await hosted.watcher()
    assert await get(hosted, "/healthz") == "ok\n"
    (run,) = (await get(hosted, "/api/live"))["live"]
    assert [run[key] for key in ("player", "floor", "turn", "watchers", "seed")] == [
        "ada",
        1,
        1,
        1,
        "",
    ]
    assert (
        await get(hosted, "/metrics")
        == await get(hosted, "/metrics", Authorization="Bearer x")
        == 401
    )
    families = text_string_to_metric_families(
        await get(hosted, "/metrics", Authorization="Bearer gauge")
    )
    values = {sample.name: sample.value for family in families for sample in family.samples}
    assert (values["walkup_actions_total"], values["walkup_live_runs"]) == (1, 1)
    await hosted.open(web={"public_metrics": True})
    assert "walkup_visitors" in await get(hosted, "/metrics")
