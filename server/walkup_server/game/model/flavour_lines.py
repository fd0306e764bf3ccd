"""Deals lines of flavour from the pack's numbered fragments, so that none comes twice in a run."""

from functools import lru_cache

from walkup_server.engine.dice import Dice
from walkup_server.game.model.facts import Fact, Subject, Told
from walkup_server.game.model.scene import Scene

_NAMES_OF_A_LINE = ("first", "last")
_NAMES_OF_A_FLOOR = ("firm", "trade")


def deal_line(
    scene: Scene, to: Subject, group: str, words: dict[str, int | str] | None = None
) -> list[Fact]:
    """The next line of a group, or nothing once that has run out.

    Every line comes with the names that it might use. So a run does not depend on any wording.
    """
    key, fragments = f"note.flavour.{group}", scene.pack.fragments
    if scene.run.dealt.get(key, 0) >= fragments[key]:
        return []
    words = dict(words or {})
    words |= {name: _deal(scene, name) for name in _NAMES_OF_A_LINE if fragments[name]}
    for name in _NAMES_OF_A_FLOOR:
        if fragments[name]:
            words[name] = _fragment(scene, name, scene.floor.number)
    return [Told(to, _deal(scene, key).removeprefix("note."), words, "flavour")]


def _deal(scene: Scene, group: str) -> str:
    dealt = scene.run.dealt
    dealt[group] = dealt.get(group, 0) + 1
    return _fragment(scene, group, dealt[group] - 1)


def _fragment(scene: Scene, group: str, index: int) -> str:
    """The key of an entry. Each time round has its own order, so names are paired anew."""
    count = scene.pack.fragments[group]
    return f"{group}.{_order(scene.run.seed, group, index // count, count)[index % count]}"


@lru_cache(maxsize=256)
def _order(seed: str, group: str, time_round: int, count: int) -> tuple[int, ...]:
    return tuple(Dice.named(seed, group, time_round).shuffled(range(1, count + 1)))
