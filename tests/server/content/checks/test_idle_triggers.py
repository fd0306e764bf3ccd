import msgspec
import pytest
from msgspec.structs import replace

from walkup_server.content.checks.idle_triggers import warnings
from walkup_server.content.loader import built_in
from walkup_server.content.schema.creatures import Perk

HEAL = [{"benefit": {"heal": 1}}]


@pytest.mark.parametrize(
    ("table", "name", "key", "entry", "cause"),
    [
        ("perk", "dive", "triggers", {"on": "hit", "then": HEAL, "chance": 0}, "`chance` is 0"),
        ("perk", "dive", "triggers", {"on": "notice", "then": HEAL}, "never happens to a player"),
        ("enemy", "dog", "triggers", {"on": "takedown", "then": HEAL}, "never happens to an enemy"),
        (
            "perk",
            "dive",
            "triggers",
            {"on": "step", "then": [{"to": "other", "damage": 1}]},
            "nobody else",
        ),
        (
            "perk",
            "dive",
            "triggers",
            {"on": "turn", "other": ["wounded"], "then": HEAL},
            "nobody else",
        ),
        (
            "perk",
            "dive",
            "triggers",
            {"on": "hit", "when": ["far", "not_far"], "then": HEAL},
            "both",
        ),
        ("perk", "dive", "triggers", {"on": "hit", "then": [{"to": "foes"}]}, "does nothing"),
        ("perk", "dive", "triggers", {"on": "kill", "then": [{"ally": "body"}]}, "no `gun`"),
        ("perk", "dive", "triggers", {"on": "hit", "when": ["aimed"], "then": HEAL}, "uses up"),
        ("perk", "dive", "triggers", {"on": "turn", "when": ["flanked"], "then": HEAL}, "nobody"),
        ("perk", "dive", "triggers", {"on": "hit", "when": ["machine"], "then": HEAL}, "is no"),
        ("perk", "dive", "triggers", {"on": "hit", "then": [{"surrenders": True}]}, "gives up"),
        (
            "perk",
            "dive",
            "triggers",
            {"on": "kill", "then": [{"to": "other", "damage": 1}]},
            "the dead",
        ),
        (
            "perk",
            "dive",
            "triggers",
            {"on": "hit", "then": [{"damage": 1, "only": ["alert", "not_alert"]}]},
            "both",
        ),
        ("perk", "dive", "modifiers", {"on": "shot", "other": ["close", "far"], "aim": 5}, "both"),
        ("item", "stapler", "triggers", {"on": "hit", "then": HEAL}, "no `slot`"),
        ("perk", "dive", "modifiers", {"on": "reload", "aim": 5}, "`reload` has no `aim`"),
        ("perk", "dive", "modifiers", {"on": "shot"}, "changes nothing"),
    ],
)
def test_one_that_can_never_work_is_named_with_the_cause(table, name, key, entry, cause):
    pack, added = built_in(), getattr(msgspec.convert({key: [entry]}, Perk), key)
    entries = getattr(pack, table)
    changed = entries | {name: replace(entries[name], **{key: added})}
    (found,) = warnings(replace(pack, **{table: changed}))
    assert (found[0], cause in found[1]) == ((table, name, key), True)
