"""Key layouts, and giving an action another key."""

import pytest

from walkup_client.ui.input.keys import DEFAULT_BINDINGS, Keymap


@pytest.mark.parametrize("preset", ["vi", "wasd", "numpad"])
def test_every_layout_gives_each_intent_keys_of_its_own_and_needs_no_dead_key(preset):
    bindings = Keymap(preset).bindings
    keys = [key for one in bindings.values() for key in one]
    assert all(bindings[intent] for intent in DEFAULT_BINDINGS)
    assert len(keys) == len(set(keys))
    assert not set(keys) & set("^`~´¨'\"")


@pytest.mark.parametrize("intent", sorted(set(DEFAULT_BINDINGS) - {"fire"}))
def test_any_key_can_be_rebound_and_whatever_had_it_keeps_one(intent):
    keys = Keymap("vi", Keymap().rebound(intent, "f"))
    assert keys.intent("f") == intent
    assert keys.intent(keys.bindings["fire"][0]) == "fire"


def test_confirming_cannot_be_lost():
    assert Keymap("vi", {"fire": ("enter",)}).intent("enter") == "confirm"
