"""Describes the sidebar: the player's state, their guns, and what is in view."""

from collections import Counter
from collections.abc import Iterator

from walkup_client.ui.descriptions.hud import (
    Clock,
    Enemy,
    Gauge,
    Gun,
    Sidebar,
    Status,
    StepOdds,
    Thing,
)
from walkup_client.ui.descriptions.text import Icon, Text, Tone
from walkup_client.ui.hud.outlook import describe_outlook
from walkup_client.ui.hud.teammates import describe_teammates
from walkup_client.ui.state.builds import build_name
from walkup_client.ui.state.clock import clock_tone, time_in_words, wall_time
from walkup_client.ui.state.explanations import activity
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.state.threats import chance_of_a_hit, is_attacking, is_under_attack, landing
from walkup_shared.geometry.grid import Direction, cell, distance, has
from walkup_shared.language.templates import sentence

_READING_ORDER: tuple[Direction | None, ...] = ("nw", "n", "ne", "w", None, "e", "sw", "s", "se")


def describe_sidebar(run: RunState) -> Sidebar:
    return Sidebar(
        run.context.say("side.turn", count=run.view.turn),
        _status(run),
        tuple(notices(run)),
        describe_teammates(run),
        tuple(_enemies(run)),
        tuple(_things(run)),
        _step_odds(run),
        build_name(run.context.say, run.view.vitals.build),
        _fired(run),
        describe_outlook(run.context.say, run.view),
        tuple(run.context.say(f"perk.{name}.name") for name in run.view.vitals.perks),
    )


def _fired(run: RunState) -> str:
    if not run.fired:
        return ""
    first, *rest = run.fired
    name = sentence(run.context.say("note.you_triggered", what=first))
    return f"{name} +{len(rest)}" if rest else name


def icon_of(run: RunState, kind: str) -> Icon:
    return Icon(run.view.catalogue.kinds[kind].look, f"kind.{kind}")


def name_of(run: RunState, kind: str) -> str:
    return sentence(run.context.say(f"kind.{kind}.name"))


def _status(run: RunState) -> Status:
    say, view = run.context.say, run.view
    vitals, tally, top_heat = view.vitals, view.tally, view.catalogue.figures.top_heat
    share = 100 * vitals.health // max(1, vitals.max_health)
    health: Tone = "good" if share > 60 else "accent" if share > 33 else "danger"
    heat: Tone = "bad" if tally.heat < top_heat else "danger"
    stamina = vitals.stats.get("stamina", 0)
    noise = say("side.step", count=vitals.noise)
    if gun := view.gun:
        noise += "  " + say("side.shot", count=gun.noise)
    return Status(
        health=Gauge(say("side.health"), vitals.health, vitals.max_health, health),
        stamina=Gauge(say("side.stamina"), vitals.stamina, stamina, "notice") if stamina else None,
        heat=Gauge(say("side.heat"), tally.heat, top_heat, heat) if top_heat else None,
        states=tuple(states(run)),
        guns=tuple(_guns(run)),
        noise=(say("side.noise"), noise),
        pack=say("side.pack", count=len(view.kit.pack), most=view.kit.capacity),
        rescued=Text(
            say("side.rescued", count=tally.rescued), "good" if tally.rescued else "faint"
        ),
        clock=_clock(run),
    )


def _clock(run: RunState) -> Clock | None:
    say, clock = run.context.say, run.view.tally.clock
    if not clock:
        return None
    return Clock(
        Text(wall_time(clock.minutes), clock_tone(clock.minutes), strong=True),
        say("clock.left", count=clock.minutes) if clock.minutes > 0 else say("clock.late"),
        time_in_words(say, clock.minutes).text,
    )


def states(run: RunState) -> Iterator[Text]:
    say, view = run.context.say, run.view
    vitals = view.vitals
    conditions: tuple[tuple[str, object, Tone], ...] = (
        ("crouched", vitals.crouched, "notice"),
        ("sprinting", vitals.sprinting, "accent"),
        ("hidden", vitals.hidden, "good"),
        ("dark", has(view.layers.get("dark", 0), view.here), "notice"),
        ("dragging", vitals.dragging or (view.crew and view.crew.dragging), "bad"),
        ("aimed", vitals.aimed, "accent"),
    )
    for name, holds, tone in conditions:
        if holds:
            yield Text(say(f"side.{name}"), tone)
    for name, turns in vitals.effects.items():
        is_helpful = name in view.catalogue.helpful_effects
        yield Text(f"{say(f'effect.{name}.name')} {turns}", "good" if is_helpful else "bad")
    for name, time in vitals.times.items():
        yield Text(say(f"side.{name}_time", count=time), "good" if time < 100 else "bad")


