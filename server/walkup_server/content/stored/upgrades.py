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
_REACTION = (
    "to within only shoots benefit damage push interrupts disarms takes_down surrenders forgets "
    "retreats rounds ammo drains time listens heat noise device ally price"
)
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

_BUILDS: list[_Step] = [
    *(steps.Added(f"{table}.*.family", "") for table in ("perk", "item", "kit")),
    steps.Added("perk.*.capstone", False),
    steps.Added("remains.*.gun", ""),
    steps.Added("container.*.one_of", False),
    steps.Added("rules.to_capstone", 3),
    steps.Added("deck", {}),
    steps.Added("mode.*.floors.*.dealt", []),
    steps.Added("mode.*.perk_every", 0),
    steps.Added("mode.*.cabinet", ""),
    steps.Added("mode.*.cabinet_decks", []),
]

_NO_MIDNIGHT = {"minutes": 0, "turns": 20, "party": 0, "taking": 2, "hurry": 0, "rule": ""}
_HEAT_BY_TIME = {"by_time": True, "gain": 100, "cooling": 100, "summons": 0, "rules": []}
_FAVOUR = (
    *(
        f"*.{name}"
        for name in ["then", "event", "shows", "pages", "unlocks", "freezes", "minutes", "saves"]
    ),
    *(name for name in _TRIGGER if name.startswith("*.then.")),
)


def _table(name: str, fields: str) -> steps.Added:
    return steps.Added(name, {}, tuple(f"*.{field}" for field in fields.split()))


_SHAPE: list[_Step] = [
    _table("tower_rule", "enemy_effect player_effect event adds retiles traps minutes"),
    _table("prize", "finds hostages"),
    _table("lieutenant", "rule room"),
    _table("finale", "zone defeat rule turns parting"),
    steps.Added("favour", {}, _FAVOUR),
    steps.Added("hostage.*.favour", ""),
    steps.Added("difficulty.*.minutes", 100),
    steps.Added("district.*.hazards", []),
    *(steps.Added(f"zone.*.{name}", "") for name in ("event", "light")),
    *(
        steps.Added(f"event.*.{name}", False)
        for name in ("fire", "behind", "both_stairs", "finds_bodies")
    ),
    steps.Added("event.*.tracks", 0),
    steps.Added("mode.*.floors.*.size", 100),
    steps.Added("mode.*.floors.*.signed", False),
    steps.Added("mode.*.floors.*.rule", ""),
    steps.Added("mode.*.floors.*.lieutenant", 0),
    steps.Added("mode.*.floors.*.finales", []),
    steps.Added("mode.*.midnight", _NO_MIDNIGHT, tuple(_NO_MIDNIGHT)),
    steps.Added("mode.*.heat", _HEAT_BY_TIME, tuple(_HEAT_BY_TIME)),
    *(steps.Added(f"mode.*.{name}", False) for name in ("marks", "earned_perks")),
    steps.Added("mode.*.cache", ""),
    *(steps.Added(f"mode.*.{name}", []) for name in ("prizes", "lieutenants", "overtime")),
    *(steps.Added(f"mode.*.{name}", 0) for name in ("favours", "hostage_health")),
]

UPGRADES: list[_Step] = [_spell_out_defaults, *_FIGHTS, *_BUILDS, *_SHAPE]
"""Each turns one version into the next, from version 1."""
