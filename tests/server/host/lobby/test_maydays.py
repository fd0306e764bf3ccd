"""A Mayday, from the call to its result."""

import pytest

from tests.support.drawn import drawn_pack, enemy
from tests.support.parties import caught_up, denial
from tests.support.screens import sit
from tests.support.towers import act, crash, until
from walkup_client.link.errors import TowerError
from walkup_protocol.actions import Move, Stairs, Surrender, Wait
from walkup_protocol.codec import JSON
from walkup_protocol.messages import (
    Abandon,
    Admit,
    Answer,
    Audience,
    Browse,
    Chat,
    Error,
    Fetch,
    Join,
    Lead,
    Lobby,
    Moderate,
    Resume,
    Say,
    Snapshot,
    Start,
    Tape,
    Watch,
)

# The way up is clear until the fourth floor, where a bruiser waits behind a door.
CLIMB = drawn_pack("@<", "@<", "@<", "@....\n+####\ng####", g=enemy("bruiser", "n"))


async def captured(hosted, **settings):
    await hosted.open(CLIMB, **settings)
    ada = await hosted.visit("ada")
    await ada.ask(Start(mayday=True), Audience)
    await act(ada, *[Move("e"), Stairs("up")] * 3, Move("s"))
    while ada.mirror.state != "mayday":
        await act(ada, Wait())
    return ada


async def set_out(hosted, name, request):
    """A rescuer, one step from the captive."""
    rescuer = await hosted.visit(name)
    await rescuer.ask(request, Audience)
    assert (rescuer.mirror.place.floor, (await act(rescuer, Stairs("down"))).code) == (
        2,
        "no_stairs",
    )
    await act(rescuer, *[Move("e"), Stairs("up")] * 2)
    while rescuer.mirror.having_role("hostage")[0].at[0] > rescuer.mirror.at[0] + 1:
        await act(rescuer, Move("e"))
    return rescuer


async def test_a_mayday_is_on_the_board_and_its_answer_resumes_the_run_and_credits_both(hosted):
    ada = await captured(hosted)
    assert await denial(ada, Answer(ada.party.call.code)) == "wrong_code"
    (call,) = (await (await hosted.visit("bob")).ask(Browse(), Lobby)).calls
    assert (call.player, call.floor, call.code) == ("ada", 4, "")
    bob = await set_out(hosted, "bob", Answer(run=call.run))
    await act(bob, Move("e"))
    lobby = await bob.expect(Lobby)
    assert (bob.mirror.summary.outcome, lobby.profile.maydays_answered, lobby.calls) == (
        "rescued",
        1,
        (),
    )
    (seed,) = hosted.db.execute("SELECT DISTINCT seed FROM run").fetchone()
    assert seed.encode() not in JSON.encode(lobby)
    while ada.mirror.state != "ready":
        await ada.receive()
    assert (ada.mirror.vitals.health, ada.party.rescuer) == (30, "bob")

    assert await denial(bob, Join(run=call.run)) == "not_live"
    ada.send(Lead("let_rescuer_in"))
    await caught_up(ada)
    await bob.ask(Join(run=(await bob.ask(Browse(), Lobby)).parties[0].id), Snapshot)
    assert bob.mirror.place.floor == 4
    assert (await ada.ask(Browse(), Lobby)).profile.times_rescued == 1


async def test_there_is_one_rescue_and_the_score_is_marked(hosted):
    ada = await captured(hosted)
    await act(await set_out(hosted, "bob", Answer(ada.party.call.code)), Move("e"))
    while ada.mirror.state != "ready":
        await ada.receive()
    while not ada.mirror.summary:
        await act(ada, Move("s"))
    assert [run.rescuer for run in (await ada.expect(Lobby)).best] == ["bob"]


async def test_two_rescuers_racing_cannot_free_one_captive_twice(hosted):
    code = (await captured(hosted)).party.call.code
    racers = [await set_out(hosted, name, Answer(code)) for name in ("bob", "cy")]
    for racer in racers:
        racer.command(Move("e"))
    profiles = [(await racer.expect(Lobby)).profile for racer in racers]
    assert sorted(profile.maydays_answered for profile in profiles) == [0, 1]
    assert await denial(racers[1], Answer(code)) == "used_code"


