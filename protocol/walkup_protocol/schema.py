"""The JSON Schema of the messages. `python -m walkup_protocol.schema` prints it."""

import json
from typing import Any

import msgspec

from walkup_protocol.messages import VERSION, ClientMessage, ServerMessage


def schema() -> dict[str, Any]:
    (client, server), parts = msgspec.json.schema_components((ClientMessage, ServerMessage))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Walkup protocol, version {VERSION}",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": {"ClientMessage": client, "ServerMessage": server, **dict(sorted(parts.items()))},
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
