"""Help: the keys as they are bound, and the rules in brief."""

from collections.abc import Callable, Iterable, Iterator

from walkup_client.ui.descriptions.blocks import Bearing, Block, Compass, Heading, Terms, paragraph
from walkup_client.ui.descriptions.text import Icon, Line, Text
from walkup_client.ui.hud.surroundings import SURVEYS
from walkup_client.ui.state.explanations import about
from walkup_client.ui.state.terrain_classes import class_of, look_of_terrain
from walkup_client.ui.widgets.pager import PageScreen
from walkup_protocol.catalogue import Kind, Look, Terrain
from walkup_shared.geometry.grid import DIRECTIONS
from walkup_shared.language.templates import sentence

_UNLISTED = ("move_", "run_", "list_", "previous", "drop", "help", "confirm")
_TOPICS = (
    "cones",
    "states",
    "noise",
    "hiding",
    "cover",
    "tactics",
    "under_fire",
    "squads",
    "heat",
    "clock",
    "marks",
    "building",
    "furniture",
    "locks",
    "body",
    "things",
    "builds",
    "time",
    "hostages",
    "favours",
    "tower",
    "lieutenants",
    "map",
    "party",
    "mouse",
    "replays",
    "saving",
)
_OF_A_CLIMB = ("clock", "marks", "favours", "lieutenants")
"""The topics that are only for a game with a clock and favours."""
_TERRAIN_GROUPS: dict[str, Callable[[Terrain], object]] = {
    "cover": lambda tile: class_of(tile) == "cover",
    "tall": lambda tile: class_of(tile) == "tall",
    "ways": lambda tile: tile.stairs or tile.opens or tile.closes,
    "fixtures": lambda tile: {"target", "switches"} & set(tile.traits),
    "hiding": lambda tile: {"hideout", "hides_crouched"} & set(tile.traits),
}
_KIND_GROUPS: dict[str, Callable[[Kind], object]] = {
    "containers": lambda kind: kind.role == "container",
    "traps": lambda kind: "disarms" in kind.traits,
    "hostage": lambda kind: kind.role == "hostage",
    "gear": lambda kind: kind.slot,
    "supplies": lambda kind: kind.role == "item" and not kind.slot,
}
_MOST_DRAWINGS = 12


class Help(PageScreen):
    title = "help.title"
    opener = "help"

    def blocks(self) -> Iterator[Block]:
        say, bindings = self.context.say, self.context.keys.bindings
        is_touch = self.context.style.touch
        yield paragraph(say("help.moving")) if is_touch else self._moving()
        unlisted: tuple[str, ...] = _UNLISTED
        unlisted += () if self._has_a_climb else ("favours", "climb")
        unlisted += () if self.context.hosted else ("chat", "audience")
        yield self._keys([one for one in bindings if not one.startswith(unlisted)])
        yield Heading(say("help.legend.title"))
        yield Terms(tuple(self._legend()))
        yield Terms(tuple(self._glossary()))
        if not is_touch:
            yield Heading(say("help.lists"))
            yield self._keys(SURVEYS)
        for topic in _TOPICS:
            if text := self._text(topic):
                yield Heading(say(f"help.{topic}.title"))
                yield paragraph(text)

    @property
    def _has_a_climb(self) -> bool:
        catalogue = self.context.remote.catalogue
        return bool(catalogue.favours or catalogue.overtime)

    def _text(self, topic: str) -> str:
        say, catalogue = self.context.say, self.context.remote.catalogue
        keys = {one: self.context.key_for(one) for one in ("finds", "favours", "climb", "confirm")}
        if topic in _OF_A_CLIMB:
            return say(f"help.{topic}.text", **keys) if self._has_a_climb else ""
        if topic == "heat" and self._has_a_climb:
            return say("help.heat.by_deeds", **keys)
        if topic != "builds":
            return say(f"help.{topic}.text")
        if not catalogue.families:
            return ""
        text = say(
            "help.builds.text",
            perks=say("perks.title"),
            key=self.context.key_for("abilities"),
            count=catalogue.figures.to_capstone,
        )
        if self._has_a_climb:
            text = f"{say('help.builds.earned')} {text}"
        families = [f"family.{one}" for one in catalogue.families]
        return "\n".join([text, *(f"{say(f'{one}.name')}: {about(say, one)}" for one in families)])

    def _moving(self) -> Compass:
        """The keys that move and are one character: a letter, or a digit."""
        say, bindings = self.context.say, self.context.keys.bindings
        bearings = tuple(
            Bearing(
                way,
                say(f"compass.{way}"),
                tuple(key for key in bindings[f"move_{way}"] if len(key) == 1),
            )
            for way in DIRECTIONS
        )
        return Compass(bearings, say("help.moving"))

    def _keys(self, intents: Iterable[str]) -> Terms:
        say, key_for = self.context.say, self.context.key_for
        entries = tuple(
            ((Text(key_for(one), "accent", strong=True),), (Text(say(f"intent.{one}")),))
            for one in intents
        )
        return Terms(entries, brief=True)

    def _glossary(self) -> Iterator[tuple[Line, Line]]:
        """The layers and the effects, in the pack's own words."""
        say, catalogue = self.context.say, self.context.remote.catalogue
        looks = {f"layer.{name}": one.look for name, one in catalogue.layers.items()}
        looks |= {
            key.removesuffix(".about"): Look(" ", "")
            for key in catalogue.words
            if key.startswith("effect.") and key.endswith(".about")
        }
        for word, look in looks.items():
            name = Text(sentence(say(f"{word}.name")), "accent")
            yield (Icon(look, word), name), (Text(say(f"{word}.about")),)

    def _legend(self) -> Iterator[tuple[Line, Line]]:
        """Glyphs that are alike are shown once. Drawings all differ, so only the first few are."""
        catalogue, style = self.context.remote.catalogue, self.context.style
        terrain = {Icon(look_of_terrain(o), f"terrain.{o.id}"): o for o in catalogue.terrain[1:]}
        kinds = {Icon(one.look, f"kind.{name}"): one for name, one in catalogue.kinds.items()}
        groups = {
            name: [icon for icon, tile in terrain.items() if holds(tile)]
            for name, holds in _TERRAIN_GROUPS.items()
        } | {
            name: [icon for icon, kind in kinds.items() if holds(kind)]
            for name, holds in _KIND_GROUPS.items()
        }
        for name, icons in groups.items():
            if style.graphical and not style.glyphs:
                shown = tuple(icons[:_MOST_DRAWINGS])
            else:
                shown = tuple({one.look.glyph: one for one in icons}.values())
            if shown:
                yield (Text(self.context.say(f"help.legend.{name}")),), shown
