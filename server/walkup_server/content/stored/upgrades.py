"""The steps that bring a stored pack up to today's records. Only ever add to their end."""

import json
from collections.abc import Callable
from pathlib import Path

from walkup_server.content.stored import steps

FIRST_FIELDS = Path(__file__).with_name("version-1.json")


def _spell_out_defaults(pack: steps.Table) -> None:
    """Version 1 left out every field that held its default. Later versions leave out nothing."""
    for path, value in json.loads(FIRST_FIELDS.read_bytes())["defaults"].items():
        steps.Added(path, value)(pack)


_BENEFIT = "heal effect turns reveals gives stamina cures key identifies"
_REACTION = "to within benefit damage push rounds time device"
_TRIGGER = (
    *(f"*.{name}" for name in ("on", "when", "other", "then", "chance", "limit", "per")),
    *(f"*.then.*.{name}" for name in _REACTION.split()),
    *(f"*.then.*.benefit.{name}" for name in _BENEFIT.split()),
)
_MODIFIER = ("*.on", "*.when", "*.other", "*.aim", "*.damage", "*.time")
_SOURCES = ("player", "enemy", "item", "perk", "effect")

UPGRADES: list[Callable[[steps.Table], None]] = [
    _spell_out_defaults,
    *(steps.Added(f"{table}.*.triggers", [], _TRIGGER) for table in _SOURCES),
    *(steps.Added(f"{table}.*.modifiers", [], _MODIFIER) for table in _SOURCES),
]
"""Each turns one version into the next, from version 1."""
