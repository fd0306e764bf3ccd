"""Makes one floor of a tower: its zone's plan, the stairs, and then everyone on it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from walkup_server.content.schema.floors import Authored, Caves, District, Fittings, Partitioned
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Mode, Prize, Stage
from walkup_server.engine.dice import Dice
from walkup_server.game.generation.contents import deal
from walkup_server.game.generation.contents.arsenal import (
    cabinet_contents,
    dealt_stage,
    stand_cabinet,
    stand_cache,
)
from walkup_server.game.generation.contents.budgets import populate, round_the_arrival
from walkup_server.game.generation.contents.fittings import fit_out, stand_by_a_wall
from walkup_server.game.generation.contents.locks import lock_a_room, stand_a_safe
from walkup_server.game.generation.contents.plan_marks import plan_marks
from walkup_server.game.generation.draft import Draft
from walkup_server.game.generation.layouts import authored, caves, rooms
from walkup_server.game.generation.layouts.checks import is_sound
from walkup_server.game.generation.layouts.vaults import deal_vaults
from walkup_server.game.model.floor import ActiveObjective, Floor, PendingEvent
from walkup_shared.errors import UserError
from walkup_shared.geometry.grid import has, mask_of
from walkup_shared.steps import Work, run_to_end

_ATTEMPTS, _SMALL_ATTEMPTS, _GROWTH = 400, 20, 7


class FloorInputs(NamedTuple):
    """What a floor depends on besides its seed and number."""

    players: int = 1
    other_route: bool = False
    locked: tuple[str, ...] = ()


_ALONE = FloorInputs()


def build_floor(
    pack: Pack,
    seed: str,
    mode_name: str,
    difficulty: str,
    number: int,
    inputs: FloorInputs = _ALONE,
) -> Floor:
    return run_to_end(build_floor_in_steps(pack, seed, mode_name, difficulty, number, inputs))


def build_floor_in_steps(
    pack: Pack, seed: str, mode_name: str, difficulty: str, number: int, inputs: FloorInputs
) -> Work[Floor]:
    """Make one floor. A party meets more enemies and finds more supplies, in the same layout."""
    mode, dice = pack.mode[mode_name], Dice.named(seed, "floor", mode_name, number)
    stage = dealt_stage(pack, seed, mode, number, inputs.locked)
    sign = deal.sign(pack, seed, mode, number, other_route=inputs.other_route)
    zone, fork = pack.zone[sign.zone], number < len(mode.floors) and mode.floors[number].fork
    objective, event = _objective_and_event(pack, seed, mode, number)
    lieutenant, set_piece = _lieutenant_and_set_piece(pack, seed, mode, number, zone.district)
    if isinstance(zone.plan, Authored):
        draft = authored.draw(pack, zone.plan, dice)
    else:
        vaults = deal_vaults(pack, seed, mode, number, zone.district, set_piece)
        for width, height in _sizes_to_try(zone.plan.size, stage.size):
            draft = Draft(pack, dice, width, height, inputs.locked)
            drawn = _draw(draft, zone.plan, vaults, fork=fork)
            yield
            if (
                drawn
                and is_sound(draft)
                and not (stage.lieutenant and _is_lieutenant_too_near(draft))
                and _fit(draft, zone.fittings, objective)
                and is_sound(draft)
            ):
                break
        else:
            raise UserError(f"The plan of zone {sign.zone!r} gives no connected floor. Loosen it.")
        yield
        lock_a_room(draft, zone.fittings)
    yield
    draft.exit, draft.fork = (
        None if number == len(mode.floors) and mode.way_out != "last" else draft.exit,
        draft.fork if fork else None,
    )
    for at, terrain in (
        (draft.start if number > 1 or mode.way_out == "first" else None, mode.back),
        (draft.exit, mode.onward),
        (draft.fork, mode.service),
    ):
        draft.lay([] if at is None else [at], terrain or mode.onward)
    if shown := cabinet_contents(pack, seed, mode, number, inputs.locked):
        stand_cabinet(draft, mode.cabinet, shown, set_piece)
    prize = pack.prize.get(sign.prize, Prize())
    if prize.finds and mode.cache:
        stand_cache(draft, mode.cache, prize.finds, _shares(inputs.players))
    stage = replace(stage, hostages=stage.hostages + (prize.hostages if zone.hostages else 0))
    populate(
        draft,
        zone,
        _for_party(pack, stage, inputs.players),
        pack.difficulty[difficulty],
        pack.objective.get(objective),
        lieutenant,
    )
    gear = {item for deck in stage.dealt for item in pack.deck[deck]}
    return Floor(
        number=number,
        zone=sign.zone,
        width=draft.width,
        height=draft.height,
        terrain=bytes(draft.terrain),
        start=draft.start,
        exit=draft.exit,
        rooms=draft.room_count,
        entities=draft.entities,
        layers=draft.layers,
        fork=draft.fork,
        landmarks=draft.landmarks,
        sites=draft.sites,
        marks=list(plan_marks(draft, mode, sign.prize, objective, gear)) if mode.marks else [],
        prize=sign.prize,
        hazard=sign.hazard,
        task=ActiveObjective(objective, pack.objective[objective].deadline) if objective else None,
        omen=PendingEvent(event, dice.between(*pack.event[event].after), pack.event[event].times)
        if event
        else None,
    )


def _is_lieutenant_too_near(draft: Draft) -> bool:
    posts = mask_of(at for at, mark in draft.openings if mark.any == "lieutenant")
    return bool(posts & round_the_arrival(draft))


def _sizes_to_try(whole: tuple[int, int], area: int) -> Iterator[tuple[int, int]]:
    """From a percentage of the area up to the whole, for as long as a floor does not fit.

    It loses mostly width, or only width, since authored rooms need the height.
    """
    for share in range(area, 100, _GROWTH):
        for tall in [(200 + share) // 3] * _SMALL_ATTEMPTS + [100] * _SMALL_ATTEMPTS:
            yield whole[0] * share // tall, whole[1] * tall // 100
    yield from [whole] * _ATTEMPTS


def _draw(
    draft: Draft, plan: Partitioned | Caves, vaults: tuple[list[str], list[str]], *, fork: bool
) -> bool:
    if isinstance(plan, Caves):
        return caves.draw(draft, plan, vaults, fork=fork)
    return rooms.draw(draft, plan, vaults, fork=fork)


def _lieutenant_and_set_piece(
    pack: Pack, seed: str, mode: Mode, number: int, district_name: str
) -> tuple[str, str]:
    """A dealt lieutenant brings his own room. A district's own stands in only if none is dealt."""
    dealt, district = deal.lieutenants(seed, mode), pack.district.get(district_name, District())
    if number in dealt:
        return dealt[number], pack.lieutenant[dealt[number]].room
    set_piece = district.set_piece if mode.floors[number - 1].set_piece else ""
    return "" if dealt else district.lieutenant, set_piece


