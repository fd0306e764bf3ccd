"""Explains things in words, from the catalogue's figures."""

from collections.abc import Iterator

from msgspec.structs import replace

from walkup_client.ui.descriptions.text import Line, Text
from walkup_client.ui.state.threats import intent_details, intent_in_brief
from walkup_protocol.catalogue import Benefit, Blast, Gun, Kind, Terrain
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity, Odds
from walkup_shared.geometry.grid import bearing, cell, has
from walkup_shared.language.templates import Words, sentence

_NORMAL_SPEED = 10


def about(say: Words, subject: str) -> str:
    return say(f"{subject}.about") if f"{subject}.about" in say else ""


def terrain_facts(say: Words, tile: Terrain) -> str:
    shape = "cover" if tile.cover else "stairs" if tile.stairs else "opaque" if tile.opaque else ""
    own = about(say, f"terrain.{tile.id}")
    return own or (say(f"facts.{shape}") if shape else "")


def terrain_traits(say: Words, tile: Terrain) -> str:
    facts = _traits(say, tile.traits)
    if tile.noise:
        facts.append(say("facts.noise", count=tile.noise))
    return say("facts.joint").join(facts)


def activity(say: Words, view: Mirror, enemy: Entity) -> str:
    """The most telling thing about an enemy just now."""
    if helpless := [name for name in enemy.effects if name in ("stunned", "blinded")]:
        return say(f"effect.{helpless[0]}.state")
    if enemy.intent:
        gun = view.kind(enemy).gun
        return intent_in_brief(say, enemy.intent, gun.burst if gun else 1)
    return say(f"doing.{enemy.doing}" if f"doing.{enemy.doing}" in say else f"state.{enemy.state}")


def kind_facts(say: Words, kind: Kind) -> str:
    """The figures of an item, or what a hostage gives."""
    facts = [*_gun(say, kind.gun), *_benefit(say, kind.benefit), *_blast(say, kind.blast)]
    facts += [f"{say(f'stat.{stat}')} {amount:+}" for stat, amount in kind.stats.items()]
    if kind.slot and not kind.gun:
        facts.append(say("facts.slot", slot=f"slot.{kind.slot}"))
    return say("facts.joint").join(facts)


def works_by_itself(view: Mirror, favour: str) -> bool:
    return favour in view.catalogue.favours and "saves" in view.catalogue.favours[favour].uses


def favour_facts(say: Words, view: Mirror, kind: Kind) -> tuple[Line, ...]:
    """The favour that a hostage gives, and the gift that can take its place. A key comes anyway."""
    if not kind.favour or view.tally.lesson:
        return ()
    word, benefit = f"favour.{kind.favour}", kind.benefit or Benefit()
    meaning = about(say, word)
    if benefit.key:
        meaning += f" {sentence(say('facts.gives', item=f'lock.{benefit.key}'))}."
    gift = say("facts.joint").join(_benefit(say, replace(benefit, key="")))
    instead = "held" if kind.favour in view.vitals.favours else "instead"
    otherwise = say(f"favours.{instead}", gift=gift) if gift else say("favours.no_gift")
    return (
        (Text(say("favours.named", what=word), "good", strong=True), Text(" " + meaning)),
        (Text(otherwise, "notice"),),
    )


