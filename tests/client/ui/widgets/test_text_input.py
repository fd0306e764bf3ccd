"""Typing one line of text."""

import pytest

from tests.support.screens import room
from walkup_client.ui.state.preferences import Preferences
from walkup_client.ui.widgets.text_input import TextInput


@pytest.mark.parametrize(("last", "given"), [("enter", ["q q"]), ("esc", [])])
async def test_a_field_can_be_ended_when_confirm_and_back_are_characters(desk, last, given):
    game, got = await desk(room()), []
    context = game.app.context
    context.prefer(Preferences(keys={"confirm": (" ",), "back": ("q",), "fire": ("enter",)}))
    game.app.go(field := TextInput(context, "chat", got.append, 20))
    assert [hint.key for hint in field.describe().hints] == ["Enter", "Esc"]
    await game.press("q", " ", "q", last)
    assert (got, field in game.app.screens) == (given, False)