def notices(run: RunState) -> Iterator[Text]:
    say, view = run.context.say, run.view
    if view.tally.countdown:
        yield Text(say("side.countdown", count=view.tally.countdown), "danger", strong=True)
    if view.tally.takeoff:
        yield Text(say("side.takeoff", count=view.tally.takeoff), "danger", strong=True)
    if view.tally.fuse:
        yield Text(say("side.fuse", count=view.tally.fuse), "danger", strong=True)
    for plan in sorted({f"squad.{one.plan}" for one in run.enemies() if one.plan}):
        if f"{plan}.name" in say:
            yield Text(say("side.plan", what=plan), "bad")
    if task := view.tally.task:
        word = f"objective.{task.objective}." + ("goal" if task.left else "holding")
        yield Text(say(word, count=task.left, turns=task.turns), "accent")
    if view.tally.lost:
        yield Text(say("side.lost", count=view.tally.lost), "bad")
    if view.kit.keys:
        names = [
            say(f"lock.{key}.name") + (f" x{count}" if count > 1 else "")
            for key, count in view.kit.keys.items()
        ]
        yield Text(sentence(say("facts.joint").join(names)), "notice")
    if view.crew and view.crew.eyes != view.crew.seat:
        yield Text(say("side.whose", who=f"seat.{view.crew.eyes}"), "bad")
    if watchers := run.context.remote.audience.watchers:
        yield Text(say("side.watchers", count=watchers), "chat")


def _guns(run: RunState) -> Iterator[Gun]:
    kit = run.view.kit
    for slot, held in kit.worn.items():
        if gun := run.view.gun_in(held):
            spare = kit.ammo.get(gun.ammo, 0)
            yield Gun(name_of(run, held.kind), held.count, gun.magazine, spare, slot == kit.in_hand)


def _enemies(run: RunState) -> Iterator[Enemy]:
    target, say = run.target, run.context.say
    for one in run.enemies():
        is_told = is_attacking(one) or not one.threat
        yield Enemy(
            one.at,
            icon_of(run, one.kind),
            name_of(run, one.kind),
            one.state,
            doing=activity(run.context.say, run.view, one),
            health=one.health,
            max_health=run.view.kind(one).health,
            chance=one.odds.chance if one.odds else None,
            is_target=one is target,
            is_attacking=is_attacking(one),
            zeroed=one.zeroed,
            leads=one.leads,
            is_flanked=bool(one.odds and one.odds.flanking),
            facing=one.facing,
            kills=say("side.kills") if one.odds and one.odds.damage >= one.health else "",
            threat=() if is_told else (say("side.threat", chance=one.threat), f"◄{one.threat}%"),
        )


def _step_odds(run: RunState) -> StepOdds | None:
    view = run.view
    if not is_under_attack(view):
        return None
    hazards = view.hazards()
    tiles = {way: landing(view, way) if way else view.here for way in _READING_ORDER}
    chances = [None if at is None else chance_of_a_hit(view, way) for way, at in tiles.items()]
    harmful = [place for place, at in enumerate(tiles.values()) if at and has(hazards, at)]
    return StepOdds(run.context.say("side.step_odds"), tuple(chances), tuple(harmful))


def _things(run: RunState) -> Iterator[Thing]:
    """What is in sight, by role and then nearest first."""
    view = run.view
    things = [
        (role, distance(view.here, at), one.kind)
        for role in ("hostage", "item", "device", "container")
        for one in view.having_role(role)
        if has(view.sight, at := cell(*one.at))
    ]
    things.sort(key=lambda one: one[:2])
    for kind, count in Counter(kind for *_, kind in things).items():
        yield Thing(icon_of(run, kind), name_of(run, kind), count)
