"""Flavour, dealt from the pack's numbered fragments so that no line comes twice in a run."""

from walkup_server.engine.dice import Dice
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Subject, Told, subject_at, subject_of
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.player_vision import is_hunted
from walkup_shared.geometry.grid import point

_CHATTER_TURNS = 110


def deal_line(
    scene: Scene, to: Subject, group: str, words: dict[str, int | str] | None = None
) -> list[Fact]:
    """Nothing, once the group has run out."""
    key = f"note.flavour.{group}"
    if scene.run.dealt.get(key, 0) >= scene.pack.fragments[key]:
        return []
    chosen = _deal(scene, key)
    template, words = scene.pack.words["en"][chosen], dict(words or {})
    for name in ("first", "last"):
        if f"{{{name}." in template:
            words[name] = _deal(scene, name)
    for name in ("firm", "trade"):
        if f"{{{name}." in template:
            words[name] = _fragment(scene, name, scene.floor.number)
    return [Told(to, chosen.removeprefix("note."), words, "flavour")]


def deal_chatter(scene: Scene) -> list[Fact]:
    due = scene.floor.ticks // TICKS_PER_TURN % _CHATTER_TURNS == _CHATTER_TURNS // 2
    calm = due and not any(is_hunted(scene, seat) for seat in scene.seats())
    return (
        deal_line(scene, subject_at(0), "chatter")
        if calm and scene.pack.zone[scene.floor.zone].squad
        else []
    )


def describe_place(scene: Scene, player: Entity) -> list[Fact]:
    """Whatever there is to say about the place that a player has come to."""
    facts: list[Fact] = []
    x, y = point(player.at)
    for site in [one for one in scene.floor.sites if one.holds(x, y)]:
        scene.floor.sites.remove(site)
        if site.sort == "room":
            facts += deal_line(scene, subject_of(player), f"room.{site.name}")
        else:
            is_lesson = site.sort == "lesson"
            scene.run.lesson = site.name if is_lesson else scene.run.lesson
            words: dict[str, int | str] = {"what": f"{site.sort}.{site.name}"}
            facts.append(
                Told(subject_of(player), "about", words, "good" if is_lesson else "flavour")
            )
    return facts


def _deal(scene: Scene, group: str) -> str:
    dealt = scene.run.dealt
    dealt[group] = dealt.get(group, 0) + 1
    return _fragment(scene, group, dealt[group] - 1)


def _fragment(scene: Scene, group: str, index: int) -> str:
    """A group is shuffled anew each time round, so the names that come again are paired anew."""
    count = max(1, scene.pack.fragments[group])
    order = Dice.named(scene.run.seed, group, index // count).shuffled(range(1, count + 1))
    return f"{group}.{order[index % count]}"
