"""docs/protocol.md, the schema and the recorded streams agree with the code."""

import json
import re
from base64 import b64decode
from pathlib import Path
from typing import get_args

import aiohttp
import jsonschema
import msgspec
import pytest

from tests.support.drawn import drawn_pack, enemy
from walkup_protocol import actions, events, messages
from walkup_protocol.codec import JSON, MSGPACK
from walkup_protocol.codes import Code
from walkup_protocol.conformance import runner
from walkup_protocol.mirror import Mirror
from walkup_protocol.schema import schema
from walkup_protocol.states import ALLOWED
from walkup_protocol.view import Area
from walkup_server.game.model.outcomes import Refusal
from walkup_server.host.sessions.connection import _COSTS
from walkup_server.host.sessions.session import _FILE_COST
from walkup_shared.geometry.grid import STRIDE

DOCS = Path(__file__).parents[2] / "docs"
SPECIFICATION = (DOCS / "protocol.md").read_text()
STREAMS = pytest.mark.parametrize("name", ["climb", "death", "joined-late"])


def tags(kinds):
    return {kind.__struct_config__.tag for kind in kinds}


def stream(name):
    return [
        json.loads(line) for line in (DOCS / "streams" / f"{name}.jsonl").read_text().splitlines()
    ]


def test_the_published_schema_is_the_generated_one():
    assert json.loads((DOCS / "protocol.schema.json").read_text()) == json.loads(
        json.dumps(schema())
    )


def test_every_case_names_a_rule_and_every_rule_for_servers_has_a_case():
    rules = re.findall(r"^- \*\*([A-Z]\d+)\*\*", SPECIFICATION, re.MULTILINE)
    assert len(rules) == len(set(rules))
    tested = {trial.case.rule for trial in runner.trials(disruptive=True)}
    assert tested == {rule for rule in rules if rule[0] not in "KO"}


def test_every_message_action_event_and_code_is_specified():
    unions = (messages.ClientMessage, messages.ServerMessage, actions.Action, events.Event)
    names = {*Code, *Refusal, *(tag for union in unions for tag in tags(get_args(union)))}
    assert [name for name in names if f"`{name}`" not in SPECIFICATION] == []


@pytest.mark.parametrize("state", ALLOWED)
def test_the_table_of_states_is_the_servers(state):
    row = re.search(rf"^\| {state} \|(.*)\|$", SPECIFICATION, re.MULTILINE)[1]
    assert set(re.findall(r"`(\w+)`", row)) == tags(ALLOWED[state])


def matches(shown, real):
    """An example may put "…" for a value, and leave out the rest of an object that has that key."""
    if isinstance(shown, dict):
        keys = shown.keys() - {"…"}
        fits = keys <= real.keys() if "…" in shown else keys == real.keys()
        return fits and all(matches(shown[key], real[key]) for key in keys)
    if isinstance(shown, list):
        return len(shown) == len(real) and all(map(matches, shown, real))
    return shown in ("…", real)


async def test_the_example_exchange_is_real(hosted):
    await hosted.open(drawn_pack("@+g", g=enemy("lookout", "e")))
    lines = re.findall(r"^([→←]) (.*(?:\n  .*)*)", SPECIFICATION, re.MULTILINE)
    assert len(lines) > 12
    async with aiohttp.ClientSession() as session:
        socket = await session.ws_connect(hosted.url, protocols=[JSON.subprotocol])
        for arrow, text in lines:
            if arrow == "→":
                await socket.send_str(text)
            else:
                real = await socket.receive_json(timeout=20)
                assert matches(json.loads(text), real), json.dumps(real)


@STREAMS
def test_recorded_messages_fit_the_schema(name):
    published = json.loads((DOCS / "protocol.schema.json").read_text())
    validator = jsonschema.Draft202012Validator(published)
    for line in stream(name)[:40]:
        validator.validate(line["json"])
    assert not validator.is_valid({"type": "frame", "seq": "one"})


