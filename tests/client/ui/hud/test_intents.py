"""How a fight reads on the screen."""

import re

import pytest

from tests.support.drawn import drawn_pack, enemy
from walkup_client.displays.cells.canvas import width_of
from walkup_client.words import load_words
from walkup_server.content.loader import built_in
from walkup_server.game.model.fighting import SquadPlan
from walkup_shared.language.templates import Words

ROOM = ".....\n@...g\n....."
_ROOM_FOR_AN_INTENT = 17


async def alerted(desk, drawing=ROOM, kind="captor", **marks):
    ui = await desk(drawn_pack(drawing, g=enemy(kind), **marks))
    while not any(one.intent for one in ui.view.having_role("enemy")):
        await ui.press("~", ".")
    return ui


async def test_the_sidebar_gives_the_intent_the_pips_and_the_odds_on_each_step(desk):
    ui = await alerted(desk)
    assert "shoots 50%" in ui.text
    await ui.press("~", ".")
    assert "shoots 75% •" in ui.text
    rows = re.findall(r"│ ((?: -|\d\d) \d\d \d\d)  ", ui.text)
    assert rows == [" - 60 60", " - 75 60", " - 60 60"]


async def test_looking_at_a_neighbouring_tile_gives_each_gunmans_odds_there(desk):
    ui = await alerted(desk)
    await ui.press("~", "x", "h", "h", "h")
    assert "if you step here: captor 35%" in ui.text


async def test_a_squads_plan_and_its_leader_are_shown(desk):
    ui = await alerted(desk, ".....\n.....\n@d..g\n....h", "sergeant", h=enemy("flanker"))
    for _ in range(6):
        if "Squad: " not in ui.text:
            await ui.press("~", ".")
    assert re.search(r"Squad: \w", ui.text)
    assert "Sergeant ★" in ui.text


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_intent_fits_the_narrowest_sidebar(language):
    words = {key: text for key, text in load_words(language).items() if key.startswith("intends.")}
    filled = {key: re.sub(r"\{[^}]*\}", "99", text) for key, text in words.items()}
    assert len(filled) > 30
    assert [key for key, text in filled.items() if width_of(text) > _ROOM_FOR_AN_INTENT] == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_plan_fits_the_narrowest_sidebar(language):
    say = Words(load_words(language) | built_in().words[language])
    lines = [say("side.plan", what=f"squad.{plan}") for plan in SquadPlan]
    assert [line for line in lines if width_of(line) > 22] == []


async def test_the_odds_on_each_step_count_a_bite(desk):
    ui = await alerted(desk, "...\n.@g\n...", "dog")
    assert len(re.findall("99 99", ui.text)) == 3
