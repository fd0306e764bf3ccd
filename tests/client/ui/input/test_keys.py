"""Key layouts, and giving an action another key."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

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


PRESETS = st.sampled_from(["vi", "wasd", "numpad"])
INTENTS = st.sampled_from(["confirm", "back", "run_n"]) | st.sampled_from(list(DEFAULT_BINDINGS))
KEYS = st.sampled_from([*"fxeqwsabX *<", "enter", "esc", "tab", "shift+up", "f1"])
CHOSEN = st.dictionaries(INTENTS, st.lists(KEYS | st.just("alt+f"), max_size=3).map(tuple))


@given(PRESETS, CHOSEN)
def test_whatever_is_chosen_each_intent_has_keys_and_each_key_does_what_is_shown(preset, chosen):
    keys = Keymap(preset, chosen)
    for intent, own in keys.bindings.items():
        assert {keys.intent(key) for key in own} == {intent}
        usual = (*Keymap(preset).bindings[intent], *chosen.get(intent, ()))
        assert set(own) <= set(usual) or intent in keys.displaced


@given(PRESETS, CHOSEN, INTENTS, KEYS)
def test_a_rebinding_works_and_displaces_nothing(preset, chosen, intent, key):
    before = Keymap(preset, chosen)
    if before.intent(key) not in ("confirm", "back"):
        own = {one: before.bindings[one] for one in chosen}
        after = Keymap(preset, own | before.rebound(intent, key))
        assert (after.intent(key), after.displaced) == (intent, {})


def test_an_intent_that_loses_its_only_key_gets_the_takers():
    assert Keymap("vi", {"fire": ("x",)}).displaced == {"look": ("f",)}


@pytest.mark.parametrize(("preset", "taken"), [("vi", "CS"), ("wasd", "KL")])
def test_settings_that_use_the_keys_for_favours_and_the_climb_keep_them(preset, taken):
    keys = Keymap(preset, {"fire": ("x", *taken)})
    assert ({keys.intent(key) for key in taken}, keys.bindings["look"]) == ({"fire"}, ("f",))
    assert {"favours", "climb"} <= set(keys.displaced)


def test_settings_that_are_older_than_an_intent_keep_every_key():
    keys = Keymap("vi", {"fire": ("x", "R")})
    assert (keys.intent("R"), keys.bindings["look"]) == ("fire", ("f",))
    assert keys.intent(keys.bindings["rest"][0]) == "rest"
