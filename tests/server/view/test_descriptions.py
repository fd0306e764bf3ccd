"""Descriptions are made from the data, in each language."""

import re
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from walkup_server.content.loader import built_in
from walkup_server.content.schema.creatures import Perk
from walkup_server.content.schema.triggers import Activity, Condition, Event, Reaction, Subjects
from walkup_server.view.catalogue import describe

PACK = built_in()
_VALUES = {"device": "splash", "ally": "turncoat", "benefit": {"heal": 2, "gives": "grenade"}}


def described(language="en", **fields):
    pack = replace(PACK, perk={"new": msgspec.convert(fields, Perk)})
    return describe(pack, language).words["perk.new.about"]


def test_a_trigger_and_a_modifier_read_as_sentences():
    trigger = {
        "on": "kill",
        "other": ["flanked"],
        "when": ["not_sprinting"],
        "then": [
            {"benefit": {"stamina": 3}, "time": 50},
            {"to": "around", "within": 2, "damage": 4},
        ],
        "limit": 2,
        "per": "floor",
    }
    modifier = {"on": "shot", "other": ["burning"], "aim": -5, "damage": 2}
    assert described(triggers=[trigger], modifiers=[modifier]) == (
        "Your shots, if they are on fire: -5 to hit, +2 damage. "
        "On a kill, if they are flanked and you are not sprinting: you gain 3 stamina and get half "
        "a turn back; enemies within 2 of them take 4 damage (2 times a floor)."
    )


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_part_of_the_data_has_words_and_changes_them(language):
    def trigger(then=None, **fields):
        return {"triggers": [{"on": "hit", "then": [then or {"damage": 1}], **fields}]}

    deeds = [name for name in Reaction.__struct_fields__ if name not in ("to", "within", "only")]
    values = {name: _VALUES.get(name, getattr(Reaction(), name) is False or 7) for name in deeds}
    conditions = [before + one for one in get_args(Condition) for before in ("", "not_")]
    cases = [
        *(trigger(on=event) for event in get_args(Event) if event != "hit"),
        *(trigger(when=[one]) for one in conditions),
        *(trigger({"to": to, name: values[name]}) for to in get_args(Subjects) for name in deeds),
        *(
            trigger({"to": "nearest", "damage": 1, **more})
            for more in ({"within": 2}, {"only": ["far"]})
        ),
        *(trigger(**more) for more in ({"chance": 5}, {"limit": 1}, {"limit": 1, "per": "run"})),
        *({"modifiers": [{"on": activity, "time": 50}]} for activity in get_args(Activity)),
    ]
    texts = [described(language, **one) for one in cases]
    assert [text for text in texts if re.search(r"rule\.|[{}?]", text)] == []
    assert len(set(texts)) == len(texts)