async def test_the_captive_can_watch_and_chat_and_a_restart_loses_nothing(hosted):
    code = (await captured(hosted)).party.call.code
    ada = await crash(hosted, pack=CLIMB)
    (saved,) = (await ada.ask(Browse(), Lobby)).saved
    await ada.ask(Resume(saved.id), Audience)
    bob = await set_out(hosted, "bob", Answer(code))
    await caught_up(ada)
    await ada.ask(Watch(run=ada.party.rescuers[0].id), Snapshot)
    ada.send(Say("hurry"))
    await bob.expect(Chat)
    await act(bob, Move("e"))
    ada = await crash(hosted, pack=CLIMB)
    await ada.ask(Resume(saved.id), Snapshot)
    assert ada.mirror.state == "ready"


async def test_a_captive_who_could_watch_a_private_rescue_can_have_its_recording(hosted):
    ada = await captured(hosted)
    bob = await hosted.visit("bob")
    await bob.ask(Answer(ada.party.call.code), Audience)
    rescue = bob.mirror.run
    await bob.ask(Admit("invited"), Audience)
    assert (await ada.ask(Watch("bob"), Snapshot)).run == rescue
    await bob.ask(Start(abandon=rescue), Audience)
    eve, ada = await hosted.visit("eve"), await hosted.visit("ada")
    assert (await ada.ask(Fetch(rescue), Tape)).run == rescue
    assert await denial(eve, Fetch(rescue)) == "unknown_run"


async def test_giving_up_lets_the_death_stand_and_recalls_the_rescuer(hosted):
    ada = await captured(hosted)
    code = ada.party.call.code
    bob = await set_out(hosted, "bob", Answer(code))
    assert (await act(ada, Surrender())).summary.killed_by == "bruiser"
    await bob.expect(Lobby)
    assert bob.mirror.summary.outcome == "recalled"
    with pytest.raises(TowerError, match="given up"):
        await bob.ask(Answer(code), Snapshot)


async def test_an_unanswered_mayday_expires_with_nobody_connected(hosted):
    ada = await captured(hosted, timing={"mayday_seconds": 0.5})
    code = ada.party.call.code
    await ada.ask(Browse(), Lobby)
    await until(lambda: hosted.db.execute("SELECT outcome FROM run").fetchone() == ("died",))
    with pytest.raises(TowerError, match="has expired"):
        await (await hosted.visit("bob")).ask(Answer(code), Snapshot)
    assert hosted.tower.registry.live == {}


async def test_a_call_is_offered_to_each_player_once_and_never_to_one_who_is_blocked(hosted):
    ada = await captured(hosted)
    bob, eve, call = (
        await hosted.visit("bob"),
        await hosted.visit("eve"),
        Answer(ada.party.call.code),
    )
    await ada.ask(Moderate("eve", "block"), Audience)
    assert len((await bob.ask(Browse(), Lobby)).calls) == 1
    assert "closed" in (await eve.ask(call, Error)).detail
    rescue = (await bob.ask(call, Snapshot)).run
    assert await denial(bob, call) == "used_code"
    await bob.ask(Abandon(rescue), Lobby)
    assert await denial(bob, call) == "used_code"
    assert bob.lobby.calls == (await eve.ask(Browse(), Lobby)).calls == ()


async def test_a_captive_in_the_lobby_hears_of_the_rescue(hosted):
    ada = await captured(hosted)
    call = Answer(ada.party.call.code)
    await ada.ask(Browse(), Lobby)
    ui = await sit(hosted, "ada")
    assert "Mayday out: floor 4" in ui.text
    bob = await set_out(hosted, "bob", call)
    await ui.until("Somebody has set out")
    await ui.press("enter")
    assert "Help is coming" in ui.text
    await act(bob, Move("e"))
    await ui.until("bob freed you")


@pytest.mark.parametrize(
    ("admit", "said"), [("anyone", "lobby's board"), ("invited", "on no board")]
)
async def test_a_captive_is_told_whether_the_call_is_on_the_board(hosted, admit, said):
    ada = await captured(hosted)
    await ada.ask(Admit(admit), Audience)
    ui = await sit(hosted, "ada")
    await ui.press("enter")
    await ui.until(said)
