"""Energy turns: each tick an actor gains its speed, and it acts once it has enough."""

from collections.abc import Iterable

from msgspec import Struct

READY = 100
NORMAL_SPEED = 10
TICKS_PER_TURN = READY // NORMAL_SPEED


class Energy(Struct, array_like=True):
    speed: int
    stored: int = 0

    @property
    def ready(self) -> bool:
        return self.stored >= READY

    def delay(self, ticks: int) -> None:
        """Become ready in exactly this many ticks, whatever was stored."""
        self.stored = READY - self.speed * ticks


def advance(actors: Iterable[Energy]) -> int:
    """Skip to the next tick at which somebody is ready, and return how many ticks that took."""
    actors = list(actors)
    ticks = max(0, min(-((energy.stored - READY) // energy.speed) for energy in actors))
    for energy in actors:
        energy.stored += energy.speed * ticks
    return ticks
