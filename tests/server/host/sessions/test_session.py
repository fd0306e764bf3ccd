import aiohttp
import pytest

from tests.support.drawn import drawn_pack, enemy
from tests.support.saves import EMPTY
from tests.support.towers import act
from walkup_client.link.errors import LinkError, TowerError
from walkup_client.link.remote import Remote
from walkup_protocol.actions import Explore, Move, Stop, Wait
from walkup_protocol.codec import JSON, MSGPACK
from walkup_protocol.messages import (
    VERSION,
    Browse,
    Command,
    Error,
    Frame,
    Hello,
    ListScores,
    Lobby,
    Refused,
    Resume,
    Resync,
    Scores,
    Snapshot,
    Start,
    Watch,
)
from walkup_server.host.config.schema import PRIVATE, Config
from walkup_shared.errors import UserError

BOTH = pytest.mark.parametrize("codec", [MSGPACK, JSON], ids=["msgpack", "json"])


@BOTH
async def test_a_snapshot_is_followed_by_numbered_frames_that_answer_commands(hosted, codec):
    await hosted.open(EMPTY)
    ada = await hosted.player(codec=codec)
    frames = [await act(ada, Move("e")) for _ in range(3)]
    assert [(frame.seq, frame.done) for frame in frames] == [(1, 1), (2, 2), (3, 3)]


async def test_a_refused_command_gets_one_answer_and_no_frame(hosted):
    await hosted.open(EMPTY)
    ada = await hosted.player()
    assert await act(ada, Move("s")) == Refused(1, "blocked")
    assert (await act(ada, Wait())).seq == 1


async def test_a_command_sent_again_after_a_reconnect_does_not_run_twice(hosted):
    ada = await hosted.player()
    await act(ada, Wait())
    await hosted.open()
    again = await hosted.visit("ada")
    snapshot = await again.ask(Resume(ada.mirror.run), Snapshot)
    assert await again.ask(Command(1, 0, Wait()), Refused) == Refused(1, "duplicate")
    assert (snapshot.last_command, snapshot.turn) == (1, 1)


async def test_commands_sent_blind_stop_counting_at_the_first_warning(hosted):
    await hosted.open(drawn_pack("@" + "." * 12 + "g", g=enemy("lookout", "e")))
    ada = await hosted.player()
    for number in range(1, 16):
        ada.send(Command(number, 0, Move("e")))
    answers = [await ada.receive() for _ in range(15)]
    warned = next(at for at, answer in enumerate(answers) if answer.warning)
    assert answers[warned + 1 :] == [Refused(n, "stale") for n in range(warned + 2, 16)] != []


async def test_a_standing_order_goes_on_by_itself_and_says_why_it_ended(hosted):
    await hosted.open(EMPTY)
    ada = await hosted.player()
    frames = [await act(ada, Explore())]
    while ada.mirror.order:
        frames.append(await ada.expect(Frame))
    assert len(frames) > 1
    assert frames[-1].stopped


@BOTH
@pytest.mark.parametrize("data", [b"", b"{", b'{"type":"command"}', b"[" * 5000])
async def test_a_malformed_message_gets_an_error_and_the_run_goes_on(hosted, codec, data):
    ada = await hosted.player(codec=codec)
    ada.link.send(data)
    assert (await ada.expect(Error)).code == "malformed"
    assert (await act(ada, Wait())).turn == 1


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (Hello(VERSION), "out_of_order"),
        (Start(mode="marathon"), "bad_setting"),
        (Start(abandon="nothing"), "unknown_run"),
        (Resume("nothing"), "unknown_run"),
        (Watch("nobody"), "not_live"),
    ],
)
async def test_a_request_that_fails_leaves_the_player_in_their_run(hosted, message, code):
    ada = await hosted.player()
    assert (await ada.ask(message, Error)).code == code
    assert (await act(ada, Wait())).turn == 1


