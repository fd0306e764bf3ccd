"""Names and passwords."""

import pytest

from tests.support.screens import sit
from walkup_client.link.errors import TowerError


async def test_a_password_is_set_in_the_lobby_and_never_shown(hosted):
    ui = await sit(hosted, "ada")
    await ui.choose("Set a password")
    await ui.press(*"open sesame")
    assert "sesame" not in ui.text
    await ui.press("enter", *"open sesamy", "enter")
    assert "did not match" in ui.text
    with pytest.raises(TowerError):
        await hosted.visit("ada", token="", password="open sesame")
    await ui.press("enter", "enter", *"open sesame", "enter", *"open sesame", "enter")
    assert "password is set" in ui.text
    await hosted.visit("ada", token="", password="open sesame")


async def test_changing_a_password_takes_the_old_one(hosted):
    ui = await sit(hosted, "ada")
    await ui.choose("Set a password")
    await ui.press(*[*"open sesame", "enter"] * 2)
    for old, said in (("a guess", "not the password"), ("open sesame", "password is set")):
        await ui.press("enter", "enter", *old, "enter", *[*"new sesame", "enter"] * 2)
        assert said in ui.text
    await hosted.visit("ada", token="", password="new sesame")


async def test_a_password_that_is_too_short_can_be_typed_on(hosted):
    ui = await sit(hosted, "ada")
    await ui.choose("Set a password")
    await ui.press(*"open", "enter")
    assert (ui.screen, "under 8 characters" in ui.text) == ("TextInput", True)
    await ui.press(*" sesame", "enter", *"open sesame", "enter")
    assert "password is set" in ui.text
