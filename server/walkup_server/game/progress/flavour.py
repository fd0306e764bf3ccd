"""When there is flavour to tell: chatter on the radio, and a word about each place."""

from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Told, subject_at, subject_of
from walkup_server.game.model.flavour_lines import deal_line
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.player_vision import is_hunted
from walkup_shared.geometry.grid import point

_CHATTER_TURNS = 110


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
        if site.sort == "lesson":
            scene.run.lesson = site.name
        else:
            scene.floor.sites.remove(site)
        if site.sort == "room":
            facts += deal_line(scene, subject_of(player), f"room.{site.name}")
        elif not site.told:
            site.told, is_lesson = True, site.sort == "lesson"
            words: dict[str, int | str] = {"what": f"{site.sort}.{site.name}"}
            facts.append(
                Told(subject_of(player), "about", words, "good" if is_lesson else "flavour")
            )
    return facts
