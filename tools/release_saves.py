"""Has a release write the saves that every later one must open.

    RELEASE/bin/python tools/release_saves.py tests/fixtures/COMMIT

Run it with the release's own Python. It uses only what docs/commands.md calls stable.
"""

import asyncio
import json
import lzma
import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from walkup_protocol import actions, messages
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.codec import MSGPACK
from walkup_protocol.mirror import Mirror

TOKEN = "the-token-of-every-fixture-account"
PASSWORD = "a fixture's password"
CONFIG = """
packs = ["tower", "undercroft", "outbreak", "courier"]
limits = { commands_per_second = 100000 }
timing = { order_step_seconds = 0, idle_seconds = %d }
"""
COURIER = """
pack.extends = "tower"
zone.atrium.enemies.courier = 60

[enemy.courier]
glyph = "Q"
colour = "#ffd040"
health = 8
stats = { speed = 18, attack = 3 }
routine = "patrol"
tactics = ["call_out", "strike", "chase"]
"""
COURIER_WORDS = """
kind.courier = { name = "courier", about = "Fast, and unarmed." }
"""


class Player:
    """One connection. It reads only when asked to, so the same calls give the same run."""

    catalogue: Catalogue
    view: Mirror
    party: messages.Party
    lobby = messages.Lobby()

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket, self._last_command, self._refused = socket, 0, False

    async def send(self, *requests: messages.ClientMessage) -> None:
        """Returns once all that came of them has been read. The scores mark the end of that."""
        for request in (*requests, messages.ListScores()):
            await self._socket.send_bytes(MSGPACK.encode(request))
        while True:
            match MSGPACK.from_server(await self._socket.receive_bytes(timeout=60)):
                case Catalogue() as catalogue:
                    self.catalogue = catalogue
                case messages.Snapshot() as snapshot:
                    self.view = Mirror(self.catalogue, snapshot)
                    self._last_command = snapshot.last_command
                case messages.Frame() as frame:
                    self.view.apply(frame)
                case messages.Party() as party:
                    self.party = party
                case messages.Lobby() as lobby:
                    self.lobby = lobby
                case messages.Refused():
                    self._refused = True
                case messages.Error(code, detail) if code != "removed":
                    sys.exit(f"{code}: {detail}")
                case messages.Scores():
                    return

    async def do(self, *choices: actions.Action) -> None:
        """The first of them that the tower accepts. A walk is followed to its end."""
        for action in choices:
            await self.send()
            self._last_command, self._refused = self._last_command + 1, False
            await self.send(messages.Command(self._last_command, self.view.seq, action))
            if not self._refused:
                break
        while self.view.order and not self.view.crew:
            await self.send()

    async def fight(self, turns: int) -> None:
        until = self.view.turn + turns
        while self.view.turn < until and not self.view.summary:
            shots = [actions.Fire(enemy.id) for enemy in self.view.having_role("enemy")]
            await self.do(*shots, actions.Reload(), actions.Explore(), actions.Wait())

    async def fall(self, *waiting: "Player") -> None:
        """Walk about and never shoot back, while the rest of the party lets the clock run."""
        while self.view.vitals.health > 0 and not self.view.summary:
            for mate in waiting:
                await mate.do(actions.Hold())
            enemies = self.view.having_role("enemy")
            if self.view.order:
                await self.send()
            elif any(enemy.state == "alert" for enemy in enemies):
                await self.do(actions.Wait())
            else:
                closer = [actions.Travel(enemy.at) for enemy in enemies]
                await self.do(*closer, actions.Explore(), actions.Stairs("up"), actions.Wait())


class Tower:
    def __init__(self, folder: Path, url: str, http: aiohttp.ClientSession) -> None:
        self.folder, self.url, self._http = folder, url, http
        self._connected: list[Player] = []

    async def visit(self, name: str, *requests: messages.ClientMessage) -> Player:
        socket = await self._http.ws_connect(f"{self.url}/ws", protocols=[MSGPACK.subprotocol])
        self._connected.append(player := Player(socket))
        await player.send(messages.Hello(messages.VERSION, name, TOKEN), *requests)
        return player

    async def resume(self, name: str) -> Player:
        player = await self.visit(name, messages.Browse())
        await player.send(messages.Resume(player.lobby.saved[0].id))
        return player

    async def party(self, name: str) -> Player:
        """Its leader. Nobody is timed."""
        return await self.visit(name, messages.Start(seed="1"), messages.Lead("countdown"))

    async def join(self, leader: Player, name: str) -> Player:
        await leader.send(messages.Lead("invite"))
        return await self.visit(name, messages.Join(leader.party.invite))

    async def bot(self, name: str, enough: Callable[[Mirror], bool], *flags: str) -> None:
        """Let `walkup bot` play under a name for a while, and then take the run over."""
        owner = await self.visit(name, messages.SetPassword(PASSWORD))
        bot = await walkup(self.folder, "bot", self.url, "--name", name, "--pace", "0.002", *flags)
        while not owner.lobby.saved:
            await owner.send(messages.Browse())
        await owner.send(messages.Watch(name))
        while not enough(owner.view):
            assert not owner.view.summary, f"{name}'s run ended too soon: choose another seed"
            await owner.send()
        bot.kill()
        await bot.wait()
        await owner.send(messages.Resume(owner.view.run), messages.Browse())


async def walkup(folder: Path, *arguments: str | Path) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "walkup", *arguments),
        cwd=folder,
        env=os.environ | {"WALKUP_HOME": str(folder / "home"), "WALKUP_PASSWORD": PASSWORD},
        stdout=asyncio.subprocess.PIPE,
    )


