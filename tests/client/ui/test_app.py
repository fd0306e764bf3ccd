"""What holds on every screen."""

import random
import re

import pytest

from tests.support.drawn import drawn_pack, enemy
from tests.support.screens import playing, sit
from walkup_client.ui.input.keys import DEFAULT_BINDINGS
from walkup_protocol.messages import VERSION, Browse, Hello, Lobby, Resume, Start


@pytest.mark.parametrize("opened", [[], ["x"], ["i"], ["m"], ["M"], ["tab"], ["esc"]])
async def test_help_and_quit_return_to_where_you_were(desk, opened):
    ui = await desk()
    await ui.press(*opened)
    before = ui.text
    for key, heading in [("?", "Low furniture: cover"), ("Q", "Quit?")]:
        await ui.press(key)
        assert heading in ui.text
        await ui.press("esc")
        assert (ui.text, ui.app.finished) == (before, False)


async def test_only_enter_confirms(desk):
    ui = await desk()
    await ui.press("Q", "y", "n", " ")
    assert not ui.app.finished
    await ui.press("enter")
    assert ui.app.finished


@pytest.mark.parametrize("seed", range(4))
async def test_any_keys_at_any_size_draw_a_screen_with_no_word_missing(desk, seed):
    chance = random.Random(seed)
    keys = [keys[0] for keys in DEFAULT_BINDINGS.values()] + ["enter", "esc", "o", "f"] * 4
    ui, seen = await desk(start=Start(seed=str(seed))), set()
    for _ in range(700):
        ui.app.finished = False
        ui.size = chance.choice([(80, 24), (80, 24), (133, 47), (91, 25), (7, 3)])
        await ui.press(chance.choice(keys))
        seen.add(ui.screen)
        assert not re.search(r"[a-z]{2}\.[a-z_]{3}|\{\w", ui.text), ui.text
    assert len(seen) >= 6


async def test_a_page_is_told_to_come_back_to_an_ended_run_until_its_recap_is_left(desk):
    ui, places = await desk(drawn_pack("@g", g=enemy("bruiser"))), []
    ui.app.on_move = lambda kind, run: places.append(kind)
    for keys in (["."] * 12, ["enter"], ["esc"]):
        await ui.press(*keys)
        ui.app.tick(ui.now)
        places.append(ui.screen)
    assert places == ["resume", "Play", "Ending", "", "Title"]


async def test_returning_to_a_run_that_the_tower_lacks_speaks_of_a_backup(hosted):
    ui = await sit(hosted, "ada")
    ui.remote.send(Resume("0123456789ab"))
    await ui.settle()
    assert "backup" in ui.text


async def test_reconnecting_to_a_tower_that_has_lost_the_run_speaks_of_a_backup(hosted):
    ui = await playing(hosted)
    ui.app.lose_link()
    hosted.folder = hosted.folder.with_name("restored")
    await hosted.open()
    ui.remote.adopt(await hosted.link())
    await ui.remote.introduce(Hello(VERSION, "ada"))
    await ui.remote.ask(Browse(), Lobby)
    ui.app.regain_link()
    assert "backup" in ui.text
