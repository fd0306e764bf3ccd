"""Users' text on a tower's pages."""

import html
import random
import re
from urllib.parse import urljoin

import aiohttp
import pytest
import yarl

from tests.support.overtime import BRIEF, win
from tests.support.saves import DEADLY_DAILY, die, end_run
from tests.support.towers import get
from walkup.fronts.pages import page_routes
from walkup_protocol.messages import Snapshot, Start
from walkup_server.host.web.server import listening
from walkup_shared.safe_text import one_line

FORGERY = "x\x1b]0;title\x07\x1b[2J\r\nA forged line\u202e\x9b\u2028<b>"


@pytest.fixture
async def site(hosted):
    await hosted.open(DEADLY_DAILY)
    async with listening(hosted.tower, "127.0.0.1", 0, routes=page_routes(hosted.tower)) as port:
        hosted.port = port
        yield hosted


def is_plain(text):
    return all(map(str.isprintable, text.split("\n"))) and "\nA forged" not in text


async def test_a_seed_stays_one_plain_line_and_is_played_as_given(site):
    (run,) = (await die(await site.player(seed=FORGERY))).profile.history
    assert run.seed == FORGERY
    path = site.tower.reports.path(run.id)
    assert is_plain(written := path.read_bytes().decode()) and "A forged" in written
    assert is_plain(await get(site, f"/runs/{run.id}"))

    path.write_bytes(f"Seed: {FORGERY}\nEnd\n".encode())
    page = await get(site, f"/runs/{run.id}")
    assert is_plain(page) and "&lt;b&gt;\nEnd" in page


async def test_every_name_links_to_its_own_page(site):
    chance = random.Random(1)
    pieces = [*"./\\{}%?#&+;:@'\"<> aé田", "..", "%2e", "%2F"]
    names = {one_line("".join(chance.choices(pieces, k=chance.randint(1, 4)))) for _ in range(60)}
    async with aiohttp.ClientSession() as session:
        for name in sorted(names - {""} | {".", "..", "{x}", "a/b"}):
            run = end_run(site.db, site.tower.accounts.claim(name, "token"), "died")
            (link,) = re.findall(
                r'href="(\.\./players/[^"]*)"', await get(site, f"/runs/{run.key}")
            )
            url = urljoin(f"http://127.0.0.1:{site.port}/runs/{run.key}", html.unescape(link))
            async with session.get(yarl.URL(url, encoded=True)) as response:
                assert f"<h1><bdi>{name}</bdi>" in html.unescape(await response.text())


@pytest.mark.parametrize(
    ("mode", "listed", "empty", "said"),
    [
        ("daily", "/daily", "/scores", "apart from daily runs"),
        ("express", "/scores", "/daily", "No ranked daily run"),
    ],
)
async def test_an_empty_page_of_scores_speaks_only_of_its_own(site, mode, listed, empty, said):
    await (ada := await site.visit("ada")).ask(Start(mode), Snapshot)
    await die(ada)
    assert "players/ada" in await get(site, listed)
    assert said in html.unescape(await get(site, empty))


async def test_the_pages_name_overtime_and_the_old_rules(hosted):
    await hosted.open(BRIEF)
    ada = await hosted.visit("ada")
    await win(ada, mode="daily"), await win(ada)
    hosted.db.execute("UPDATE score SET old_rules = 1")
    run = (await win(ada, overtime=1)).profile.history[0]
    await ada.ask(Start(overtime=2), Snapshot)
    async with listening(hosted.tower, "127.0.0.1", 0, routes=page_routes(hosted.tower)) as port:
        hosted.port = port
        assert re.findall("<h2>(.*)</h2>", await get(hosted, "/scores")) == [
            "Players: Express, Normal, Overtime 1",
            "Players: Express, Normal (old rules)",
        ]
        assert "Daily, Normal (old rules)" in await get(hosted, "/daily")
        assert ", Overtime 1</p>" in await get(hosted, f"/runs/{run.id}")
        for path in ("/live", "/players/ada"):
            page = await get(hosted, path)
            assert "Express, Overtime 2" in page and "Overtime 1</a>" in page
