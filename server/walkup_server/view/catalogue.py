"""Describes a pack to clients."""

from collections.abc import Iterable

from walkup_protocol import catalogue
from walkup_protocol.catalogue import Catalogue, Kind, Look
from walkup_protocol.listings import LISTING_WORDS
from walkup_server.content.schema import terrain
from walkup_server.content.schema.base import Drawn
from walkup_server.content.schema.benefits import Benefit
from walkup_server.content.schema.creatures import Creature, Effect, Perk
from walkup_server.content.schema.items import Item
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.tower_rules import Favour
from walkup_server.game.actions.abilities import POWERS
from walkup_server.game.model.floor import SMOKE
from walkup_server.game.perception.overlays import HAZARDS
from walkup_server.game.senses.marks import MARK_SIZE
from walkup_server.view.combinations import makes, needs
from walkup_server.view.descriptions import with_descriptions
from walkup_shared.language.templates import ENGLISH, overlaid

LISTED_SUBJECTS = ("kind.", "perk.", "family.")
"""How the keys begin of the words for a run's killer and its build."""
_BURDENS = ("weight", "noise")
"""The stats of which more is worse."""


def describe(pack: Pack, language: str = ENGLISH) -> Catalogue:
    language = language if language in pack.words else ENGLISH
    if language not in pack.catalogues:
        pack.catalogues[language] = _catalogue(pack, language)
    return pack.catalogues[language]


def listing_words(packs: Iterable[Pack], language: str) -> dict[str, str]:
    """The words that name some games' runs in a list, each under `games.<pack>`."""
    return {
        f"games.{pack.id}.{key}": text
        for pack in packs
        for key, text in describe(pack, language).words.items()
        if key.startswith((*LISTING_WORDS, *LISTED_SUBJECTS)) and not key.endswith(".about")
    }


def _catalogue(pack: Pack, language: str) -> Catalogue:
    kinds = {name: _creature("player", one, pack) for name, one in pack.player.items()}
    kinds |= {name: _creature("enemy", one, pack) for name, one in pack.enemy.items()}
    kinds |= {name: _item(one, pack) for name, one in pack.item.items()}
    kinds |= {
        name: Kind("remains", _look(one), traits=("drags",) if one.clue else ())
        for name, one in pack.remains.items()
    }
    kinds |= {
        name: Kind("hostage", _look(one), benefit=one.reward, favour=one.favour)
        for name, one in pack.hostage.items()
    }
    kinds |= {name: Kind("item", _look(one), benefit=Benefit()) for name, one in pack.guise.items()}
    kinds |= {
        name: Kind(
            "container",
            _look(one),
            key=one.lock,
            traits=tuple(name for name in ("refuge", "one_of") if getattr(one, name)),
        )
        for name, one in pack.container.items()
    }
    kinds |= {
        name: Kind(
            "device", _look(one), blast=one.blast, traits=("disarms",) if one.salvage else ()
        )
        for name, one in pack.device.items()
    }
    layers = {
        name: catalogue.Layer(_look(one), one.background, name in HAZARDS, name == SMOKE)
        for name, one in pack.layer.items()
    }
    rules, fight = pack.rules, pack.rules.fight
    return Catalogue(
        pack=pack.id,
        terrain=tuple(_terrain(name, one, pack) for name, one in pack.terrain.items()),
        kinds=kinds,
        player=pack.rules.player,
        slots=pack.rules.slots,
        modes=tuple(pack.mode),
        difficulties=tuple(pack.difficulty),
        default_difficulty=pack.rules.difficulty,
        words=with_descriptions(pack, overlaid(pack.words[ENGLISH], pack.words[language])),
        layers=layers,
        figures=catalogue.Figures(
            rules.door_muffling,
            rules.clatter,
            rules.heat.top,
            fight.zeroing,
            fight.zeroing_shots,
            fight.zeroing_reach,
            fight.step_dodge,
            fight.dash_dodge,
            fight.flanking,
            rules.to_capstone,
            MARK_SIZE,
        ),
        perks={name: _perk(one, pack) for name, one in pack.perk.items()},
        kits=tuple(pack.kit),
        unlocks=dict(pack.unlock.items()),
        tutorial=next((name for name, one in pack.mode.items() if one.practice), ""),
        languages=tuple(pack.words),
        daily_modes=tuple(name for name, one in pack.mode.items() if one.daily),
        practice_modes=tuple(name for name, one in pack.mode.items() if one.practice),
        families=pack.families,
        kit_families={name: one.family for name, one in pack.kit.items() if one.family},
        favours={name: _favour(one, pack) for name, one in pack.favour.items()},
        overtime={
            name: one.overtime for name, one in pack.mode.items() if one.overtime and not one.daily
        },
        lights={name: one.light for name, one in pack.zone.items() if one.light},
        helpful_effects=tuple(name for name, one in pack.effect.items() if _is_helpful(one)),
    )


