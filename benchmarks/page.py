"""`python -m benchmarks.page`: what the game's page loads, and what it spends on drawing.

The fight is a bot's, with fire and smoke in view, at 1440x900.
"""

from statistics import mean, median, quantiles
from typing import NamedTuple

from playwright.sync_api import Page

from tools.page_scenes import DEVICES, EVENTS, chromium_and_site, opened, recorded
from walkup_client.ui.state.preferences import Preferences

_ROUNDS, _STEP_MS, _SETTLING_MS, _IDLE_MS = 3, 700, 5000, 2000
_TIME_FRAMES = """
window.times = [];
const ask = requestAnimationFrame;
window.requestAnimationFrame = (draw) => ask(() => {
    const began = performance.now();
    draw();
    times.push(performance.now() - began);
});
"""


class Drawing(NamedTuple):
    times: list[float]
    """The milliseconds of script in each frame."""
    idle_frames: int


def kilobytes_before_play(page: Page, site: str) -> float:
    """All that HTTP and the socket bring, from the front page to the first turn."""
    sizes: list[int] = []

    def count(size: int) -> None:
        sizes.append(size)

    page.on("websocket", lambda one: one.on("framereceived", lambda text: count(len(text))))
    page.goto(site)
    page.locator("#preview").wait_for()
    page.get_by_role("button", name="Play now").click()
    page.locator("#status .gauge").first.wait_for()
    sizes += page.evaluate("performance.getEntries().map((one) => one.transferSize ?? 0)")
    return sum(sizes) / 1000


def drawing(page: Page, site: str, updates: list[str]) -> Drawing:
    page.add_init_script(_TIME_FRAMES)
    socket, times = opened(page, site, updates[0]), list[float]()
    for _ in range(_ROUNDS):
        socket.send(updates[0])
        page.wait_for_timeout(_STEP_MS)
        page.evaluate("times.length = 0")
        for update in updates[1:]:
            socket.send(update)
            page.wait_for_timeout(_STEP_MS)
        times += page.evaluate("times")
    page.wait_for_timeout(_SETTLING_MS)
    page.evaluate("times.length = 0")
    page.wait_for_timeout(_IDLE_MS)
    return Drawing(times, page.evaluate("times.length"))


def main() -> None:
    updates = recorded("tower", {"fire": EVENTS["fire"]}, Preferences())["fire"]
    with chromium_and_site() as (chromium, site):
        loaded = kilobytes_before_play(first := chromium.new_page(), site)
        first.close()
        times, idle = drawing(chromium.new_page(**DEVICES["desktop"]), site, updates)
    print(f"Loaded before play: {loaded:.0f} KB.")
    print(
        f"Script in {len(times)} frames: median {median(times):.1f} ms, mean {mean(times):.1f}, "
        f"p95 {quantiles(times, n=20)[-1]:.1f}, longest {max(times):.1f}."
    )
    print(f"Frames in {_IDLE_MS // 1000} s once nothing moves: {idle}.")


if __name__ == "__main__":
    main()
