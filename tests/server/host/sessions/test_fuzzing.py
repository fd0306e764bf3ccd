"""Seeded floods of nonsense, at the decoder and at a session."""

import asyncio
import random
from contextlib import closing, suppress

import msgspec
import pytest

from tests.support.towers import act, config
from walkup_client.link.remote import Remote
from walkup_protocol.actions import Wait
from walkup_protocol.codec import JSON, MSGPACK, MalformedError
from walkup_protocol.codes import Code
from walkup_protocol.link import memory_pair
from walkup_protocol.messages import VERSION, Audience, Error, Hello, Refused, Start
from walkup_server.content.loader import built_in
from walkup_server.host.sessions.session import Session
from walkup_server.host.tower import Tower
from walkup_server.store.database import in_memory

BOTH = pytest.mark.parametrize(
    ("codec", "module"), [(MSGPACK, msgspec.msgpack), (JSON, msgspec.json)], ids=["msgpack", "json"]
)
ODDITIES = [
    None,
    True,
    -1,
    0,
    3,
    2**31 - 1,
    2**63,
    1.5,
    "",
    "ada",
    "n",
    "\x00\n",
    "é" * 1025,
    [],
    [1, 2],
    {},
]
ACTIONS = [
    {"type": "move", "toward": "n"},
    {"type": "fire", "target": 1},
    {"type": "travel", "to": [27, 20]},
    {"type": "remove", "slot": "sidearm"},
    {"type": "use", "index": 0},
    {"type": "explore"},
]


def plausible(chance, number, runs):
    return chance.choice(
        [
            *(
                {"type": "command", "id": number, "seen": number, "action": dict(one)}
                for one in ACTIONS
            ),
            {
                "type": "hello",
                "version": 1,
                "name": chance.choice(["", "ada", "fuzz"]),
                "token": "t" * 20,
            },
            {"type": "browse", "follow": True},
            {"type": "start", "seed": "s", "abandon": chance.choice(["", *runs]), "admit": "named"},
            {"type": "resume", "run": chance.choice(runs)},
            {"type": "watch", "player": chance.choice(["", "ada", "fuzz"])},
            {"type": "say", "text": "hi"},
            {"type": "moderate", "name": "ada", "stance": "block"},
            {"type": "admit", "who": "invited"},
            {"type": "set_password", "password": "short"},
            {"type": "resync"},
            {"type": "list_scores"},
        ]
    )


def mangled(chance, module, message):
    target = message.get("action", message) if chance.random() < 0.5 else message
    if chance.random() < 0.3 and message["type"] != "set_password":
        target[chance.choice(list(target))] = chance.choice(ODDITIES)
    data = bytearray(module.encode(message))
    while chance.random() < 0.15 and data:
        at = chance.randrange(len(data))
        data[at : at + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
    return bytes(data)


@BOTH
def test_the_decoder_reads_a_message_or_calls_it_malformed(codec, module):
    chance, read = random.Random(1), 0
    for number in range(20_000):
        data = mangled(chance, module, plausible(chance, number, ["run"]))
        for decode in (codec.from_server, codec.from_client):
            with suppress(MalformedError):
                read += decode(data) is not None
    assert 5_000 < read < 19_000


@BOTH
@pytest.mark.parametrize("seed", range(3))
async def test_sessions_survive_anything_and_a_bystander_notices_nothing(
    codec, module, seed, caplog
):
    chance, sessions, codes = random.Random(seed), [], set()

    def connect(encoding):
        near, far = memory_pair(encoding)
        sessions.append((near, asyncio.create_task(Session(tower, far).run())))
        return sessions[-1]

    with closing(in_memory()) as db:
        tower = Tower(db, built_in(), config(timing={"linger_seconds": 0}))
        ada = await Remote.greet(connect(MSGPACK)[0], Hello(VERSION, "ada"))
        await ada.ask(Start(seed="1"), Audience)
        fuzzers = [connect(codec) for _ in range(3)]
        for number in range(1500):
            at = chance.randrange(3)
            if fuzzers[at][1].done() or chance.random() < 0.01:
                fuzzers[at][0].close()
                fuzzers[at] = connect(codec)
            link, runs = fuzzers[at][0], [key for (key,) in db.execute("SELECT key FROM run")]
            link.send(mangled(chance, module, plausible(chance, number, runs)))
            await asyncio.sleep(0)
            while link._inbox.qsize() and (data := await link.receive()):
                if isinstance(answer := codec.from_server(data), Error | Refused):
                    codes.add(answer.code)
        assert (await act(ada, Wait())).seq == 1
        for link, session in sessions:
            link.close()
            await session
        assert (tower.visitors, tower.registry.live) == (set(), {})
    assert {Code.MALFORMED, Code.OUT_OF_ORDER, Code.UNKNOWN_RUN, "not_playing"} <= codes
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