def enemy_facts(say: Words, view: Mirror, enemy: Entity) -> str:
    kind = view.kind(enemy)
    speed = kind.stats.get("speed", _NORMAL_SPEED)
    facts = [say("facts.health", count=enemy.health, most=kind.health)]
    if speed != _NORMAL_SPEED:
        facts.append(say("facts.speed", count=100 * speed // _NORMAL_SPEED))
    if armour := kind.stats.get("armour"):
        facts.append(f"{say('stat.armour')} {armour}")
    if kind.gun:
        damage = max(1, kind.gun.damage - view.vitals.stats.get("armour", 0))
        damage = enemy.intent.odds.damage if enemy.intent and enemy.intent.odds else damage
        facts.append(say("facts.threat", chance=enemy.threat, damage=damage, count=kind.gun.burst))
    elif attack := kind.stats.get("attack"):
        damage = max(0, attack - view.vitals.stats.get("defense", 0))
        facts.append(say("facts.blow", damage=damage))
    facts += intent_details(say, enemy)
    if enemy.next:
        way = bearing(cell(*enemy.at), cell(*enemy.next))
        facts.append(say("facts.next", way=say(f"compass.{way}")))
    facts += _traits(say, kind.traits)
    if enemy.state != "alert" and "machine" not in kind.traits:
        for name, loudness in (
            ("step", view.vitals.noise),
            ("shot", view.gun.noise if view.gun else 0),
        ):
            if has(view.earshot(view.here, loudness), cell(*enemy.at)):
                facts.append(say(f"facts.hears_{name}"))
                break
    facts += [say(f"effect.{effect}.state") for effect in enemy.effects]
    return say("facts.joint").join(facts)


def breakdown(say: Words, odds: Odds) -> str:
    parts = [say("odds.base", count=odds.base)]
    if odds.range:
        parts.append(say("odds.range", count=odds.range))
    if odds.aim:
        parts.append(say("odds.aim", count=odds.aim))
    if odds.extra:
        parts.append(say("odds.extra", points=f"{odds.extra:+}"))
    if odds.dodge:
        parts.append(say("odds.dodge", count=odds.dodge))
    if odds.cover != 100:
        parts.append(say("odds.cover", count=odds.cover))
    if odds.flanking:
        parts.append(say("odds.flanking", count=odds.flanking))
    if odds.time != 100:
        parts.append(say("odds.time", count=odds.time))
    return say("facts.joint").join(parts)


def _gun(say: Words, gun: Gun | None) -> Iterator[str]:
    if gun:
        yield say("facts.damage", damage=gun.damage, count=gun.burst)
        yield say("facts.accuracy", base=gun.base, count=gun.best_range)
        if gun.falloff:
            yield say("facts.falloff", count=gun.falloff)
        yield say("facts.magazine", count=gun.magazine, ammo=f"ammo.{gun.ammo}")
        yield say("facts.noise", count=gun.noise)
        for name, percent in (("time", gun.time), ("reload_time", gun.reload_time)):
            if percent != 100:
                yield say(f"facts.{name}", turns=f"{percent / 100:g}")
        if gun.loads:
            yield say("facts.loads", count=gun.loads)
        if gun.ambush > 1:
            yield say("facts.ambush", count=gun.ambush)
        yield from _traits(say, gun.traits)


def _traits(say: Words, traits: tuple[str, ...]) -> list[str]:
    return [say(f"trait.{trait}") for trait in traits if f"trait.{trait}" in say]


def _blast(say: Words, blast: Blast | None) -> Iterator[str]:
    if blast:
        if blast.damage:
            yield say("facts.damage", damage=blast.damage, count=1)
        if blast.effect:
            yield say("facts.effect", effect=f"effect.{blast.effect}", count=blast.turns)
        if blast.radius:
            yield say("facts.radius", count=blast.radius)
        yield say("facts.noise", count=blast.noise)


def _benefit(say: Words, benefit: Benefit | None) -> Iterator[str]:
    if benefit:
        if benefit.heal:
            yield say("facts.heal", count=benefit.heal)
        if benefit.effect:
            yield say("facts.effect", effect=f"effect.{benefit.effect}", count=benefit.turns)
        if benefit.stamina:
            yield say("facts.stamina", count=benefit.stamina)
        if benefit.cures:
            ills = (say(f"effect.{name}.name").lower() for name in benefit.cures)
            yield say("facts.cures", effect="/".join(ills))
        if benefit.identifies:
            yield say("facts.identifies")
        if benefit.key:
            yield say("facts.gives", item=f"lock.{benefit.key}")
        if benefit.reveals:
            yield say("facts.reveals")
        if benefit.gives:
            yield say("facts.gives", item=f"kind.{benefit.gives}")
