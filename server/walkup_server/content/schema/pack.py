"""A content pack, and the numbers that its rules run on."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from walkup_protocol import catalogue
from walkup_server.content.schema.base import (
    ContentRecord,
    Count,
    Pace,
    Percent,
    Positive,
    Size,
    Stat,
    Trait,
)
from walkup_server.content.schema.benefits import Affliction
from walkup_server.content.schema.creatures import Creature, Effect, Hostage, Perk, Remains
from walkup_server.content.schema.fights import Fight, Squads
from walkup_server.content.schema.floors import District, Mark, Room, Vault, Zone
from walkup_server.content.schema.items import Guise, Item, Kit
from walkup_server.content.schema.progress import (
    Aid,
    Ending,
    Event,
    Finale,
    Lieutenant,
    Mode,
    Objective,
    Prize,
)
from walkup_server.content.schema.terrain import Container, Device, Material, Overlay, Terrain
from walkup_server.content.schema.tileset import Tileset
from walkup_server.content.schema.tower_rules import Favour, TowerRule
from walkup_server.content.schema.triggers import Modifier, Trigger
from walkup_shared.errors import one_of
from walkup_shared.geometry.sight import RADIUS

_TRAIT_MODIFIERS: dict[Trait, Modifier] = {"fast_hands": Modifier("reload", time=50)}
"""The traits that are short for a modifier."""


class Cone(ContentRecord, frozen=True):
    arc: Literal[90, 180, 360]
    reach: Annotated[int, Meta(ge=1, le=RADIUS)]


class Difficulty(ContentRecord, frozen=True):
    health: Positive = 100
    threat: Positive = 100
    supplies: Positive = 100
    minutes: Positive = 100


class Heat(ContentRecord, frozen=True):
    """All but `top` are counted in actions."""

    level: Positive = 300
    top: Positive = 5
    wave: Positive = 40
    """Between squads, at the top."""
    alarm: Count = 150
    radio: Count = 75
    shot: Count = 0
    """For a player's shot that is louder than breaking glass."""


class Rules(ContentRecord, frozen=True):
    player: str
    difficulty: str
    floor_size: Size
    """A smaller plan is centred in this."""
    slots: tuple[str, ...]
    ammo: dict[str, Positive]
    """The most that each pool holds."""
    calm_cone: Cone
    alert_cone: Cone
    aim_bonus: Count
    cover_on_line: Percent
    cover_beside: Percent
    cover_crouched: Percent
    crouched_step: Pace
    stroll: Pace
    door_muffling: Count
    brawl_noise: Count
    search_turns: Positive
    low_health: Percent
    max_pack: Positive
    captive: str = ""
    """The kind of hostage that stands for a captured player."""
    down_turns: Positive = 10
    captive_turns: Positive = 150
    revived_health: Percent = 40
    pair_threat: Count = 0
    """A second player adds this percentage of enemies, on top of `party_threat`."""
    party_threat: Count = 70
    party_supplies: Count = 80
    """The percentages that each further player adds to a floor's budgets."""
    heat: Heat = Heat()
    wary_cone: Cone = Cone(90, 7)
    wary_turns: Count = 20
    dark_sight: Positive = 3
    sprinting_step: Pace = 50
    wet_step: Pace = 130
    step_noise: Count = 2
    sprint_noise: Count = 6
    boot_noise: Count = 5
    """That of an enemy's step."""
    glass_noise: Count = 10
    clatter: Count = 9
    alarm_noise: Count = 40
    vault_stamina: Count = 3
    heavy_hit: Positive = 7
    """A wound of this much bleeds."""
    shock_damage: Count = 4
    captor_turns: Positive = 5
    captor: str = ""
    impostor: str = ""
    fall_damage: Count = 6
    prisoner: str = ""
    """The remains that an enemy who surrenders is shown as."""
    bleeding: Affliction = Affliction()
    burning: Affliction = Affliction()
    stunned: Affliction = Affliction()
    pinned: Affliction = Affliction()
    to_capstone: Positive = 3
    """The perks of one family that open its capstones."""
    fight: Fight = Fight()
    squads: Squads = Squads()


class Unlock(catalogue.Unlock, frozen=True, forbid_unknown_fields=True):
    needs: dict[str, Count]


class Totals(NamedTuple):
    """What a creature adds up to."""

    stats: dict[Stat, int]
    traits: frozenset[Trait]
    immune: frozenset[str]
    triggers: tuple[tuple[str, Trigger], ...]
    modifiers: tuple[tuple[str, Modifier], ...]
    """Each with the word for its source: the creature, then its gear, perks and effects."""


