"""Refuges and perks: when a perk is owed, which three are offered, and what they add up to."""

from collections.abc import Sequence

from walkup_server.content.schema.benefits import Benefit
from walkup_server.content.schema.items import Kit
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Mode
from walkup_server.engine.dice import Dice
from walkup_server.engine.energy import READY
from walkup_server.game.creatures.benefits import apply_benefit
from walkup_server.game.creatures.effects import refresh_speed
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fact, Told, subject_at, subject_of
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat

_OFFERED = 3


def take_refuge(scene: Scene, refuge: Entity) -> Done:
    """Use a refuge. It heals everyone on the floor, and in some modes owes each a perk."""
    scene.floor.entities.remove(refuge)
    facts: list[Fact] = []
    ills = tuple(name for name, effect in scene.pack.effect.items() if effect.harm)
    for player in scene.players():
        care = Benefit(heal=player.body.max_health, stamina=player.body.fatigue, cures=ills)
        facts += [Did(subject_of(player), Deed.RESTED), *apply_benefit(scene, player, care)]
    for seat in [] if scene.pack.mode[scene.run.mode].perk_every else scene.run.members:
        seat.perks_owed += 1
    return Done(READY, facts)


def owed_by(mode: Mode, floor: int) -> int:
    """The perks that a player could have chosen by the time that they reach a floor."""
    if mode.perk_every:
        return 1 + (floor - 1) // mode.perk_every
    return sum(stage.refuge for stage in mode.floors[: floor - 1])


def due(pack: Pack, run: Run, floor: int) -> int:
    """The perks that a member of this run should have had. A rescuer has to earn none."""
    mode = pack.mode[run.mode]
    is_earned = mode.earned_perks and mode.perk_every and not run.goal
    return 1 + len(run.earned) if is_earned else owed_by(mode, floor)


def reward_rescue(scene: Scene) -> list[Fact]:
    """The first hostage freed on a stretch of floors earns the whole party a perk."""
    run, mode = scene.run, scene.mode
    if not (mode.earned_perks and mode.perk_every) or run.goal:
        return []
    if (stretch := (scene.floor.number - 1) // mode.perk_every) in run.earned:
        return []
    run.earned.append(stretch)
    for seat in run.members:
        seat.perks_owed += 1
    return [Told(subject_at(0), "perk_earned", {}, "good")]


def reach_floor(scene: Scene, player: Entity) -> None:
    mode, seat = scene.pack.mode[scene.run.mode], scene.seat(player)
    if seat and mode.perk_every:
        lacking = due(scene.pack, scene.run, scene.floor.number) - len(player.body.perks)
        seat.perks_owed = max(seat.perks_owed, lacking)


def offer(scene: Scene, seat: Seat) -> tuple[str, ...]:
    """One of the family that the player has most of, and two of different families besides.

    The first is a capstone, if one is open. Before any choice, the kit's family stands in.
    """
    if not seat.perks_owed:
        return ()
    pack, owned = scene.pack, scene.character(seat).body.perks
    dice = Dice.named(scene.run.seed, "perks", seat.number, len(owned))
    open_ = dice.shuffled([name for name in pack.perk if _is_open(pack, owned, name)])
    if not pack.families:
        return tuple(open_[:_OFFERED])
    kit = pack.kit.get("" if seat.number else scene.run.heritage.kit) or next(
        iter(pack.kit.values()), Kit()
    )
    begun = main_family(pack, owned) or kit.family
    open_.sort(key=lambda name: (pack.perk[name].family != begun, not pack.perk[name].capstone))
    by_family = {pack.perk[name].family: name for name in reversed(open_)}
    firsts = [name for name in open_ if name in by_family.values()]
    return tuple(dict.fromkeys(firsts + open_))[:_OFFERED]


def main_family(pack: Pack, perks: Sequence[str]) -> str:
    """The family that most of some perks belong to. Of equals, that of the latest."""
    families = [pack.perk[name].family for name in reversed(perks) if pack.perk[name].family]
    return max(families, key=families.count, default="")


def build_name(pack: Pack, perks: Sequence[str]) -> str:
    """The word for a build: that of its capstone, or else of its main family."""
    capstones = [f"perk.{name}" for name in perks if pack.perk[name].capstone]
    family = main_family(pack, perks)
    return capstones[0] if capstones else f"family.{family}" if family else ""


def _is_open(pack: Pack, owned: Sequence[str], name: str) -> bool:
    perk, held = pack.perk[name], [pack.perk[one] for one in owned]
    if name in owned or not perk.capstone:
        return name not in owned
    begun = sum(one.family == perk.family for one in held)
    return begun >= pack.rules.to_capstone and not any(one.capstone for one in held)


def choose(scene: Scene, seat: Seat, perk: str) -> Outcome:
    if perk not in offer(scene, seat):
        return Refusal.NO_PERK
    player = scene.character(seat)
    seat.perks_owed -= 1
    player.body.perks.append(perk)
    refresh_speed(scene, player)
    scene.run.remember(seat.floor, "learnt", f"perk.{perk}")
    return Done(0, [Did(subject_of(player), Deed.CHOSE, f"perk.{perk}")])
