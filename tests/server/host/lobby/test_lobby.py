"""The lists that a visitor is shown."""

from tests.support.saves import DEADLY, EMPTY, die
from tests.support.towers import act, get
from walkup_protocol.actions import Move, Wait
from walkup_protocol.messages import (
    Browse,
    Lobby,
    Resume,
    Snapshot,
    Start,
    Watch,
)


async def test_the_next_run_goes_round_those_that_may_be_watched(hosted):
    for name, admit in (("ada", "anyone"), ("bob", "invited"), ("cy", "anyone")):
        await hosted.player(name, admit=admit)
    watcher = await hosted.visit()
    assert [(await watcher.ask(Watch(), Snapshot)).player for _ in range(3)] == ["ada", "cy", "ada"]


async def test_a_private_run_is_in_no_list_while_it_lives_or_after(hosted):
    await hosted.open(DEADLY)
    ada = await hosted.player(admit="invited")
    assert await get(hosted, "/api/live") == {"playing": 0, "live": []}
    assert (await die(ada)).profile.runs == 1
    assert await get(hosted, "/api/scores") == {"tables": [], "endings": []}


async def test_a_busy_lobby_sends_merged_updates_and_none_to_whoever_is_behind(hosted):
    await hosted.open(EMPTY, timing={"lobby_seconds": 0.2})
    ada, follower = await hosted.player(), await hosted.visit()
    await follower.ask(Browse(follow=True), Lobby)
    await act(ada, *[Wait()] * 200)
    updates = [await follower.expect(Lobby)]
    while updates[-1].live[0].turn < 200:
        updates.append(await follower.expect(Lobby))
    assert len(updates) < 40

    other = await hosted.visit("other")
    await other.ask(Browse(follow=True), Lobby)
    (stalled,) = (one.link for one in hosted.tower.visitors if one.account is None)
    stalled.__class__, sent = type("Behind", (type(stalled),), {"unsent": 1}), []
    stalled.send = sent.append
    for _ in range(2):
        await act(ada, Wait())
        await other.expect(Lobby)
    assert sent == []


async def test_bots_and_chosen_seeds_rank_apart_and_rescues_rank_first(hosted):
    await hosted.open(DEADLY)
    await die(await hosted.player("idle", seed=None))
    await act(hero := await hosted.player("hero", seed=None), Move("w"))
    await die(hero)
    await die(await hosted.player("chooser"))
    await die(await hosted.player("robot", seed=None, bot=True))
    lent = await hosted.player("lender", seed=None)
    await (borrower := await hosted.visit("lender", bot=True)).ask(
        Resume(lent.mirror.run), Snapshot
    )
    lobby = await die(borrower)
    tables = (await get(hosted, "/api/scores"))["tables"]
    assert {table["board"]: [run["player"] for run in table["runs"]] for table in tables} == {
        "people": ["hero", "idle"],
        "seeded": ["chooser"],
        "bots": ["robot", "lender"],
    }
    assert [run.player for run in lobby.best] == ["hero", "idle"]
    assert lobby.endings[0].player == "lender"


async def test_a_followed_lobby_keeps_up_with_the_accounts_other_links(hosted):
    ada, follower = await hosted.player(), await hosted.visit("ada")
    await follower.ask(Browse(follow=True), Lobby)
    await act(ada, Wait())
    await ada.ask(Start(abandon=ada.mirror.run), Snapshot)
    while [run.id for run in follower.lobby.saved] != [ada.mirror.run]:
        await follower.expect(Lobby)
    assert follower.lobby.profile.runs == 1
