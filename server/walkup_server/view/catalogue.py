"""Describes a pack to clients."""

from walkup_protocol import catalogue
from walkup_protocol.catalogue import Catalogue, Kind, Look
from walkup_server.content import schema
from walkup_server.content.schema import Pack

FALLBACK_LANGUAGE = "en"


def describe(pack: Pack, language: str = FALLBACK_LANGUAGE) -> Catalogue:
    kinds = {name: _creature("player", one, pack) for name, one in pack.player.items()}
    kinds |= {name: _creature("enemy", one, pack) for name, one in pack.enemy.items()}
    kinds |= {name: _item(one) for name, one in pack.item.items()}
    kinds |= {name: Kind("remains", _look(one)) for name, one in pack.remains.items()}
    kinds |= {
        name: Kind("hostage", _look(one), benefit=one.reward) for name, one in pack.hostage.items()
    }
    return Catalogue(
        pack=pack.id,
        terrain=tuple(_terrain(name, one) for name, one in pack.terrain.items()),
        kinds=kinds,
        player=pack.rules.player,
        slots=pack.rules.slots,
        modes=tuple(pack.mode),
        difficulties=tuple(pack.difficulty),
        default_difficulty=pack.rules.difficulty,
        words=pack.words[FALLBACK_LANGUAGE] | pack.words.get(language, {}),
    )


def _look(drawn: schema.Drawn) -> Look:
    return Look(drawn.glyph, drawn.colour, drawn.plain)


def _terrain(name: str, tile: schema.Terrain) -> catalogue.Terrain:
    return catalogue.Terrain(
        id=name,
        look=_look(tile),
        background=tile.background,
        walkable=tile.walkable,
        opaque=tile.opaque,
        cover=tile.cover,
        opens=bool(tile.opens_to),
        closes=bool(tile.closes_to),
        stairs=tile.stairs or "",
        lines=tile.lines,
        joins=tile.joins or bool(tile.lines),
    )


def _creature(role: str, creature: schema.Creature, pack: Pack) -> Kind:
    stats: dict[str, int] = dict(creature.stats.items())
    worn = [pack.item[name] for name in creature.wears]
    for item in worn:
        for stat, amount in item.stats.items():
            stats[stat] = stats.get(stat, 0) + amount
    gun = next((item.gun for item in worn if item.gun), None)
    return Kind(role, _look(creature), creature.health, stats, creature.traits, gun=gun)


def _item(item: schema.Item) -> Kind:
    return Kind(
        "item",
        _look(item),
        stats=dict(item.stats.items()),
        slot=item.slot,
        gun=item.gun,
        benefit=item.benefit,
        ammo=item.ammo,
    )
