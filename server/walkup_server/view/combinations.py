"""What each perk and item brings about and waits for, from which a client sees what combines."""

from collections.abc import Iterator

from walkup_protocol.catalogue import Blast
from walkup_server.content.schema.creatures import Perk, Power
from walkup_server.content.schema.items import Item
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.triggers import Reaction

LINKS = (
    "takedown",
    "surrender",
    "accident",
    "shot",
    "ability",
    "throw",
    "heal",
    "stamina",
    "moving",
    "in_water",
    "unseen",
    "crouched",
    "aim",
)
"""What two can have in common, besides an effect. Anybody hits and kills, so those are no link."""
_OF_ABILITIES: dict[Power, tuple[str, ...]] = {
    "slide": ("moving", "crouched"),
    "dive": ("moving", "crouched"),
    "double_tap": ("shot",),
    "snap_aim": ("aim",),
}
_AS_LINK = {"hit": "shot", "miss": "shot", "sprinting": "stamina"}


def makes(pack: Pack, source: Perk | Item) -> tuple[str, ...]:
    found = [link for one in source.triggers for each in one.then for link in _made(pack, each)]
    if isinstance(source, Item):
        found += [source.inflicts.effect] if source.inflicts.effect else []
        is_fiery = source.gun and "ignites" in source.gun.traits
        found += [pack.rules.burning.effect, "accident"] if is_fiery else []
    elif source.ability:
        found += ["ability", *_OF_ABILITIES.get(source.ability, ())]
    found += ["takedown"] if "strangles" in source.traits else []
    found += ["crouched"] if "creeps" in source.traits else []
    return tuple(dict.fromkeys(found))


def needs(pack: Pack, source: Perk | Item) -> tuple[str, ...]:
    names = [name for one in (*source.triggers, *source.modifiers) for name in one.when + one.other]
    names += [name for one in source.triggers for each in one.then for name in each.only]
    names += [one.on for one in source.triggers] + [one.on for one in source.modifiers]
    names += ["stamina" for one in source.triggers for each in one.then if each.drains]
    names += ["stamina"] if isinstance(source, Perk) and source.ability else []
    links = [_AS_LINK.get(name, name) for name in names]
    return tuple(dict.fromkeys(one for one in links if one in LINKS or one in pack.effect))


def _made(pack: Pack, reaction: Reaction) -> Iterator[str]:
    flags = {
        "shot": reaction.shoots,
        "takedown": reaction.takes_down or reaction.forgets,
        "surrender": reaction.surrenders,
        "accident": reaction.ally,
    }
    yield from (link for link, is_set in flags.items() if is_set)
    if benefit := reaction.benefit:
        is_thrown = benefit.gives and pack.item[benefit.gives].device
        gains = {"heal": benefit.heal, "stamina": benefit.stamina, "throw": is_thrown}
        yield from (link for link, amount in gains.items() if amount)
        yield from [benefit.effect] if benefit.effect else []
    if reaction.device:
        yield from _of_blast(pack, pack.device[reaction.device].blast)


def _of_blast(pack: Pack, blast: Blast) -> Iterator[str]:
    results = {
        "accident": blast.damage or blast.fire,
        "in_water": blast.water,
        "unseen": blast.smoke,
        pack.rules.burning.effect: blast.fire,
        blast.effect: blast.effect,
    }
    return (link for link, is_made in results.items() if link and is_made)
