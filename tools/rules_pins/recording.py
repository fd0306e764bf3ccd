"""Chooses the runs to pin, and has bots and chance play them."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from tools.rules_pins.pins import Inputs, Opening, begin
from walkup_client.bots.runner import STYLES
from walkup_client.bots.styles.random_play import RandomPlay
from walkup_client.bots.styles.teammate import Teammate
from walkup_protocol import actions
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import open_pack
from walkup_server.content.schema.pack import Pack
from walkup_server.content.stored.encoding import encode_pack
from walkup_server.game.model.run import Mayday, Run
from walkup_server.game.model.scene import scene_of
from walkup_server.game.players.seating import SeatEvent
from walkup_server.game.turns import Input
from walkup_server.view.catalogue import describe
from walkup_shared.geometry.grid import DIRECTIONS, bearing

GAMES = ("tower", "undercroft", "outbreak")
_ENEMIES_A_FIGHT = 3
_SEAT_EVENTS = [SeatEvent.DROPPED] * 6 + [SeatEvent.REMOVED]
_RARE_SEAT_EVENTS = (SeatEvent.DEPUTISED, SeatEvent.TIMED_OUT)


class _Plan(NamedTuple):
    opening: Opening
    length: int
    style: str = "loud"
    mischief: float = 0.0
    """The share of the inputs that chance chooses."""
    reply: SeatEvent = SeatEvent.RESCUED
    """What comes of a Mayday."""
    first: tuple[Input, ...] = ()


def record() -> Inputs:
    packs = {game: open_pack(game) for game in GAMES}
    plans = dict(_climbs(packs))
    for game, pack in packs.items():
        plans.update(_fights(game, pack))
    return Inputs(
        {game: encode_pack(pack) for game, pack in packs.items()},
        {
            name: (plan.opening, list(_play(packs[plan.opening.game], plan)))
            for name, plan in plans.items()
        },
    )


def _climbs(packs: dict[str, Pack]) -> Iterator[tuple[str, _Plan]]:
    yield "loud", _Plan(Opening("tower", "express", "1", health=400), 4000)
    yield "quiet", _Plan(Opening("tower", "express", "2", "hard"), 700, "quiet", 0.1)
    yield "overtime", _Plan(Opening("tower", "express", "3", health=400, overtime=10), 1200)
    idle = (Input(0, actions.Wait()),) * 1400
    late = Opening("tower", "express", "1", health=2000, overtime=1)
    yield "midnight", _Plan(late, 1600, first=idle)
    yield "tutorial", _Plan(Opening("tower", "tutorial", "1"), 250)
    rescue = Opening("tower", "full", "3", goal=17, health=400)
    yield "rescue", _Plan(rescue, 900, "rush")
    yield "recalled", _Plan(rescue, 5, "rush")
    mayday = Opening("tower", "express", "4", mayday=True, health=6, enemies=("patroller", "dog"))
    yield "mayday", _Plan(mayday, 150, "random")
    yield "forsaken", _Plan(mayday, 150, "random", reply=SeatEvent.FORSAKEN)
    give_up = (Input(0, actions.Wait()), Input(0, actions.Surrender())) * 30
    yield "surrender", _Plan(mayday, 60, first=give_up)
    yield "party", _Plan(Opening("tower", "express", "6", seats=3), 900, mischief=0.1)
    poised = tuple(Input(0, actions.Poise(toward)) for toward in DIRECTIONS)
    takedown = Opening("tower", "express", "5", seats=2, bystander="bruiser")
    yield "takedown", _Plan(takedown, 30, first=poised)
    burning = Opening("tower", "express", "5", seats=2, fire_at_start=True)
    yield "swap-into-fire", _Plan(burning, 10, first=(_swap_places(packs["tower"], burning),))
    hands_off = (Input(0, actions.Explore(hands_off=True)), *[Input(0)] * 9) * 30
    yield "hands-off", _Plan(Opening("tower", "express", "1", health=400), 300, first=hands_off)
    waits = (Input(0, actions.Wait(up_to=8)), *[Input(0)] * 7) * 8
    yield "waiting", _Plan(Opening("tower", "express", "2", health=400), 64, first=waits)
    tutorial = Opening("tower", "tutorial", "1")
    x, y = begin(packs["tower"], tutorial).snapshot(0, "", "").at or (0, 0)
    yield "travel", _Plan(tutorial, 4, first=(Input(0, actions.Travel((x, y + 3))),))
    for seed in "789abc":
        brawl = Opening(
            "tower", "express", seed, seats=3, health=8, enemies=("bruiser", "patroller", "dog")
        )
        yield f"brawl-{seed}", _Plan(brawl, 200, mischief=0.5)
    for game in GAMES[1:]:
        opening = Opening(game, packs[game].mode_named(""), "1", health=300)
        yield game, _Plan(opening, 700, mischief=0.1)


def _swap_places(pack: Pack, opening: Opening) -> Input:
    """The first player's step into the second, who begins beside them."""
    run = begin(pack, opening).run
    first, second = (scene_of(pack, run, seat).character(seat).at for seat in run.seats)
    return Input(0, actions.Move(bearing(first, second)))


