import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.drawn import moves, tower
from walkup_client.bots.styles.loud import Loud
from walkup_protocol.actions import Move
from walkup_protocol.codec import JSON, MSGPACK, MalformedError
from walkup_protocol.messages import Command
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Area
from walkup_shared.geometry.grid import cell, mask_of

BOTH = pytest.mark.parametrize(
    ("codec", "module"), [(MSGPACK, msgspec.msgpack), (JSON, msgspec.json)], ids=["msgpack", "json"]
)
OPEN_TABLES = {
    "stats",
    "effects",
    "args",
    "ammo",
    "worn",
    "kinds",
    "words",
    "layers",
    "keys",
    "needs",
    "perks",
    "unlocks",
    "kit_families",
    "favours",
    "overtime",
    "lights",
}


def from_the_future(value, key=""):
    """The same message with a new field on every object, and a new event in every list of them."""
    if isinstance(value, list):
        extra = [{"type": "explosion", "radius": [3]}] if key == "events" else []
        return extra + [from_the_future(one) for one in value]
    if isinstance(value, dict):
        known = {name: from_the_future(one, name) for name, one in value.items()}
        return known if key in OPEN_TABLES else known | {"smell": {"of": ["smoke", 1]}}
    return value


@BOTH
@pytest.mark.parametrize("seed", range(3))
def test_a_client_survives_a_newer_servers_fields_and_events(codec, module, seed):
    def relayed(message):
        return codec.from_server(
            module.encode(from_the_future(module.decode(codec.encode(message))))
        )

    run = tower(seed)
    mirror = Mirror(relayed(run.view.catalogue), relayed(run.match.snapshot(0, "run", "player")))
    for action in moves(run, Loud(run.view, ""), 250):
        frame = run.do(action)
        assert relayed(frame) == frame
        mirror.apply(relayed(frame))
    assert (mirror.tiles, mirror.entities) == (run.view.tiles, run.view.entities)


@BOTH
def test_a_message_of_an_unknown_type_is_skipped(codec, module):
    assert codec.from_server(module.encode({"type": "weather", "rain": True})) is None


def test_json_has_named_fields():
    assert JSON.encode(Command(1, 0, Move("ne"))) == (
        b'{"type":"command","id":1,"seen":0,"action":{"type":"move","toward":"ne"}}'
    )


@BOTH
@given(data=st.binary(max_size=40))
def test_arbitrary_bytes_are_malformed_and_nothing_worse(codec, module, data):
    with pytest.raises(MalformedError):
        codec.from_client(data)


@pytest.mark.parametrize(
    ("codec", "data"),
    [
        (JSON, b'{"type":"browse","x":' + b"[" * 8000 + b"]" * 8000 + b"}"),
        (MSGPACK, b"\x82\xa4type\xa6browse\xa1x" + b"\x91" * 16000 + b"\xc0"),
    ],
    ids=["json", "msgpack"],
)
def test_deep_nesting_is_read_or_malformed(codec, data):
    try:
        outcome = type(codec.from_client(data)).__name__
    except MalformedError:
        outcome = "malformed"
    assert outcome in ("Browse", "malformed")


@given(st.sets(st.builds(cell, st.integers(0, 62), st.integers(0, 31))))
def test_an_area_holds_exactly_its_tiles(members):
    assert Area.of(mask_of(members)).mask() == mask_of(members)
