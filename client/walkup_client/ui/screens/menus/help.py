"""Help: the keys as they are bound, and the rules in brief."""

from itertools import zip_longest

from walkup_client.ui.cells.canvas import BOLD, WIDE, Span, padded, wrap
from walkup_client.ui.cells.palette import BLUE, GOLD, parse
from walkup_client.ui.cells.terrain_glyphs import symbol
from walkup_client.ui.hud.surroundings import SURVEYS
from walkup_client.ui.widgets.pager import Page
from walkup_shared.geometry.grid import DIRECTIONS
from walkup_shared.language.templates import sentence

_UNLISTED = ("move_", "run_", "list_", "previous", "drop", "help", "confirm")
_ROSE = (("nw", "n", "ne"), ("w", "", "e"), ("sw", "s", "se"))
_TOPICS = (
    "cones",
    "states",
    "noise",
    "hiding",
    "cover",
    "tactics",
    "heat",
    "building",
    "furniture",
    "locks",
    "body",
    "things",
    "time",
    "hostages",
    "tower",
    "map",
    "party",
    "mouse",
    "replays",
    "saving",
)


class Help(Page):
    title = "help.title"
    opener = "help"

    def rows(self, width: int) -> list[list[Span]]:
        say = self.context.say
        spoken = self.context.style.spoken
        rows = [[], *self._moving(width), []]
        intents = [one for one in self.context.keys.bindings if not one.startswith(_UNLISTED)]
        across = 1 if width < WIDE - 4 else 2
        tall = -(-len(intents) // across)
        for row in range(tall):
            rows.append(
                [span for one in intents[row::tall] for span in self._key(one, width // across)]
            )
        if not spoken:
            rows += [[], [Span(say("help.legend.title"), BLUE, BOLD)], *self._legend(width)]
            rows += self._glossary(width)
        rows += [[], [Span(say("help.lists"), BLUE, BOLD)]]
        rows += [self._key(intent, width) for intent in SURVEYS]
        for topic in [one for one in _TOPICS if say(f"help.{one}.text")]:
            rows += [[], [Span(say(f"help.{topic}.title"), BLUE, BOLD)]]
            rows += [[Span(line)] for line in wrap(say(f"help.{topic}.text"), width)]
        return rows

    def _glossary(self, width: int) -> list[list[Span]]:
        """The layers and the effects, in the pack's own words."""
        say, catalogue = self.context.say, self.context.remote.catalogue
        entries = [
            (Span(symbol(one.look, self.context.style), parse(one.look.colour)), f"layer.{name}")
            for name, one in catalogue.layers.items()
        ]
        entries += [
            (Span(" "), key.removesuffix(".about"))
            for key in catalogue.words
            if key.startswith("effect.") and key.endswith(".about")
        ]
        rows: list[list[Span]] = [[]]
        for glyph, word in entries:
            head = [glyph, Span(" " + padded(sentence(say(f"{word}.name")), 17), GOLD)]
            for line in wrap(say(f"{word}.about"), width - 19):
                rows.append([*head, Span(line)])
                head = [Span(" " * 19)]
        return rows

    def _legend(self, width: int) -> list[list[Span]]:
        catalogue, style = self.context.remote.catalogue, self.context.style
        terrain, kinds = catalogue.terrain[1:], catalogue.kinds.values()
        groups = {
            "cover": [one.look for one in terrain if one.cover],
            "tall": [one.look for one in terrain if one.opaque and not one.joins],
            "ways": [one.look for one in terrain if one.stairs or one.opens or one.closes],
            "fixtures": [one.look for one in terrain if {"target", "switches"} & set(one.traits)],
            "hiding": [
                one.look for one in terrain if {"hideout", "hides_crouched"} & set(one.traits)
            ],
            "containers": [one.look for one in kinds if one.role == "container"],
            "traps": [one.look for one in kinds if "disarms" in one.traits],
            "hostage": [one.look for one in kinds if one.role == "hostage"],
            "gear": [one.look for one in kinds if one.slot],
            "supplies": [one.look for one in kinds if one.role == "item" and not one.slot],
        }
        rows = []
        for name, members in [pair for pair in groups.items() if pair[1]]:
            colours = {symbol(look, style): parse(look.colour) for look in members}
            glyphs = [Span(f"{glyph} ", colour) for glyph, colour in colours.items()]
            label = Span(padded(self.context.say(f"help.legend.{name}"), 38))
            rows += [[label, *glyphs]] if 38 + 2 * len(glyphs) <= width else [[label], glyphs]
        return rows

    def _moving(self, width: int) -> list[list[Span]]:
        """The letters and the digits that move, each laid out as a compass rose."""
        bindings, say = self.context.keys.bindings, self.context.say
        if self.context.style.spoken:
            ways = (
                f"{say(f'compass.{way}')} {_nth(bindings[f'move_{way}'], 0)}" for way in DIRECTIONS
            )
            return [
                [Span(line)] for line in wrap(f"{', '.join(ways)}. {say('help.moving')}", width)
            ]
        roses = [
            "    ".join(
                " ".join(_nth(bindings[f"move_{way}"], layer) if way else "@" for way in row)
                for layer in (0, 1)[: 1 + bool(bindings["move_n"][2:])]
            )
            for row in _ROSE
        ]
        text = wrap(self.context.say("help.moving"), width - 19)
        return [
            [Span(rose.ljust(19), GOLD, BOLD), Span(line)]
            for rose, line in zip_longest(roses, text, fillvalue="")
        ]

    def _key(self, intent: str, width: int) -> list[Span]:
        key = self.context.key_for(intent)
        meaning = self.context.say(f"intent.{intent}")
        return [Span(padded(key + " ", 6), GOLD, BOLD), Span(padded(meaning, width - 6))]


def _nth(keys: tuple[str, ...], layer: int) -> str:
    """Of the keys that are one character."""
    return [*(key for key in keys if len(key) == 1), " ", " "][layer]
