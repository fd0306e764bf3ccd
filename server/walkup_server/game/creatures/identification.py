"""Unlabelled items: what each looks like in this run, until the party learns what it is."""

from functools import lru_cache

from walkup_server.content.schema.pack import Pack
from walkup_server.engine.dice import Dice
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Identified, subject_of
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import Scene


def appearance(pack: Pack, run: Run, kind: str) -> str:
    if kind not in pack.unlabelled or kind in run.identified:
        return kind
    group, place, guises = pack.unlabelled[kind]
    return _dealt(run.seed, group, guises)[place]


@lru_cache(maxsize=4096)
def _dealt(seed: str, group: str, guises: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(Dice.named(seed, "guises", group).shuffled(guises))


def is_known(scene: Scene, kind: str) -> bool:
    return not scene.pack.item[kind].unlabelled or kind in scene.run.identified


def identify(scene: Scene, learner: Entity, kind: str) -> list[Fact]:
    if is_known(scene, kind) or learner.seat is None:
        return []
    guise = appearance(scene.pack, scene.run, kind)
    scene.run.identified.append(kind)
    return [Identified(subject_of(learner), guise, kind)]
