"""The schema of a pack, as it is published."""

import json
from pathlib import Path

import jsonschema
import pytest

from tools.pack_schema import schema

ROOT = Path(__file__).parents[4]


def test_the_published_schema_is_current_and_knows_a_wrong_key():
    assert json.loads((ROOT / "docs/pack.schema.json").read_text()) == json.loads(
        json.dumps(schema())
    )
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"enemy": {"rat": {"helth": 1}}}, schema())


def test_every_number_in_a_pack_is_bounded():
    def unbounded(shape, where):
        if isinstance(shape, dict) and shape.get("type") == "integer" and "maximum" not in shape:
            yield where
        parts = enumerate(shape) if isinstance(shape, list) else ()
        for key, part in shape.items() if isinstance(shape, dict) else parts:
            yield from unbounded(part, f"{where}/{key}")

    assert list(unbounded(schema(), "")) == []
