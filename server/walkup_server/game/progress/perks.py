"""Refuges, and the perks that they offer."""

from walkup_server.content.schema.benefits import Benefit
from walkup_server.engine.dice import Dice
from walkup_server.engine.energy import READY
from walkup_server.game.creatures.benefits import apply_benefit
from walkup_server.game.creatures.effects import refresh_speed
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fact, subject_of
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat

_OFFERED = 3


def take_refuge(scene: Scene, refuge: Entity) -> Done:
    """Use a refuge. It heals everyone on the floor, and each of the party is owed a perk."""
    scene.floor.entities.remove(refuge)
    facts: list[Fact] = []
    ills = tuple(name for name, effect in scene.pack.effect.items() if effect.harm)
    for player in scene.players():
        care = Benefit(heal=player.body.max_health, stamina=player.body.fatigue, cures=ills)
        facts += [Did(subject_of(player), Deed.RESTED), *apply_benefit(scene, player, care)]
    for seat in scene.run.members:
        seat.perks_owed += 1
    return Done(READY, facts)


def offer(scene: Scene, seat: Seat) -> tuple[str, ...]:
    if not seat.perks_owed:
        return ()
    owned = scene.character(seat).body.perks
    dice = Dice.named(scene.run.seed, "perks", seat.number, len(owned))
    return tuple(dice.shuffled([name for name in scene.pack.perk if name not in owned])[:_OFFERED])


def choose(scene: Scene, seat: Seat, perk: str) -> Outcome:
    if perk not in offer(scene, seat):
        return Refusal.NO_PERK
    player = scene.character(seat)
    seat.perks_owed -= 1
    player.body.perks.append(perk)
    refresh_speed(scene, player)
    scene.run.remember(seat.floor, "learnt", f"perk.{perk}")
    return Done(0, [Did(subject_of(player), Deed.CHOSE, f"perk.{perk}")])
