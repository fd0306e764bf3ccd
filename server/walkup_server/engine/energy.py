"""Energy turns: each tick an actor gains its speed, and it acts once it has enough."""

from collections.abc import Iterable

from msgspec import Struct

READY = 100
NORMAL_SPEED = 10
TICKS_PER_TURN = READY // NORMAL_SPEED


class Energy(Struct, array_like=True, gc=False):
    speed: int
    stored: int = 0

    @property
    def ready(self) -> bool:
        return self.stored >= READY

    def ticks_to(self, energy: int = READY) -> int:
        """How long until this much is stored. One who is stunned is taken to be slow."""
        return max(0, -((self.stored - energy) // max(1, self.speed)))

    def delay(self, ticks: int) -> None:
        """Become ready in exactly this many ticks, whatever was stored."""
        self.stored = READY - max(1, self.speed) * ticks


def ticks_until_ready(actors: Iterable[Energy], most: int) -> int:
    """How long until the next of those who are not yet ready is, if that is within `most`."""
    for one in actors:
        if one.speed and one.stored < READY:
            wait = -((one.stored - READY) // one.speed)
            most = wait if wait < most else most
    return most
