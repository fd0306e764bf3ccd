import asyncio
import json
import shutil
import urllib.error
import urllib.request
from contextlib import AsyncExitStack

import pytest

from tests.support.terminal import walkup
from tests.support.towers import Hosted, act
from walkup_client.link.errors import TowerError
from walkup_protocol.actions import Wait
from walkup_protocol.messages import Announcement, Browse, Chat, Error, Lobby, Resume, Say, Snapshot


@pytest.fixture
async def tower(serve):
    """Visitors to a served tower. `tower.order` runs `walkup admin` on it."""

    async def order(*arguments, status=0):
        result = await asyncio.to_thread(server.admin, *arguments)
        assert result.returncode == status, result.stderr
        return result.stderr if status else result.stdout

    server = serve()
    async with AsyncExitStack() as visitors:
        visits = Hosted(server.folder, visitors)
        visits.url, visits.server, visits.order = server.url, server, order
        yield visits


async def test_kick_ban_and_unban(tower):
    ada = await tower.player()
    assert "ada\tplaying\t127.0.0.1" in await tower.order("who")
    await tower.order("kick", "ADA", "--reason", "Tea break.")
    with pytest.raises(TowerError, match="Tea break") as kicked:
        await ada.expect(Lobby)
    assert not kicked.value.retry
    ada = await tower.visit("ada")
    await tower.order("ban", "ada")
    for attempt in (ada.receive(), tower.visit("ada")):
        with pytest.raises(TowerError, match="banned"):
            await attempt
    await tower.order("unban", "ada")
    assert len((await (await tower.visit("ada")).ask(Browse(), Lobby)).saved) == 1


async def test_a_banned_network_is_put_out_and_stays_out_after_a_restart(tower):
    guest = await tower.visit()
    await tower.order("ban-address", "127.0.0.0/8")
    with pytest.raises(TowerError, match="address is banned"):
        await guest.receive()
    tower.server.kill()
    tower.server.start()
    with pytest.raises(TowerError, match="address is banned"):
        await tower.visit()
    await tower.order("unban-address", "127.0.0.0/8")
    await tower.visit()


async def test_mute_and_announce(tower):
    ada = await tower.player()
    await tower.order("mute", "ada")
    assert (await ada.ask(Say("hello"), Error)).code == "muted"
    await tower.order("unmute", "ada")
    await ada.ask(Say("hello"), Chat)
    await tower.order("announce", "Back in\nfive.")
    assert await ada.expect(Announcement) == Announcement("Back in five.")


async def test_a_reset_password_replaces_every_secret_and_reaches_no_log(tower):
    await tower.visit("ada", password="forgotten one")
    password = (await tower.order("reset-password", "ada")).split()[-1]
    with pytest.raises(TowerError, match="not the password"):
        await tower.visit("ada", password="forgotten one")
    token = (await tower.visit("ada", password=password)).welcome.token
    log, admin = tower.server.log.read_text(), json.loads((tower.folder / "admin.json").read_text())
    assert "wrong password for 'ada' from 127.0.0.1" in log
    assert not [
        secret for secret in (password, token, "forgotten one", admin["secret"]) if secret in log
    ]


async def test_registration_closes_and_opens(tower):
    await tower.order("close-registration")
    with pytest.raises(TowerError, match="no new names"):
        await tower.visit("ada")
    assert "four new accounts" in walkup("conform", tower.url, "--only", "R1").stderr
    await tower.order("open-registration")
    await tower.visit("ada")


async def test_a_score_and_an_account_can_be_deleted(tower):
    def ranked():
        tables = json.loads(walkup("scores", tower.url, "--json").stdout)["tables"]
        return [run["id"] for table in tables for run in table["runs"]]

    walkup("bot", tower.url, "--style", "random", "--seed", "1..2")
    first, second = ranked()
    await tower.order("delete-score", first)
    assert ranked() == [second]
    await tower.order("delete-account", "random-bot", status=1)
    await tower.order("delete-account", "random-bot", "--yes")
    assert (ranked(), list((tower.folder / "reports").iterdir())) == ([], [])
    assert (await tower.visit("random-bot")).welcome.token


async def test_a_backup_taken_in_mid_play_restores(tower, tmp_path):
    ada, backup = await tower.player(), tmp_path / "backup.db"
    await act(ada, Wait(), Wait())
    await tower.order("backup", backup)
    await act(ada, Wait())
    assert "exists already" in await tower.order("backup", backup, status=1)
    assert backup.stat().st_mode & 0o077 == 0
    tower.server.kill()
    tower.folder.rename(tmp_path / "aside")
    tower.folder.mkdir()
    shutil.copy(backup, tower.folder / "walkup.db")
    tower.server.start()
    back = await tower.visit("ada")
    assert (await back.ask(Resume(ada.mirror.run), Snapshot)).turn == 2
    told = await back.expect(Error)
    assert told.code == "rolled_back" and "backup" in told.detail and "turn 2" in told.detail
    await back.ask(Browse(), Lobby)
    await back.ask(Resume(ada.mirror.run), Snapshot)
    assert (await act(back, Wait())).turn == 3, "a second error would have been raised"


async def test_orders_also_work_on_a_stopped_tower(tower):
    await tower.visit("ada")
    tower.server.kill()
    await tower.order("ban", "ada")
    assert "banned\tada" in await tower.order("who")
    assert "not running" in await tower.order("announce", "two", "words", status=1)
    tower.server.start()
    with pytest.raises(TowerError, match="banned"):
        await tower.visit("ada")


async def test_mistaken_orders_say_what_is_wrong(tower, tmp_path):
    assert "Nobody is called" in await tower.order("kick", "nobody", status=1)
    assert "not an address" in await tower.order("ban-address", "moon", status=1)
    assert "No score" in await tower.order("delete-score", "0", status=1)
    assert "Cannot write" in await tower.order("backup", tmp_path / "no" / "such", status=1)
    assert "Cannot find a tower" in walkup("admin", "who", "--data", tmp_path / "none").stderr


def test_loopback_grants_no_rights_without_the_owner_only_secret(serve):
    server = serve()
    door = json.loads((server.folder / "admin.json").read_text())
    order = urllib.request.Request(f"http://127.0.0.1:{door['port']}/", b'{"verb": "who"}')
    with pytest.raises(urllib.error.HTTPError, match="401"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(order)
    assert [
        path.name for path in server.folder.glob("*.[js]*") if path.stat().st_mode & 0o077
    ] == []
