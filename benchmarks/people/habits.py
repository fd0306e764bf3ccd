"""How a person plays. It is the same by every way in, and against every release."""

import random
from typing import NamedTuple

from walkup_protocol.actions import Action, Explore, Fire, Move, Reload, Stairs
from walkup_protocol.mirror import Mirror

_STEPS = dict(zip("kulnjbhy", ("n", "ne", "e", "se", "s", "sw", "w", "nw"), strict=True))


class Press(NamedTuple):
    """A key, and the action that a client would send for it."""

    key: str
    action: Action


def pause(dice: random.Random) -> float:
    return dice.uniform(0.5, 0.9)


def next_press(view: Mirror, in_vain: int, dice: random.Random) -> Press:
    """Shoots whoever is in view, or else explores. `in_vain` counts the keys that did nothing."""
    if in_vain > 1:
        key = dice.choice(list(_STEPS))
        # A screen may be waiting for an answer.
        return Press("enter" if in_vain % 3 == 0 else key, Move(_STEPS[key]))  # type: ignore[arg-type]
    if enemies := view.having_role("enemy"):
        return Press("r", Reload()) if in_vain else Press("f", Fire(enemies[0].id))
    return Press("<", Stairs("up")) if in_vain else Press("o", Explore())
