"""Renders each of the page's sounds to a file, and prints how loud it is.

python -m tools.sounds FOLDER
"""

import sys
import wave
from array import array
from base64 import b64decode
from math import log10, sqrt
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page

from tools.page_scenes import chromium_and_site

RATE = 32_000
_WINDOW = RATE // 20
_RENDER = """async (rate) => {
    const load = (name) => import(new URL(`static/sound/${name}.js`, location.href));
    const [{ RECIPES }, { Synthesiser }, { Bed }] =
        await Promise.all(["recipes", "synthesiser", "bed"].map(load));
    const all = Object.keys(RECIPES), one = (name) => [name, (it) => it.play(name, { delay: 0.2 })];
    const scores = {
        ...Object.fromEntries(all.map(one)),
        all_at_once: (it) => all.forEach((name) => it.play(name, { delay: 0.2 })),
        pistol_on_the_left: (it) => it.play("pistol", { delay: 0.2, pan: -0.85 }),
        bed_calm: (it) => new Bed(it).follow(0, 0),
        bed_hot: (it) => new Bed(it).follow(1, 1),
    };
    const sounds = {};
    for (const [name, play] of Object.entries(scores)) {
        const seconds = /won|died|bed|all/.test(name) ? 4 : 2;
        const context = new OfflineAudioContext(2, seconds * rate, rate);
        play(new Synthesiser(context));
        const buffer = await context.startRendering();
        const sides = [0, 1].map((side) => buffer.getChannelData(side));
        const samples = new Int16Array(2 * buffer.length).map(
            (_, at) => 32767 * Math.max(-1, Math.min(1, sides[at % 2][at >> 1])),
        );
        sounds[name] = await new Promise((done) => {
            const reader = new FileReader();
            reader.onload = () => done(reader.result.split(",")[1]);
            reader.readAsDataURL(new Blob([samples]));
        });
    }
    return sounds;
}"""


class Level(NamedTuple):
    """In decibels from full scale, at full volume. `loudest` is the RMS of the loudest 50 ms."""

    peak: float
    loudest: float


def rendered(page: Page) -> dict[str, bytes]:
    """Stereo samples of 16 bits, by name. The page must be one at the top of a tower's site."""
    return {name: b64decode(data) for name, data in page.evaluate(_RENDER, RATE).items()}


def level_of(sound: bytes, side: int = 0) -> Level:
    samples = array("h", sound)[side::2]
    windows = (samples[at : at + _WINDOW] for at in range(0, len(samples), _WINDOW))
    loudest = max(sqrt(sum(one * one for one in window) / _WINDOW) for window in windows)
    return Level(*(20 * log10(max(one, 1) / 32767) for one in (max(map(abs, samples)), loudest)))


def main() -> None:
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    with chromium_and_site() as (chromium, site):
        (page := chromium.new_page()).goto(f"{site}/live")
        for name, sound in rendered(page).items():
            with wave.open(str(folder / f"{name}.wav"), "wb") as file:
                file.setparams((2, 2, RATE, 0, "NONE", ""))
                file.writeframes(sound)
            print("{:20} peak {:6.1f} dB, loudest {:6.1f} dB".format(name, *level_of(sound)))


if __name__ == "__main__":
    main()
