"""Parties, their clock, and Maydays."""

from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.journey import wander
from walkup_protocol.conformance.peer import Peer
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import check, given, same


async def _pair(harness: Harness) -> tuple[Peer, Peer, str]:
    """Both members, up to date, and the invite that was used."""
    leader, friend = await harness.playing(party=True), await harness.signed_in(harness.friend)
    invite = (await leader.aside("party", lambda one: one.get("invite")))["invite"]
    await friend.ask("join", "snapshot", invite=invite)
    await leader.drain()
    return leader, friend, invite


async def _part(leader: Peer, friend: Peer) -> None:
    """Breaks up a party, leaving the friend's account with no run, as the other cases expect."""
    await leader.send("lead", order="remove", seat=1)
    await leader.drain()
    same(
        [one.get("code") for one in await friend.drain() if one["type"] == "error"],
        ["removed"],
        "the error",
    )


@case("P1")
async def an_invite_gives_a_seat_and_a_view_of_ones_own(harness: Harness) -> None:
    leader, friend, invite = await _pair(harness)
    seats = [peer.view.fields["crew"]["seat"] for peer in (leader, friend)]
    places = [peer.view.fields["at"] for peer in (leader, friend)]
    told = await friend.aside("party")
    await _part(leader, friend)
    same(seats, [0, 1], "the list of seats")
    check(places[0] != places[1], "both are on one tile")
    check(
        len(invite) >= 16 and not told.get("invite"), "the invite is short, or was told to a member"
    )


@case("P2")
async def a_bad_invite_says_what_is_wrong_with_it(harness: Harness) -> None:
    leader, friend, invite = await _pair(harness)
    await _part(leader, friend)
    await friend.is_denied("used_code", "join", invite=invite)
    await friend.is_denied("wrong_code", "join", invite="a" * 16)
    await friend.is_denied("not_live", "join", run=leader.run)


@case("P3")
async def only_the_leader_leads(harness: Harness) -> None:
    leader, friend, _ = await _pair(harness)
    await friend.send("lead", order="remove", seat=0)
    answers = await friend.drain()
    await _part(leader, friend)
    same([one.get("code") for one in answers], ["not_leader"], "the answer")


@case("P4")
async def nobody_waits_for_a_player_who_holds(harness: Harness) -> None:
    leader, friend, _ = await _pair(harness)
    await friend.act("hold")
    await leader.drain()
    turns = [(await leader.act("wait")).get("turn") for _ in range(2)]
    await _part(leader, friend)
    same(turns, [1, 2], "the list of turns")


@case("P5")
async def a_player_who_leaves_is_away(harness: Harness) -> None:
    leader, friend, _ = await _pair(harness)
    await friend.ask("browse", "lobby")
    await leader.drain()
    state = leader.view.fields["crew"]["mates"][1]["state"]
    await friend.ask("resume", "snapshot", run=leader.run)
    before, back = friend.view.fields["at"], await friend.act("move", toward="n")
    await _part(leader, friend)
    same((state, back.get("at", before)), ("away", before), "the state, and the place after a key")


@case("P6")
async def a_mayday_waits_for_rescue_until_it_is_given_up(harness: Harness) -> None:
    hardest = (await harness.guest()).catalogue["difficulties"][-1]
    player = await harness.playing(difficulty=hardest, mayday=True)
    async for step in wander(player, 400, fight=False):
        if "crew" in step.after.fields:
            break
    given("crew" in player.view.fields, "the player did not fall")
    code = (await player.aside("party", lambda one: one.get("call")))["call"]["code"]
    same((await player.act("wait")).get("code"), "fallen", "the refusal")
    same((await player.act("surrender"))["summary"]["outcome"], "died", "the outcome")
    await (await harness.signed_in(harness.friend)).is_denied("expired_code", "answer", code=code)
