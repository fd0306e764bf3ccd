"""The steps that bring a stored pack up to today's records. Only ever add to their end."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from walkup_server.content.stored import steps

_Step: TypeAlias = Callable[[steps.Table], None]

FIRST_FIELDS = Path(__file__).with_name("version-1.json")


def _spell_out_defaults(pack: steps.Table) -> None:
    """Version 1 left out every field that held its default. Later versions leave out nothing."""
    for path, value in json.loads(FIRST_FIELDS.read_bytes())["defaults"].items():
        steps.Added(path, value)(pack)


_BENEFIT = "heal effect turns reveals gives stamina cures key identifies"
_REACTION = "to within benefit damage push interrupts rounds time device"
_TRIGGER = (
    *(f"*.{name}" for name in ("on", "when", "other", "then", "chance", "limit", "per")),
    *(f"*.then.*.{name}" for name in _REACTION.split()),
    *(f"*.then.*.benefit.{name}" for name in _BENEFIT.split()),
)
_MODIFIER = ("*.on", "*.when", "*.other", "*.aim", "*.damage", "*.time")
_SOURCES = ("player", "enemy", "item", "perk", "effect")
_NO_FIGHT_RULES = {
    "zeroing": 0,
    "zeroing_shots": 3,
    "zeroing_reach": 2,
    "step_dodge": 0,
    "dash_dodge": 0,
    "trail_turns": 3,
    "flanking": 0,
    "ceiling": 1,
    "radio_turns": 1,
    "revive_turns": 3,
    "lane_turns": 3,
    "volley_turns": 2,
    "marking_rest": 3,
}
_SQUADS = {
    "voice": 12,
    "size": 4,
    "gather_turns": 5,
    "camping_turns": 3,
    "losing": 40,
    "shaken": {"effect": "", "turns": 0},
}

_FIGHTS: list[_Step] = [
    *(steps.Added(f"{table}.*.triggers", [], _TRIGGER) for table in _SOURCES),
    *(steps.Added(f"{table}.*.modifiers", [], _MODIFIER) for table in _SOURCES),
    steps.Added("rules.fight", _NO_FIGHT_RULES, tuple(_NO_FIGHT_RULES)),
    steps.Added("rules.squads", _SQUADS, (*_SQUADS, "shaken.effect", "shaken.turns")),
    *(steps.Added(f"{table}.*.rank", 0) for table in ("player", "enemy")),
    steps.Added("zone.*.in_teams", 45),
    steps.Added("zone.*.beside_teams", {}),
]

UPGRADES: list[_Step] = [_spell_out_defaults, *_FIGHTS]
"""Each turns one version into the next, from version 1."""
