"""What watchers get, what they cannot do, and how a player controls them."""

import unicodedata

from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.journey import wander
from walkup_protocol.conformance.peer import Peer
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import check, same


@case("S1")
async def a_watcher_joins_in_mid_run_and_knows_what_the_player_knows(harness: Harness) -> None:
    player = await harness.playing()
    async for _ in wander(player, 3):
        pass
    watcher = await harness.watching(player)
    check(watcher.snapshot.get("watching"), "`watching` is not set")
    same((watcher.seq, watcher.view), (player.seq, player.view), "the watcher's view")


@case("S1")
async def a_run_can_be_found_by_its_players_name(harness: Harness) -> None:
    player, guest = await harness.playing(), await harness.guest()
    snapshot = await guest.ask("watch", "snapshot", player=harness.player.name.upper())
    same(snapshot["run"], player.run, "the run")


@case("S2")
async def a_watcher_gets_the_players_frames_byte_for_byte(harness: Harness) -> None:
    player = await harness.playing()
    watcher = await harness.watching(player)
    async for _ in wander(player, 4):
        await watcher.expect("frame")
        same(watcher.raw[-1], player.raw[-1], "the watcher's frame")


@case("S3")
async def a_watchers_commands_do_nothing(harness: Harness) -> None:
    player = await harness.playing()
    for watcher in (await harness.watching(player), await harness.watching(player, named=True)):
        for kind in ("wait", "stop"):
            same((await watcher.act(kind)).get("code"), "not_playing", "the refusal")
    same(await player.drain(), [], "what the player was sent")


@case("S3")
async def a_watcher_cannot_moderate(harness: Harness) -> None:
    watcher = await harness.watching(await harness.playing(), named=True)
    await watcher.is_denied("out_of_order", "admit", who="invited")
    await watcher.is_denied("out_of_order", "moderate", name=harness.player.name, stance="mute")


@case("S3")
async def watchers_coming_and_going_change_no_frame(harness: Harness) -> None:
    journey, player = await harness.journey(), await harness.playing()
    watcher = await harness.watching(player)
    await watcher.ask("resync", "snapshot")
    await watcher.socket.close()
    frames = [step.frame async for step in wander(player, 1)]
    same(frames[0], journey.steps[0].frame, "the first frame")


@case("S4")
async def the_player_is_told_who_is_watching(harness: Harness) -> None:
    player = await harness.playing()
    watchers = [await harness.watching(player), await harness.watching(player, named=True)]
    audience = await player.aside("audience", lambda one: one.get("watchers") == 2)
    same(audience["names"], [harness.friend.name], "the list of names")
    await watchers[1].ask("browse", "lobby")
    await player.aside("audience", lambda one: one.get("watchers") == 1 and not one.get("names"))


@case("S5")
async def watchers_are_let_go_when_the_player_leaves(harness: Harness) -> None:
    player = await harness.playing()
    watcher = await harness.watching(player)
    await player.ask("browse", "lobby")
    await _is_let_go(watcher, "player_left")


@case("S6")
async def chat_reaches_everyone_as_one_plain_line(harness: Harness) -> None:
    player = await harness.playing()
    speaker, guest = await harness.watching(player, named=True), await harness.watching(player)
    await harness.say(speaker, "good\nluck \x1b[2J\u202e<b>")
    for listener in (player, speaker, guest):
        chat = await listener.aside("chat")
        same((chat["name"], chat["text"][:9]), (harness.friend.name, "good luck"), "the line")
        check(
            not any(unicodedata.category(c)[0] == "C" for c in chat["text"]), "it holds a control"
        )


@case("S6")
async def chat_needs_a_name(harness: Harness) -> None:
    guest = await harness.watching(await harness.playing())
    await guest.is_denied("name_needed", "say", text="boo")


@case("S9")
async def only_a_line_that_was_said_can_be_reported(harness: Harness) -> None:
    player = await harness.playing()
    await harness.watching(player, named=True)
    await player.is_denied("bad_line", "report", name=harness.friend.name, line="never said")


@case("S7")
async def a_muted_watcher_is_not_heard(harness: Harness) -> None:
    player = await harness.playing()
    watcher = await harness.watching(player, named=True)
    await player.send("moderate", name=harness.friend.name, stance="mute")
    await player.aside("audience", lambda one: one.get("stances") == {harness.friend.name: "mute"})
    await harness.say(watcher, "psst")
    same((await watcher.expect("error"))["code"], "muted", "the error")
    await player.drain()
    check(not any(one["type"] == "chat" for one in player.heard), "the player got the line")
    check(not any("stances" in one for one in watcher.heard), "the watcher was told the stances")


@case("S7")
async def a_blocked_watcher_is_out_at_once_and_stays_out(harness: Harness) -> None:
    player = await harness.playing()
    watcher = await harness.watching(player, named=True)
    await player.send("moderate", name=harness.friend.name, stance="block")
    await _is_let_go(watcher, "shut_out")
    await watcher.is_denied("not_live", "watch", run=player.run)
    await player.act("wait")
    same(await watcher.drain(), [], "what the blocked watcher was sent")


@case("S8")
async def admitting_only_the_named_puts_out_guests(harness: Harness) -> None:
    player = await harness.playing()
    guest, named = await harness.watching(player), await harness.watching(player, named=True)
    await player.send("admit", who="named")
    await _is_let_go(guest, "shut_out")
    await guest.is_denied("not_live", "watch", run=player.run)
    await player.act("wait")
    await named.expect("frame")


@case("S8")
async def a_private_run_is_like_one_that_does_not_exist(harness: Harness) -> None:
    player, other = await harness.playing(admit="invited"), await harness.signed_in(harness.friend)
    unknown = await other.is_denied("not_live", "watch", run="no-such-run")
    same(await other.is_denied("not_live", "watch", run=player.run), unknown, "the error")
    same(
        await other.is_denied("not_live", "watch", player=harness.player.name), unknown, "the error"
    )
    check(player.run not in str(await other.ask("browse", "lobby")), "the lobby shows it")


@case("S8")
async def an_invited_watcher_can_see_a_private_run(harness: Harness) -> None:
    await harness.signed_in(harness.friend)
    player = await harness.playing(admit="invited")
    await player.send("moderate", name=harness.friend.name, stance="invite")
    await player.aside("audience", lambda one: one.get("stances"))
    same((await harness.watching(player, named=True)).view, player.view, "the watcher's view")


async def _is_let_go(watcher: Peer, code: str) -> None:
    same((await watcher.expect("error"))["code"], code, "the error")
    await watcher.expect("lobby")