def _is_helpful(effect: Effect) -> bool:
    gains = [effect.speed - 100, -effect.harm, -effect.blinds, -effect.flames, len(effect.immune)]
    gains += [-bonus if stat in _BURDENS else bonus for stat, bonus in effect.stats.items()]
    for one in effect.modifiers:
        side = -1 if one.on == "shot_at" else 1
        gains += side * one.aim, side * one.damage, 100 - one.time
    return min(gains) >= 0 and max(gains) > 0


def _perk(perk: Perk, pack: Pack) -> catalogue.Perk:
    return catalogue.Perk(
        perk.stamina,
        POWERS[perk.ability][0] if perk.ability else "",
        perk.family,
        perk.capstone,
        perk.ability or "",
        makes(pack, perk),
        needs(pack, perk),
    )


def _favour(favour: Favour, pack: Pack) -> catalogue.Favour:
    cools = bool(favour.event and pack.event[favour.event].cools)
    plain = ("saves", "shows", "unlocks", "freezes", "pages", "minutes")
    uses = {name: getattr(favour, name) for name in plain}
    uses |= {"cools": cools, "hinders": favour.then or (favour.event and not cools)}
    return catalogue.Favour(tuple(name for name, applies in uses.items() if applies))


def _look(drawn: Drawn) -> Look:
    return Look(drawn.glyph, drawn.colour, drawn.plain)


def _terrain(name: str, tile: terrain.Terrain, pack: Pack) -> catalogue.Terrain:
    material = pack.tiles.materials[pack.tiles.numbers[name]]
    wreck = pack.terrain.get(tile.breaks_to or material.wreck)
    traits = {
        "burns": material.catches,
        "shatters": material.shatters,
        "wears": material.toughness,
        "breaches": material.brittle,
        "conducts": material.conducts,
        "bursts": tile.bursts,
        "lights": tile.light,
        "target": tile.light or material.toughness == 1,
        "touch": tile.touch,
        "sharp": tile.sharp,
        "pushes": tile.pushable,
        "flips": tile.flips_to,
        "switches": tile.switches_to,
        "hideout": tile.hides == "always",
        "hides_crouched": tile.hides == "crouched",
    }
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
        lock=tile.lock,
        blast=pack.device[tile.bursts].blast if tile.bursts else None,
        noise=tile.noise,
        traits=tuple(trait for trait, held in traits.items() if held),
        leaves_obstacle=material.shatters and not (wreck and wreck.walkable),
    )


def _creature(role: str, creature: Creature, pack: Pack) -> Kind:
    stats: dict[str, int] = dict(creature.stats.items())
    worn = [pack.item[name] for name in creature.wears]
    for item in worn:
        for stat, amount in item.stats.items():
            stats[stat] = stats.get(stat, 0) + amount
    gun = next((item.gun for item in worn if item.gun), None)
    return Kind(role, _look(creature), creature.health, stats, creature.traits, gun=gun)


def _item(item: Item, pack: Pack) -> Kind:
    device = pack.device.get(item.device)
    uses = {
        "sets": device and device.fuse is None,
        "thrown": device and device.fuse is not None,
        "fits": item.attachment,
        "read": item.reads,
    }
    return Kind(
        "item",
        _look(item),
        stats=dict(item.stats.items()),
        slot=item.slot,
        gun=item.gun,
        benefit=item.benefit,
        ammo=item.ammo,
        key=item.key,
        blast=device.blast if device else None,
        traits=item.traits + tuple(use for use, applies in uses.items() if applies),
        family=item.family,
        makes=makes(pack, item) if item.slot else (),
        needs=needs(pack, item),
    )