def _fights(game: str, pack: Pack) -> Iterator[tuple[str, _Plan]]:
    """Between them they have every enemy, perk and item of a game."""
    kinds, perks, items = list(pack.enemy), list(pack.perk), list(pack.item)
    count = -(-len(kinds) // _ENEMIES_A_FIGHT)
    for number in range(count):
        opening = Opening(
            game,
            pack.mode_named(""),
            f"fight-{number}",
            health=300,
            perks=tuple(perks[number::count]),
            items=tuple(items[number::count]),
            enemies=tuple(kinds[number::count]),
        )
        yield f"{game}-fight-{number}", _Plan(opening, 120, mischief=0.7)


def _play(pack: Pack, plan: _Plan) -> Iterator[Input]:
    match, catalogue = begin(pack, plan.opening), describe(pack)
    run, chance = match.run, random.Random(plan.opening.seed)
    views: list[Mirror] = []
    bots = []
    for step in range(plan.length):
        if run.outcome:
            return
        for seat in run.seats[len(views) :]:
            views.append(Mirror(catalogue, match.snapshot(seat.number, "", "")))
            bots.append((Teammate if run.is_party else STYLES[plan.style])(views[-1], run.seed))
        playing = [seat for seat in run.members if seat.attended and chance.random() < 0.9]
        number = chance.choice(playing or run.members).number
        view = views[number]
        if step < len(plan.first):
            entry = plan.first[step]
        elif run.mayday is Mayday.CALLED:
            entry = Input(0, occurrence=plan.reply)
        elif chance.random() < plan.mischief:
            entry = _mischief(chance, run, number, view)
        else:
            carry_on = view.order and not view.crew
            entry = Input(number, None if carry_on else bots[number].decide(view))
        rarities = _rarities(chance, run, number) if chance.random() < plan.mischief / 2 else []
        for tried in [*rarities, entry]:
            if not isinstance(frames := match.play(tried), str):
                break
        yield tried
        if not isinstance(frames, str):
            for number, view in enumerate(views):
                if number in frames:
                    view.apply(frames[number])
    if run.goal:
        yield Input(0, occurrence=SeatEvent.RECALLED)


def _rarities(chance: random.Random, run: Run, seat: int) -> list[Input]:
    """Inputs that chance seldom finds the moment for. The first that is accepted is recorded."""
    kinds = (actions.Push, actions.Flip, actions.Vault, actions.Interact, actions.Poise)
    entries = [Input(seat, kind(toward)) for kind in kinds for toward in DIRECTIONS]
    other = chance.randrange(len(run.seats))
    entries.append(Input(other, occurrence=chance.choice(_RARE_SEAT_EVENTS)))
    entries.append(Input(seat, actions.Surrender()))
    chance.shuffle(entries)
    return entries


def _mischief(chance: random.Random, run: Run, seat: int, view: Mirror) -> Input:
    toward, other = chance.choice(DIRECTIONS), chance.randrange(len(run.seats))
    roll, enemies = chance.random(), view.having_role("enemy")
    if run.is_party and roll < 0.02:
        return Input(len(run.seats), occurrence=SeatEvent.JOINED)
    if run.is_party and roll < 0.1:
        return Input(other, occurrence=chance.choice(_SEAT_EVENTS))
    options: list[actions.Action] = [RandomPlay(view, str(roll)).decide(view)] * 6
    options += [actions.Explore(toward=one.at) for one in view.marks[:1]]
    options += [actions.CallFavour(one) for one in view.vitals.favours]
    options += [actions.Wait(), actions.Use(chance.randrange(len(view.kit.pack) + 1))]
    if enemies:
        options += [actions.Ability(perk, enemies[0].at) for perk in view.vitals.perks]
    if run.is_party:
        options += [
            actions.Follow(other),
            actions.Hold(),
            actions.Poise(toward),
            actions.Drag(),
            actions.Toss(0, other),
            actions.Ping(view.at),
            actions.Surrender(),
        ]
    return Input(seat, chance.choice(options))
