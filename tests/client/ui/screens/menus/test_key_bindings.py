"""The Keys screen."""

import re

from tests.support.screens import room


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