@STREAMS
def test_a_mirror_fed_a_recorded_stream_shows_the_expected_views(name):
    lines, checked = stream(name), 0
    decoded = [MSGPACK.from_server(b64decode(line["msgpack"])) for line in lines]
    assert decoded == [JSON.from_server(json.dumps(line["json"]).encode()) for line in lines]
    mirror = Mirror(*decoded[:2])
    for line, frame in zip(lines[2:], decoded[2:], strict=True):
        mirror.apply(frame)
        if expected := line.get("view"):
            rows = range(0, len(mirror.tiles), STRIDE)
            assert [mirror.tiles[at : at + mirror.place.width].hex() for at in rows] == expected[
                "rows"
            ]
            built = {key: getattr(mirror, key) for key in expected.keys() - {"rows", "sight"}}
            built["layers"] = {name: Area.of(mask) for name, mask in mirror.layers.items()}
            built["entities"] = [mirror.entities[key] for key in sorted(mirror.entities)]
            assert json.loads(msgspec.json.encode(built)).items() <= expected.items()
            checked += 1
    assert checked


def rows_under(heading):
    """The cells of each row of the table whose first column has this heading."""
    table = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", SPECIFICATION, re.MULTILINE)[1]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()]


def quoted(text):
    return set(re.findall(r"`(\w+)`", text))


def kinds_in(union):
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


def names_of(kind):
    return set(kind.__struct_encode_fields__)


def test_the_table_of_the_view_has_every_field():
    listed = quoted(" ".join(row[0] for row in rows_under("field")))
    assert listed - {"events"} == names_of(messages.Changes) - {"seq", "checksum"}


@pytest.mark.parametrize(
    ("heading", "union"),
    [
        ("from a client", messages.ClientMessage),
        ("from a server", messages.ServerMessage),
        ("event", events.Event),
    ],
)
def test_a_table_of_messages_has_every_field_and_marks_the_required(heading, union):
    view = names_of(messages.Changes) - {"seq", "checksum"}
    expected = {
        f"`{tag}`": {
            f"**`{field.encode_name}`**" if field.required else f"`{field.encode_name}`"
            for field in msgspec.structs.fields(kind)
            if not (issubclass(kind, messages.Changes) and field.name in view)
        }
        for tag, kind in kinds_in(union).items()
        if tag != "catalogue"
    }
    assert {row[0]: set(row[1].split()) for row in rows_under(heading)} == expected


def test_the_table_of_actions_has_every_field():
    rows = {tag: quoted(row[1]) for row in rows_under("action") for tag in quoted(row[0])}
    kinds = kinds_in(actions.Action)
    assert rows.keys() == kinds.keys()
    assert [tag for tag, kind in kinds.items() if names_of(kind) - rows[tag]] == []


def test_the_costs_of_messages_are_the_servers():
    rows = {row[0].strip("`"): row for row in rows_under("from a client")}
    costs = {tag: _COSTS.get(kind, 1) for tag, kind in kinds_in(messages.ClientMessage).items()}
    assert {tag: int(row[2]) for tag, row in rows.items()} == costs
    assert f"costs {_FILE_COST} more" in rows["fetch"][3]


def test_a_layer_is_removed_as_the_page_says():
    empty = re.search(r"the empty area `(.+?)` is removed", SPECIFICATION)[1]
    assert json.loads(empty) == json.loads(msgspec.json.encode(Area.of(0)))
    catalogue, snapshot = (
        MSGPACK.from_server(b64decode(one["msgpack"])) for one in stream("climb")[:2]
    )
    layers = {"fire": Area.of(1), "smoke": Area.of(2)}
    mirror = Mirror(catalogue, msgspec.structs.replace(snapshot, layers=layers))
    frame = {"type": "frame", "seq": snapshot.seq + 1, "checksum": snapshot.checksum}
    frame["layers"] = {"fire": json.loads(empty)}
    mirror.apply(JSON.from_server(json.dumps(frame).encode()))
    assert mirror.layers == {"smoke": 2}
