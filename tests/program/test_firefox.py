"""A short game in Firefox, which is driven by WebDriver BiDi."""

import asyncio
import re
from itertools import count

import aiohttp

from tests.support.terminal import PATIENCE, program

ENTER = "\ue007"
_TILE = """(async () => {
    const { view, renderer } = await import(document.querySelector("script").src);
    const [x, y] = renderer.camera.toCanvas(view.at[0] + 1.5, view.at[1] + 0.5);
    const [red, , , opacity] = renderer.pen.getImageData(x, y, 1, 1).data;
    return !view.hasDrifted && view.matched > 1 && red > 40 && opacity === 255;
})()"""


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(1), []

    async def call(self, method, **params):
        await self._socket.send_json({"id": next(self._ids), "method": method, "params": params})
        while (said := await self._socket.receive_json())["type"] == "event":
            self.errors += [said["params"]["text"]] if said["params"]["level"] == "error" else []
        assert said["type"] == "success", said
        return said["result"]

    async def open(self, url):
        await self.call("session.new", capabilities={})
        await self.call("session.subscribe", events=["log.entryAdded"])
        self._tab = (await self.call("browsingContext.getTree"))["contexts"][0]["context"]
        await self.call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def until(self, expression):
        options = {"expression": expression, "target": {"context": self._tab}, "awaitPromise": True}
        while not (await self.call("script.evaluate", **options))["result"].get("value"):  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    async def type(self, keys, then):
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        actions = [{"type": "key", "id": "keyboard", "actions": strokes}]
        await self.call("input.performActions", context=self._tab, actions=actions)
        await self.until(f"document.body.innerText.includes('{then}')")


async def test_it_signs_in_plays_and_draws(serve, tmp_path):
    site, command = serve().site, [program("firefox-esr"), "--headless", "--no-remote"]
    (profile := tmp_path / "profile").mkdir()
    process = await asyncio.create_subprocess_exec(
        *command,
        *("--profile", profile, "--remote-debugging-port", "0"),
        stderr=asyncio.subprocess.PIPE,
        env={"HOME": str(tmp_path)},
    )
    try:
        async with asyncio.timeout(2 * PATIENCE), aiohttp.ClientSession() as session:
            while not (found := re.search(rb"ws://\S+", await process.stderr.readline())):
                assert process.returncode is None
            firefox = Firefox(await session.ws_connect(f"{found[0].decode()}/session"))
            await firefox.open(site)
            await firefox.type("", "Play now")
            await firefox.type("jj" + ENTER, "Your name")
            await firefox.type("Zoë" + ENTER, "New run")
            await firefox.type(ENTER, "Walk up")
            await firefox.type("j" + ENTER, "Turn 0")
            await firefox.type("jj", "Turn 2")
            await firefox.until(_TILE)
            assert firefox.errors == []
    finally:
        process.terminate()
        await process.wait()
