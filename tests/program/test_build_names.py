"""An ended run's build is named wherever the run is."""

import asyncio
import lzma
from pathlib import Path

import pytest

from tests.support.build_screens import generous
from tests.support.drawn import enemy
from tests.support.screens import playing
from tests.support.terminal import walkup
from tests.support.towers import get
from walkup.fronts.pages import page_routes
from walkup_client.ui.screens.menus.profile import PastRuns
from walkup_client.ui.screens.menus.run_labels import build_of
from walkup_client.ui.screens.menus.scores import ScoresPage
from walkup_client.words import load_words
from walkup_protocol.listings import RunInfo
from walkup_server.host.lobby.run_words import RunWords
from walkup_server.host.web.server import listening
from walkup_server.store.database import FILE_NAME, open_folder
from walkup_server.store.listings import Listings
from walkup_shared.language.templates import Words

RELEASED = Path(__file__).parents[1] / "fixtures" / "8957c1a" / "walkup.db.xz"


@pytest.fixture
async def ended(hosted):
    """The interface of one who chose a perk and died, and the name of their build."""
    await hosted.open(generous("&@g", g=enemy("bruiser")))
    ui = await playing(hosted)
    await ui.press("z", "enter")
    while not ui.view.summary:
        await ui.press(".")
    return ui, ui.app.context.say(f"{ui.view.summary.build}.name")


async def test_the_recap_the_scores_and_past_runs_name_it(ended):
    ui, name = ended
    await ui.press("enter")
    assert f"Build: {name}" in ui.text
    for page in (ScoresPage, PastRuns):
        ui.app.go(page(ui.app.context))
        await ui.settle()
        assert name in ui.text


async def test_the_report_and_the_web_pages_name_it(ended, hosted):
    ui, name = ended
    async with listening(hosted.tower, "127.0.0.1", 0, routes=page_routes(hosted.tower)) as port:
        hosted.port = port
        page = await get(hosted, f"/runs/{ui.view.run}")
        assert f"Build: {name}" in page
        assert f"{name}. Perks: " in page
        assert f">{name}</td>" in await get(hosted, "/scores")


async def test_a_list_brings_the_word_for_a_build_of_another_game(hosted):
    run = RunInfo("id", "ada", "express", "easy", 1, 1, build="family.ghost")
    words = RunWords(hosted.tower.offered_packs).of([run], "es")
    elsewhere = load_words() | {"game.id": "other", "family.ghost.name": "Spook"}
    assert build_of(Words(elsewhere | words), run) == "Fantasma"
    assert build_of(Words(elsewhere), run) == ""
    assert not [key for key in words if ".perk." in key or "cowboy" in key]


def test_the_runs_of_a_released_save_are_listed_with_no_build(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(lzma.decompress(RELEASED.read_bytes()))
    with open_folder(tmp_path) as db:
        assert {run.build for run in Listings(db).endings()} == {""}


async def test_walkup_scores_names_it(ended, hosted):
    _, name = ended
    printed = await asyncio.to_thread(walkup, "scores", f"127.0.0.1:{hosted.port}")
    assert name in printed.stdout, printed.stderr
