"""Named random streams that give the same numbers on every Python version."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Self, TypeVar

from msgspec import Struct

T = TypeVar("T")
_WORD = (1 << 64) - 1


class Dice(Struct, array_like=True, gc=False):
    """A SplitMix64 generator. Its whole state is one integer, so it saves with its owner."""

    state: int

    @classmethod
    def named(cls, seed: str, *names: str | int) -> Self:
        """A stream that depends on the seed and the names, and on no other stream."""
        key = "\0".join([seed, *map(str, names)]).encode("utf-8", "surrogatepass")
        return cls(int.from_bytes(blake2b(key, digest_size=8).digest(), "big"))

    def word(self) -> int:
        self.state = value = (self.state + 0x9E3779B97F4A7C15) & _WORD
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        value = (value ^ value >> 27) * 0x94D049BB133111EB & _WORD
        return value ^ value >> 31

    def fork(self) -> "Dice":
        return Dice(self.word())

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low + (self.word() * (high - low + 1) >> 64)

    def percent(self, chance: int) -> bool:
        return self.word() * 100 >> 64 < chance

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def weighted(self, weights: Mapping[T, int]) -> T:
        roll = self.between(1, sum(weights.values()))
        for option, weight in weights.items():
            roll -= weight
            if roll <= 0:
                return option
        raise ValueError("nothing has any weight")

    def shuffled(self, options: Sequence[T]) -> list[T]:
        result = list(options)
        for last in range(len(result) - 1, 0, -1):
            other = self.word() * (last + 1) >> 64
            result[last], result[other] = result[other], result[last]
        return result
