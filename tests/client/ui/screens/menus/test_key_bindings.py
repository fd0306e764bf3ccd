"""The Keys screen."""

import re

from tests.support.screens import room
from walkup_client.ui.state.preferences import Preferences


async def test_a_rebound_key_works_at_once_and_help_shows_it(desk):
    game = await desk(room())
    await game.press("esc")
    await game.choose("Settings")
    await game.press("right")
    await game.choose("Keys")
    await game.press("enter", "ü", "esc", "esc", "d", "?")
    assert game.view.at == (2, 1)
    assert re.search("ü +fire at", game.text)
    assert "q w e" in game.text


async def test_a_layout_that_needs_a_chosen_key_says_where_its_action_went(desk):
    game = await desk(room())
    game.app.context.prefer(Preferences(keys={"fire": (" ",)}))
    await game.press("esc")
    await game.choose("Settings")
    await game.press("right")
    assert "displace" in game.text
    assert game.app.context.keys.intent("f") == "use"


async def test_a_key_that_cannot_be_given_is_refused_in_words(desk):
    game = await desk(room())
    await game.press("esc")
    await game.choose("Settings")
    await game.choose("Keys")
    await game.press("enter", "enter")
    assert "Enter cannot be given" in game.text
