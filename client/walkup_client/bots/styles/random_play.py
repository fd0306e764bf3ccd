"""The bot that presses everything, sensible or not, to shake faults out of the rules."""

import random

from walkup_protocol import actions
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import DIRECTIONS


class RandomPlay:
    def __init__(self, view: Mirror, seed: str) -> None:
        self._random = random.Random(seed).random

    def _below(self, limit: int) -> int:
        """A random whole number under the limit.

        Python promises only `random()` to stay the same from one version to the next.
        """
        return int(self._random() * limit)

    def decide(self, view: Mirror) -> actions.Action:
        below = self._below
        toward, index = DIRECTIONS[below(8)], below(view.kit.capacity + 1)
        things = [one.id for one in view.underfoot() + view.having_role("enemy")] or [below(9)]
        thing, slots = things[below(len(things))], view.catalogue.slots
        near = max(0, view.at[0] + below(9) - 4), max(0, view.at[1] + below(9) - 4)
        perks = [*view.vitals.offer, *view.vitals.perks, "none"]
        options: list[actions.Action] = [
            *[actions.Move(toward)] * 8,
            *[actions.Fire(thing)] * 3,
            *[actions.Explore()] * 2,
            *[actions.Stairs("up")] * 2,
            actions.Stairs("down"),
            actions.Wait(),
            actions.Aim(),
            actions.Reload(),
            actions.Swap(),
            actions.Crouch(),
            actions.PickUp(thing),
            actions.UseHere(thing),
            actions.Use(index),
            actions.Drop(index),
            actions.Remove(slots[below(len(slots))]),
            actions.Interact(toward),
            actions.Run(toward),
            actions.Travel((below(view.place.width + 2), below(view.place.height + 2))),
            actions.Stop(),
            actions.Sprint(),
            actions.Press(),
            actions.Choose(perks[below(len(perks))]),
            actions.Ability(perks[below(len(perks))], near),
            actions.Drag(),
            actions.Vault(toward),
            actions.Push(toward),
            actions.Flip(toward),
            actions.Shoot(near),
            actions.Throw(index, near),
        ]
        return options[below(len(options))]
