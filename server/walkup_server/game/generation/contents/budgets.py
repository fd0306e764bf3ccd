"""Spends a floor's budgets on hostages, enemies and supplies."""

from collections import Counter
from itertools import cycle, islice

from msgspec.structs import replace

from walkup_server.content.schema.floors import District, Zone
from walkup_server.content.schema.pack import Difficulty
from walkup_server.content.schema.progress import Objective, Stage
from walkup_server.game.generation.contents import enemies, supplies
from walkup_server.game.generation.draft import Draft, out_of_the_way
from walkup_server.game.model.entities import Captive
from walkup_server.game.model.floor import FIRE
from walkup_server.game.model.spawn import new_hostage
from walkup_shared.geometry.grid import Mask, box, grown, has, mask_of
from walkup_shared.geometry.routes import reachable
from walkup_shared.geometry.sight import sight

_QUIET_STEPS = 9


def populate(
    draft: Draft,
    zone: Zone,
    stage: Stage,
    difficulty: Difficulty,
    goal: Objective | None,
    lieutenant: str,
) -> None:
    dice, tiles, stairs = draft.dice, draft.pack.tiles, draft.stairs
    passable, doors = draft.where(tiles.passable), draft.where(tiles.doors)
    harmful = grown(draft.where(tiles.sparking) | draft.layers.get(FIRE))
    ground = reachable(draft.start, passable) & ~doors & ~stairs & ~harmful
    quiet = round_the_arrival(draft)
    restful = [
        box(*site.area)
        for site in draft.sites
        if site.name == draft.pack.district.get(zone.district, District()).refuge
    ]
    rooms = [room & ground for room in draft.rooms if not (room & stairs or room in restful)]
    rooms = dice.shuffled([room for room in rooms if room] or [ground])
    manned = ground & ~quiet & ~sum(restful)

    team_posts = enemies.furnish_posts(draft, zone, [room & manned for room in rooms])
    passable = draft.where(tiles.passable)
    ground, manned, rooms = ground & passable, manned & passable, [one & passable for one in rooms]

    spent = _fill_openings(draft, zone, manned, lieutenant, stage.lieutenant or 100)
    passable &= ~mask_of(one.at for one in draft.entities if one.captive)
    group = [rooms[-1]] * (goal.count if goal and goal.goal == "free" else 0)
    posts = [rooms[number % len(rooms)] for number in range(stage.hostages + zone.impostors)]
    for number, room in enumerate(posts + group):
        at = out_of_the_way(draft, room & ~grown(doors | draft.reserved), passable)
        at = at or out_of_the_way(draft, ground & ~grown(doors | draft.reserved), passable)
        if at is not None:
            hostage = new_hostage(_trade(draft, zone), at)
            hostage.captive = Captive(impostor=stage.hostages <= number < len(posts))
            draft.entities.add(hostage)
            passable &= ~(1 << at)
            if number < stage.captors:
                enemies.post_captor(draft, at, manned)

    if goal and goal.goal == "stop":
        for room in islice(cycle(rooms), goal.count):
            enemies.post_enemy(draft, goal.subject, room, manned)
    budget = stage.threat * difficulty.threat // 100 - spent
    enemies.post_enemies(draft, zone, budget, [*team_posts, ground], manned)
    enemies.give_beats(draft, passable, manned)
    if goal and goal.goal == "collect":
        supplies.leave(draft, goal.subject, rooms[0] & ~quiet, ground)
    supplies.supply(draft, zone, stage, stage.supplies * difficulty.supplies // 100, rooms, ground)
    supplies.set_traps(draft, zone.fittings, manned & ~grown(stairs), passable)


def round_the_arrival(draft: Draft) -> Mask:
    """Where nobody is posted."""
    tiles = draft.pack.tiles
    near = reachable(draft.start, draft.where(tiles.passable), _QUIET_STEPS)
    return near | sight(draft.where(tiles.opaque), draft.start)


def _trade(draft: Draft, zone: Zone) -> str:
    """One that the floor has fewest of, since a second of a trade owes no second favour."""
    held = Counter(one.kind for one in draft.entities if one.captive)
    fewest = min(held[trade] for trade in zone.hostages)
    return draft.dice.weighted({k: n for k, n in zone.hostages.items() if held[k] == fewest})


def _fill_openings(draft: Draft, zone: Zone, manned: Mask, lieutenant: str, health: int) -> int:
    """Fill in what authored rooms leave to the zone. Returns the threat that this took."""
    pack, dice, threat = draft.pack, draft.dice, 0
    district = pack.district.get(zone.district, District())
    # Lieutenants come last, so that one who has to stand elsewhere takes nobody's place.
    for at, mark in sorted(draft.openings, key=lambda one: one[1].any == "lieutenant"):
        chosen = replace(mark, any="")
        match mark.any:
            case "enemy" if has(manned, at):
                chosen = replace(chosen, enemy=dice.weighted(zone.enemies))
                threat += pack.enemy[chosen.enemy].threat
            case "lieutenant" if lieutenant:
                if posted := enemies.post_enemy(draft, lieutenant, 1 << at, manned):
                    body = posted.body
                    body.health = body.max_health = max(1, body.health * health // 100)
            case "hostage":
                chosen = replace(chosen, hostage=_trade(draft, zone))
            case "vip":
                chosen = replace(chosen, hostage=district.vip)
            case "supply":
                chosen = replace(chosen, item=draft.stock(zone.supplies))
            case "treasure":
                chosen = replace(chosen, item=draft.stock(zone.fittings.treasure or zone.supplies))
        draft.press(at, chosen)
    return threat
