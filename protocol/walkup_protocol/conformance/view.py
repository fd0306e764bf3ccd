"""A view rebuilt from plain messages by the letter of the specification, apart from `Mirror`."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias
from zlib import crc32

Message: TypeAlias = dict[str, Any]
Tile: TypeAlias = tuple[int, int]

WHOLE_FIELDS = (
    "place",
    "turn",
    "at",
    "sight",
    "vitals",
    "kit",
    "tally",
    "order",
    "summary",
    "crew",
    "marks",
    "climb",
)
"""Those that a frame replaces outright."""


def tiles_of(area: list[Any]) -> set[Tile]:
    x, y, rows = area
    return {
        (x + i, y + j)
        for j, row in enumerate(rows)
        for i in range(row.bit_length())
        if row >> i & 1
    }


def strips_of(message: Message) -> dict[Tile, int]:
    return {
        (x + i, y): value
        for x, y, values in message.get("tiles", [])
        for i, value in enumerate(values)
    }


@dataclass(frozen=True)
class View:
    fields: Message = field(default_factory=dict)
    tiles: dict[Tile, int] = field(default_factory=dict)
    entities: dict[int, Message] = field(default_factory=dict)
    layers: Message = field(default_factory=dict)

    def after(self, message: Message) -> "View":
        fresh = "place" in message
        gone = message.get("gone", [])
        kept = {} if fresh else {key: one for key, one in self.entities.items() if key not in gone}
        layers = ({} if fresh else self.layers) | message.get("layers", {})
        fields = self.fields | {name: message[name] for name in WHOLE_FIELDS if name in message}
        if not message.get("marks", not fresh):
            fields.pop("marks", None)
        return View(
            fields,
            ({} if fresh else self.tiles) | strips_of(message),
            kept | {one["id"]: one for one in message.get("entities", [])},
            {name: area for name, area in layers.items() if tiles_of(area)},
        )

    @property
    def sight(self) -> set[Tile]:
        return tiles_of(self.fields["sight"])

    def rows(self) -> list[bytes]:
        place = self.fields["place"]
        return [
            bytes(self.tiles.get((x, y), 0) for x in range(place["width"]))
            for y in range(place["height"])
        ]

    def checksum(self) -> int:
        places = [
            (0, self.fields["at"]),
            *sorted((key, one["at"]) for key, one in self.entities.items()),
        ]
        listing = "".join(f"{key},{x},{y};" for key, (x, y) in places)
        return crc32(b"".join(self.rows()) + listing.encode())

    def published(self) -> Message:
        """The form in which recorded streams give their expected views."""
        entities = [self.entities[key] for key in sorted(self.entities)]
        rows = [row.hex() for row in self.rows()]
        return self.fields | {"rows": rows, "entities": entities, "layers": self.layers}
