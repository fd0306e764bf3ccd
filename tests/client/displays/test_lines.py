"""Text mode, for screen readers."""

import re

from msgspec.structs import replace

from tests.support.drawn import enemy
from tests.support.screens import room, walk
from walkup_client.displays.lines import lines_of
from walkup_client.ui.state.preferences import Preferences
from walkup_client.words import load_words


async def test_text_mode_says_only_what_is_new_and_lists_what_is_in_view(desk):
    game = await desk(room("@..+.\n.....\n..!.g", g=enemy("lookout", "e")))
    game.app.context.prefer(replace(game.app.context.preferences, text_mode=True))
    first = game.speak()
    assert "You see a lookout." in first
    assert all(line.isascii() and "@" not in line for line in first)
    assert game.speak() == []

    await game.press("V", "I", "O")
    assert game.speak()[:3] == [
        "Lookout: 2 south 4 east, unaware, not facing you, health 7/7, 85% to hit.",
        "Doughnut: 2 south 2 east.",
        "Door: 3 east.",
    ]
    await game.press("esc")
    assert "> Back to the game" in game.speak()
    await game.press("down")
    assert game.speak() == ["> Settings"]


async def speaking(desk):
    game = await desk(room())
    game.app.context.prefer(Preferences(text_mode=True))
    game.speak()
    return game


async def test_it_says_when_you_crouch_sprint_or_walk_again(desk):
    game, said = await speaking(desk), []
    for key in "ccss":
        await game.press(key)
        said.append(game.speak())
    assert said == [["Crouched"], ["Walking"], ["Sprinting"], ["Walking"]]


async def test_a_page_is_read_whole_with_each_paragraph_on_one_line(desk):
    game = await speaking(desk)
    await game.press("?")
    said, words = game.speak(), load_words()
    assert len(words["help.cones.text"]) > 200
    assert {
        words["help.cones.text"],
        words["help.saving.text"],
        "f: fire at the marked target",
    } <= set(said)


async def test_a_field_is_read_with_its_value_and_then_only_what_changed(desk):
    game = await speaking(desk)
    await game.press("esc", "down", "enter", "down", "down")
    assert "> Animation: Normal" in game.speak()
    await game.press("left")
    assert game.speak() == ["> Animation: Off"]


async def test_a_message_is_read_once_even_from_behind_a_page(desk):
    game = await speaking(desk)
    await game.press("?")
    game.speak()
    game.app.run.tell("link.back")
    assert game.speak() == ["Reconnected."]
    await game.press("esc")
    assert "Reconnected." not in game.speak()


async def test_every_screen_has_something_to_say_and_no_drawing(hosted):
    for seen in await walk(hosted, "es", (80, 24)):
        lines = lines_of(seen.stack.layers[-1])
        assert len(lines) > 1, seen.name
        assert not re.search("[─│┌►◄█…]", "".join(lines)), lines


async def test_it_does_not_repeat_your_state_after_a_menu_and_names_who_is_aimed_at(desk):
    game = await desk(room("@..g", g=enemy("lookout", "e")))
    game.app.context.prefer(Preferences(text_mode=True))
    assert "Health 30/30" in game.speak()
    for key in ("i", "esc", "tab"):
        await game.press(key)
        said = game.speak()
        assert "Health 30/30" not in said
    assert "85% for 4, base 85" in said
    await game.press("x")
    assert any(line.startswith("Lookout. Carpet.") for line in game.speak())
