"""Reasons to think twice before a shot."""

from typing import NamedTuple

from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Cell

_LONG_ODDS = 15
"""The percent chance of any round hitting, at or below which a shot is in doubt."""


class LongOdds(NamedTuple):
    target: int


class BadFooting(NamedTuple):
    layer: str
    at: Cell


def doubts_about(view: Mirror, target: Entity) -> list[BadFooting | LongOdds]:
    """The gravest first. There are none about a shot that would be refused anyway."""
    gun, held = view.gun, view.kit.worn.get(view.kit.in_hand)
    if not (gun and held and held.count and target.odds):
        return []
    rounds = min(gun.burst, held.count)
    to_hit = 100 - (100 - target.odds.chance) ** rounds // 100 ** (rounds - 1)
    return [*bad_footing(view), *([LongOdds(target.id)] if to_hit <= _LONG_ODDS else [])]


def bad_footing(view: Mirror) -> list[BadFooting]:
    layers = view.catalogue.layers
    return [BadFooting(one, view.here) for one in view.layers_at(view.here) if layers[one].hazard]


class Doubts:
    """Those that the player has overruled. Each stays so for as long as its cause lasts."""

    def __init__(self, view: Mirror) -> None:
        self._view = view
        self._overruled: set[BadFooting | LongOdds] = set()

    def open_about(self, target: Entity) -> list[BadFooting | LongOdds]:
        return [one for one in doubts_about(self._view, target) if one not in self._overruled]

    def overrule(self, *doubts: BadFooting | LongOdds) -> None:
        self._overruled.update(doubts)

    def forget_lapsed(self) -> None:
        if self._overruled:
            view = self._view
            # An empty gun raises no doubt, but reloading it changes nothing that was answered.
            long_shots = [
                LongOdds(one.id) for one in view.having_role("enemy") if _is_long_shot(one)
            ]
            self._overruled &= {*bad_footing(view), *long_shots}


def _is_long_shot(enemy: Entity) -> bool:
    return not enemy.odds or enemy.odds.chance <= _LONG_ODDS
