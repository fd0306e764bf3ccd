"""The cases, by section of the specification. Importing a section registers its cases."""

from walkup_protocol.conformance.cases import (
    commands,
    course,
    frames,
    handshake,
    intents,
    limits,
    parties,
    runs,
    spectating,
    visibility,
    wire,
)

__all__ = [
    "commands",
    "course",
    "frames",
    "handshake",
    "intents",
    "limits",
    "parties",
    "runs",
    "spectating",
    "visibility",
    "wire",
]
