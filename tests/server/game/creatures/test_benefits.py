import pytest

from tests.support.drawn import without_favours
from walkup_server.content.schema.floors import Mark


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("engineer", lambda view: view.kit.keys),
        ("watchman", lambda view: view.tiles.count(0)),
        ("caterer", lambda view: view.kit.pack),
    ],
)
def test_each_trade_pays_in_its_own_way(kind, changes):
    run = without_favours("@H#...", H=Mark(hostage=kind))
    before = changes(run.view)
    run.walk("e")
    assert changes(run.view) != before
