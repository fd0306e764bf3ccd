"""Reports, new names and expired runs, from a visitor's screen to the host's command."""

import re
import sqlite3
from contextlib import closing
from urllib.request import urlopen

import pytest

from tests.program.test_admin import tower  # noqa: F401
from tests.program.test_browser import finished_run
from walkup_client.link.errors import TowerError
from walkup_protocol.messages import Browse, Chat, Lobby, Report, Reported, Say


async def test_the_host_sees_a_reported_line_among_the_others_even_after_the_run(tower):  # noqa: F811
    ada = await tower.player()
    await (await tower.watcher(name="cy")).ask(Say("before bob came"), Chat)
    bob = await tower.watcher(name="bob")
    for line in ("hullo", "\x1b[31mrude"):
        await bob.ask(Say(line), Chat)
    await ada.ask(Browse(), Lobby)
    for wrong, why in ((Report("bob", "made up"), "no longer kept"), (Report("ada"), "obody")):
        with pytest.raises(TowerError, match=why):
            await ada.ask(wrong, Reported)
    for _ in range(2):
        await ada.ask(Report("BOB", ada.chat[-1].text), Reported)
    listing = re.sub(r"[\d:-]{5,} ", "", await tower.order("reports")).splitlines()
    assert listing[:3] == [
        "UTC: ada reported a line by bob",
        "  <cy> before bob came",
        "  <bob> hullo",
    ]
    assert [bool(re.fullmatch(r"> <bob> [^\x1b]*rude", one)) for one in listing[3:]] == [True]
    assert "rude" not in tower.server.log.read_text()
    assert "Cleared 1" in await tower.order("clear-reports", "bob")
    assert await tower.order("reports") == "There are no reports.\n"


def test_a_line_is_reported_from_the_menu(serve, browser):
    server = serve()
    ada, bob = browser(server.site).start(), browser(server.site).sign_in("Bob")
    bob.click("Ada").until("Watching Ada").press("/").until("Say:").page.keyboard.type("boo\n")
    ada.until("<Bob> boo").press("Escape").click("Report to the host").click("<Bob> boo")
    ada.click("Send the report").until("The host has your report of Bob")
    assert re.search(r"Ada reported a line by Bob\n> \S+ <Bob> boo", server.admin("reports").stdout)


async def test_a_renamed_player_signs_in_as_before_and_the_old_name_stays_theirs(tower):  # noqa: F811
    ada, _ = await tower.player(), await tower.visit("bob")
    assert "is taken" in await tower.order("rename", "ada", "Bob", status=1)
    await tower.order("rename", "ada", "Grace")
    with pytest.raises(TowerError, match="changed your name to Grace"):
        await ada.expect(Lobby)
    again = await tower.visit("ada")
    assert (again.welcome.name, len((await again.ask(Browse(), Lobby)).saved)) == ("Grace", 1)
    for name in ("ADA", "Grace", "Gr\u0430ce"):
        with pytest.raises(TowerError):
            await tower.visit(name, token="")
    await tower.order("rename", "Grace", "ada")
    assert (await tower.visit("ada")).welcome.name == "ada"


def test_a_hidden_name_is_on_no_table_or_page_and_can_be_given_back(serve):
    server = serve()
    run = finished_run(server, "Rudeword")

    def shown():
        paths = ("/scores", "/api/scores", f"/runs/{run}")
        pages = [urlopen(server.site + path).read().decode() for path in paths]
        return *pages, (server.folder / "reports" / f"{run}.txt").read_text()

    assert all("Rudeword" in one for one in shown())
    new = re.search(r"Player \d+", server.admin("hide", "rudeword").stdout)[0]
    *pages, kept = shown()
    assert all(new in one and "rudeword" not in one.lower() for one in pages)
    server.admin("rename", new, "Rudeword")
    assert kept.splitlines()[0] in shown()[2]


async def test_only_runs_that_were_left_for_long_expire(tower):  # noqa: F811
    old, recent, live = [await tower.player(name) for name in ("ada", "bob", "cy")]
    for player in (old, recent):
        await player.ask(Browse(), Lobby)
    with closing(sqlite3.connect(tower.folder / "walkup.db")) as db, db:
        db.execute("UPDATE snapshot SET saved = saved - 86400 * iif(run = 2, 29, 31)")
    assert "Ended 1 run" in await tower.order("expire-runs", "30", "--yes")
    lobbies = [await one.ask(Browse(), Lobby) for one in (old, recent, live)]
    assert [len(one.saved) for one in lobbies] == [0, 1, 1]
    assert lobbies[0].profile.history[0].outcome == "abandoned"


async def test_only_the_reported_speakers_line_is_marked_and_a_later_report_is_kept(hosted):
    ada, bob = await hosted.player(), await hosted.watcher(name="bob")
    for speaker in (ada, bob):
        speaker.send(Say("rude"))
        await bob.expect(Chat)
    await ada.ask(Report("bob", "rude"), Reported)
    hosted.tower.rename(hosted.tower.accounts.find("bob"), "robert")
    await ada.ask(Report("bob", "rude"), Reported)
    marked = [
        [(line.name, line.is_reported) for line in one.chat]
        for one in hosted.tower.store.abuse_reports.all()
    ]
    assert marked == [[("ada", False), (name, True)] for name in ("bob", "robert")]


def test_a_terminal_is_told_of_its_new_name_and_then_joins_by_it(serve, terminal):
    server = serve()
    terminal("join", server.site, "--name", "Rudebob").until("New run").hang_up()
    server.admin("rename", "Rudebob", "Nicebob")
    terminal("join", server.site).until("changed your name to Nicebob")
    assert "changed" not in terminal("join", server.site, "--name", "Nicebob").until("New run").text