def _objective_and_event(pack: Pack, seed: str, mode: Mode, number: int) -> tuple[str, str]:
    """The objective that the run has had least, and perhaps an event that it has not had."""
    dice, had, objective, event = Dice.named(seed, "agenda"), Counter[str](), "", ""
    for stage in mode.floors[:number]:
        district = pack.district.get(pack.zone[stage.zone].district, District())
        objective = min(dice.shuffled(district.objectives), key=had.__getitem__, default="")
        fresh = [one for one in district.events if not had[one]]
        event = dice.pick(fresh) if fresh and dice.percent(mode.events) else ""
        had.update([objective, event])
    return objective, event


def _fit(draft: Draft, fittings: Fittings, objective: str) -> bool:
    """Add what the objective needs. False if there is no room for it."""
    goal = draft.pack.objective.get(objective)
    if goal and goal.goal == "switch":
        others = draft.dice.shuffled([room for room in draft.rooms if not has(room, draft.start)])
        for room in others[: goal.count]:
            if stand_by_a_wall(draft, room, goal.subject) is None:
                return False
    if fittings.safe:
        stand_a_safe(draft, fittings)
    fit_out(draft, fittings)
    return True


def _for_party(pack: Pack, stage: Stage, players: int) -> Stage:
    rules, others = pack.rules, players - 1
    more = rules.pair_threat + others * rules.party_threat if others else 0
    return replace(
        stage,
        threat=stage.threat * (100 + more) // 100,
        supplies=stage.supplies * (100 + others * rules.party_supplies) // 100,
        lieutenant=stage.lieutenant * (100 + others * rules.party_threat) // 100,
        finds=stage.finds * _shares(players),
    )


def _shares(players: int) -> int:
    """How many of each certain find there are."""
    return (players + 2) // 2