async def test_another_version_is_told_so_and_closed(hosted):
    remote = Remote(await hosted.link())
    with pytest.raises(TowerError, match="speaks version 1"):
        await remote.introduce(Hello(VERSION + 1))
    with pytest.raises(LinkError, match="lost"):
        await remote.receive()


async def test_a_name_belongs_to_whoever_claimed_it(hosted):
    await hosted.visit("Zoë")
    with pytest.raises(TowerError, match="taken"):
        await hosted.visit("ZOE\u0308")
    assert (await hosted.visit("Zoë")).welcome.name == "Zoë"


async def test_one_account_cannot_resume_or_abandon_anothers_run(hosted):
    ada, eve = await hosted.player(), await hosted.visit("eve")
    for message in (Resume(ada.mirror.run), Start(abandon=ada.mirror.run)):
        assert (await eve.ask(message, Error)).code == "unknown_run"


async def test_a_watcher_sees_what_the_player_sees_and_can_do_nothing(hosted):
    ada, watcher = await hosted.player(), await hosted.visit(codec=JSON)
    await act(ada, Move("n"))
    await watcher.ask(Watch("ADA"), Snapshot)
    assert await act(ada, Move("n")) == await watcher.expect(Frame)
    assert (await act(watcher, Wait())).code == "not_playing"
    assert (watcher.mirror.tiles, watcher.mirror.turn) == (ada.mirror.tiles, 2)


async def test_a_client_that_has_drifted_mends_itself(hosted):
    ada = await hosted.player()
    ada.mirror.tiles = bytes(len(ada.mirror.tiles))
    ada.command(Wait())
    assert (await ada.expect(Snapshot)).turn == 1
    assert (await act(ada, Wait())).turn == 2


async def test_a_seed_that_the_player_did_not_choose_stays_secret_until_the_end(hosted):
    ada, watcher = await hosted.player(seed=None), await hosted.visit()
    (seed,) = hosted.db.execute("SELECT seed FROM run").fetchone()
    heard = [
        await watcher.ask(Browse(), Lobby),
        await watcher.ask(Watch("ada"), Snapshot),
        await act(ada, Wait()),
        await ada.ask(Resync(), Snapshot),
        await ada.ask(Browse(), Lobby),
    ]
    assert len(seed) == 32
    assert not any(seed.encode() in JSON.encode(message) for message in heard)
    await ada.ask(Start(abandon=ada.mirror.run), Snapshot)
    assert (await ada.ask(Browse(), Lobby)).profile.history[0].seed == seed


async def test_a_private_server_admits_only_whoever_has_its_secret(hosted):
    await hosted.open(secret="sesame")
    for wrong in ("", "barley"):
        with pytest.raises(UserError, match="403"):
            await hosted.link(secret=wrong)
    remote = await Remote.greet(await hosted.link(secret="sesame"), Hello(VERSION))
    assert remote.catalogue.pack == "tower"


async def test_a_socket_without_the_subprotocol_is_turned_away(hosted):
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.WSServerHandshakeError) as raised:
            await session.ws_connect(hosted.url, protocols=["walkup.v0.xml"])
    assert raised.value.status == 400


async def test_the_steps_of_an_order_are_paced_so_that_it_can_be_stopped(hosted):
    await hosted.open(EMPTY, timing={"order_step_seconds": 10})
    ada = await hosted.player()
    assert (await act(ada, Explore())).order == "explore"
    await ada.ask(ListScores(), Scores)
    assert (await act(ada, Stop())).seq == 2
    assert Config().timing.order_step_seconds == PRIVATE.timing.order_step_seconds >= 0.01


async def test_a_run_resumed_in_mid_order_is_standing_still(hosted):
    await hosted.open(EMPTY, timing={"order_step_seconds": 10})
    ada = await hosted.player()
    await act(ada, Explore())
    snapshot = await (await hosted.visit("ada")).ask(Resume(ada.mirror.run), Snapshot)
    assert (snapshot.order, snapshot.turn) == ("", 1)