class Pack(ContentRecord, frozen=True, dict=True):
    id: str
    rules: Rules
    terrain: dict[str, Terrain]
    player: dict[str, Creature]
    zone: dict[str, Zone]
    mode: dict[str, Mode]
    difficulty: dict[str, Difficulty]
    words: dict[str, dict[str, str]]
    """By language, then by dotted key."""
    legend: dict[str, Mark] = {}
    hostage: dict[str, Hostage] = {}
    item: dict[str, Item] = {}
    remains: dict[str, Remains] = {}
    effect: dict[str, Effect] = {}
    room: dict[str, Room] = {}
    enemy: dict[str, Creature] = {}
    material: dict[str, Material] = {}
    layer: dict[str, Overlay] = {}
    device: dict[str, Device] = {}
    container: dict[str, Container] = {}
    guise: dict[str, Guise] = {}
    perk: dict[str, Perk] = {}
    kit: dict[str, Kit] = {}
    deck: dict[str, tuple[str, ...]] = {}
    unlock: dict[str, Unlock] = {}
    vault: dict[str, Vault] = {}
    vault_legend: dict[str, Mark] = {}
    district: dict[str, District] = {}
    objective: dict[str, Objective] = {}
    event: dict[str, Event] = {}
    tower_rule: dict[str, TowerRule] = {}
    prize: dict[str, Prize] = {}
    lieutenant: dict[str, Lieutenant] = {}
    finale: dict[str, Finale] = {}
    favour: dict[str, Favour] = {}
    aid: dict[str, Aid] = {}
    ending: dict[str, Ending] = {}
    """The first that fits is the one."""

    @cached_property
    def fragments(self) -> Counter[str]:
        """How many numbered entries each group of words has."""
        keys = (key.removesuffix(".name").rpartition(".") for key in self.words["en"])
        return Counter(group for group, _, number in keys if number.isdigit())

    @cached_property
    def catalogues(self) -> dict[str, catalogue.Catalogue]:
        """The pack's catalogue in each language, kept as each is first described."""
        return {}

    @cached_property
    def unlabelled(self) -> dict[str, tuple[str, int, tuple[str, ...]]]:
        """For each such item: its group, its place in that, and the group's guises."""
        found: dict[str, tuple[str, int, tuple[str, ...]]] = {}
        for group in {item.unlabelled for item in self.item.values()} - {""}:
            kinds = [name for name, one in self.item.items() if one.unlabelled == group]
            guises = tuple(name for name, one in self.guise.items() if one.group == group)
            found |= {kind: (group, place, guises) for place, kind in enumerate(kinds)}
        return found

    @property
    def _sources(self) -> list[Creature | Item | Perk | Effect]:
        tables = self.player, self.enemy, self.item, self.perk, self.effect
        return [one for table in tables for one in table.values()]

    @cached_property
    def awaited(self) -> frozenset[str]:
        """The events that any trigger waits for. The rules need not look for others."""
        return frozenset(trigger.on for one in self._sources for trigger in one.triggers)

    @cached_property
    def modified(self) -> frozenset[str]:
        """The activities that any modifier changes."""
        return frozenset(modifier.on for one in self._sources for modifier in _modifiers_of(one))

    @cached_property
    def families(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one.family for one in self.perk.values() if one.family))

    @cached_property
    def tiles(self) -> Tileset:
        return Tileset(self.terrain, self.material)

    @cached_property
    def build(self) -> Callable[[str, tuple[str, ...], tuple[str, ...], tuple[str, ...]], Totals]:
        """Adds a creature up from its kind, gear, perks and effects. The answers are cached."""

        @lru_cache(maxsize=4096)
        def add_up(
            kind: str, worn: tuple[str, ...], perks: tuple[str, ...], effects: tuple[str, ...]
        ) -> Totals:
            sources: dict[str, Creature | Item | Perk | Effect] = {
                f"kind.{kind}": self.creature(kind),
                **{f"kind.{one}": self.item[one] for one in worn},
                **{f"perk.{one}": self.perk[one] for one in perks},
                **{f"effect.{one}": self.effect[one] for one in effects},
            }
            parts = sources.values()
            return Totals(
                {stat: sum(one.stats.get(stat, 0) for one in parts) for stat in get_args(Stat)},
                frozenset(trait for one in parts for trait in _traits_of(one)),
                frozenset(name for one in parts for name in one.immune),
                tuple((word, each) for word, one in sources.items() for each in one.triggers),
                tuple((word, each) for word, one in sources.items() for each in _modifiers_of(one)),
            )

        return add_up

    def creature(self, kind: str) -> Creature:
        return self.enemy.get(kind) or self.player[kind]

    def mode_named(self, name: str) -> str:
        """The id of the mode that a name means. No name means the first."""
        return one_of(self.mode, name or next(iter(self.mode)), "mode")

    def difficulty_named(self, name: str) -> str:
        return one_of(self.difficulty, name or self.rules.difficulty, "difficulty")


def _traits_of(source: Creature | Item | Perk | Effect) -> tuple[Trait, ...]:
    return () if isinstance(source, Effect) else source.traits


def _modifiers_of(source: Creature | Item | Perk | Effect) -> list[Modifier]:
    named = (_TRAIT_MODIFIERS[one] for one in _traits_of(source) if one in _TRAIT_MODIFIERS)
    return [*source.modifiers, *named]