async def run_walkup(folder: Path, *arguments: str | Path) -> None:
    if await (await walkup(folder, *arguments)).wait():
        sys.exit(f"walkup {arguments[0]} failed")


@asynccontextmanager
async def serving(folder: Path, data: str, idle_seconds: int = 300) -> AsyncIterator[Tower]:
    """It is stopped cleanly, with everybody still connected."""
    (folder / "tower.toml").write_text(CONFIG % idle_seconds)
    process = await walkup(folder, "serve", "--port", "0", "--data", data, "--config", "tower.toml")
    assert process.stdout
    async with aiohttp.ClientSession() as http:
        try:
            yield Tower(folder, (await process.stdout.readline()).decode().split()[-1], http)
        finally:
            process.terminate()
            await process.wait()


async def finished_run(tower: Tower, replay: Path) -> None:
    player = await tower.visit("Finished", messages.Start(seed="2"))
    await player.fight(60)
    await player.fall()
    await run_walkup(
        tower.folder, "replay", f"{tower.url}/runs/{player.view.run}", "--export", replay
    )


async def solo_runs(tower: Tower) -> None:
    late = ("--seed", "5", "--difficulty", "easy")
    await tower.bot("Late", lambda view: view.place.floor == 7, *late)
    await (await tower.visit("Early", messages.Start(seed="1"))).fight(20)
    for pack in ("undercroft", "outbreak", "courier"):
        flags = ("--seed", "3", "--difficulty", "easy", "--pack", pack)
        await tower.bot(pack.title(), lambda view: view.place.floor == 2, *flags)


async def mayday(tower: Tower) -> None:
    """An open call, and a rescuer on the way."""
    captive = await tower.visit("Mayday", messages.Start(seed="1", mayday=True))
    await captive.fall()
    assert captive.party.call
    await (await tower.visit("Rescuer", messages.Answer(captive.party.call.code))).fight(3)


async def scattered_party(tower: Tower, name: str) -> Player:
    """One has left, one is in hiding, a bot has a third's seat, and a fourth is following."""
    leader = await tower.party(name)
    await (await tower.join(leader, f"{name}-left")).send(messages.Lead("remove", 1))
    for role in ("hiding", "bot"):
        await (await tower.join(leader, f"{name}-{role}")).send(messages.Browse())
    for _ in range(15):
        await leader.do(actions.Wait())
    await leader.send(messages.Lead("bot", 3))
    await (await tower.join(leader, f"{name}-follower")).do(actions.Follow(0))
    return leader


async def fallen_party(tower: Tower, name: str) -> None:
    """One is a captive, one is down, and one has just gone away."""
    leader = await tower.party(name)
    captive = await tower.join(leader, f"{name}-captive")
    await captive.fall(leader)
    await captive.do(actions.Surrender())
    await (await tower.join(leader, f"{name}-down")).fall(leader)
    await (await tower.join(leader, f"{name}-away")).send(messages.Browse())


async def runs_cut_short(tower: Tower) -> None:
    """Their journals are ahead of their snapshots, for as long as the tower goes on."""
    await (await tower.visit("Crashed", messages.Start(seed="3"))).fight(40)
    leader = await scattered_party(tower, "Cut")
    # Emptying a seat brings a snapshot. So the order is in that, and its steps are in the journal.
    await leader.send(messages.Lead("remove", 2))
    for _ in range(6):
        await leader.do(actions.Move("e"))


def essentials(view: Mirror) -> dict[str, object]:
    """What a run must still show when a later release resumes it."""
    return {
        "run": view.run,
        "pack": view.catalogue.pack,
        "floor": view.place.floor,
        "turn": view.turn,
        "at": list(view.at),
        "health": view.vitals.health,
        "carried": [one.kind for one in (*view.kit.worn.values(), *view.kit.pack)],
        "known": sorted(one.kind for one in view.entities.values()),
        "party": [
            [one.seat, one.state, one.floor, *one.at, one.health, one.turns]
            for one in (view.crew.mates if view.crew else ())
        ],
    }


async def write(folder: Path, target: Path) -> None:
    async with serving(folder, "data", idle_seconds=1) as tower:
        await finished_run(tower, target / "finished.walkup")
        await solo_runs(tower)
        await mayday(tower)
        await scattered_party(tower, "Party")
        await fallen_party(tower, "Fallen")
    async with serving(folder, "data") as tower:
        await runs_cut_short(tower)
        await run_walkup(folder, "admin", "--data", "data", "backup", folder / "copy/walkup.db")
    (target / "walkup.db.xz").write_bytes(lzma.compress((folder / "copy/walkup.db").read_bytes()))
    solo = ("Early", "Late", "Undercroft", "Outbreak", "Courier", "Mayday", "Rescuer", "Crashed")
    async with serving(folder, "copy") as tower:
        seen = {
            name: essentials((await tower.resume(name)).view)
            for name in (*solo, "Party", "Fallen", "Cut")
        }
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(one)}" for name, one in seen.items())
    (target / "resumed.json").write_text(f"{{\n{lines}\n}}\n")


def main(target: Path) -> None:
    target.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "copy").mkdir()
        (folder / "courier/words").mkdir(parents=True)
        (folder / "courier/pack.toml").write_text(COURIER)
        (folder / "courier/words/en.toml").write_text(COURIER_WORDS)
        asyncio.run(write(folder, target))


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
