"""Prints the JSON Schema of one of a pack's TOML files, for editors.

python -m tools.pack_schema > docs/pack.schema.json
"""

import json
from typing import Any

import msgspec

from walkup_server.content.folder import Header
from walkup_server.content.schema.pack import Pack

_REMOVED = {"const": False}


def schema() -> dict[str, Any]:
    """Nothing is required, since any part may be in another file, or be inherited."""
    _, parts = msgspec.json.schema_components([Pack, Header], ref_template="#/$defs/{name}")
    for part in parts.values():
        part["required"] = [name for name in part.get("required", ()) if name == "generator"]
    parts["Mode"]["properties"]["like"] = {"type": "string"}
    for name in ("Authored", "Vault"):
        parts[name]["properties"]["map"] = {"type": "string"}
    for part in parts.values():
        for table in part.get("properties", {}).values():
            if isinstance(entry := table.get("additionalProperties"), dict):
                table["additionalProperties"] = {"anyOf": [entry, _REMOVED]}
    whole: dict[str, Any] = parts.pop("Pack")
    tables = {name: one for name, one in whole["properties"].items() if name not in ("id", "words")}
    return whole | {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "properties": tables | {"pack": {"$ref": "#/$defs/Header"}},
        "$defs": parts,
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
