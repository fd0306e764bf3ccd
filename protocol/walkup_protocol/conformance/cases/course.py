"""The course of a run: marks, the clock, tower rules, signs, the climb, favours and Overtime."""

from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.journey import wander
from walkup_protocol.conformance.peer import Peer
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import UntestableError, check, given, same
from walkup_protocol.conformance.view import View

_MOST_RULES, _COMMANDS_TO_CLIMB = 3, 200


async def _views(harness: Harness) -> tuple[Peer, list[View]]:
    journey = await harness.journey()
    return journey.peer, [View().after(journey.opening), *(step.after for step in journey.steps)]


async def _first_stairs(harness: Harness) -> tuple[Peer, View]:
    """A player who has just reached a second floor, and their last view of the first."""
    player = await harness.playing(difficulty=(await harness.guest()).catalogue["difficulties"][0])
    given(player.view.fields.get("climb"), "there is no climb")
    async for before, _, after in wander(player, _COMMANDS_TO_CLIMB):
        if after.fields["place"]["floor"] != before.fields["place"]["floor"]:
            await player.drain()
            return player, before
    raise UntestableError("the run did not reach a second floor")


async def _with_a_mark(harness: Harness) -> Peer:
    player = await harness.playing()
    given(player.catalogue.get("figures", {}).get("mark_size"), "there are no marks")
    if not player.view.fields.get("marks"):
        player, _ = await _first_stairs(harness)
    given(player.view.fields.get("marks"), "no floor had a mark")
    return player


def _has_name(peer: Peer, subject: str) -> None:
    check(f"{subject}.name" in peer.catalogue["words"], f"{subject} has no name in the catalogue")


@case("V7")
async def a_mark_tells_only_its_square(harness: Harness) -> None:
    player = await _with_a_mark(harness)
    side, fields = player.catalogue["figures"]["mark_size"], player.view.fields
    edges = fields["place"]["width"] - 1, fields["place"]["height"] - 1
    for mark in fields["marks"]:
        middle = [
            min(one - one % side + side // 2, edge)
            for one, edge in zip(mark["at"], edges, strict=True)
        ]
        same(list(mark["at"]), middle, f"the place of a mark for {mark['subject']}")


@case("T1")
async def every_mark_has_a_name(harness: Harness) -> None:
    player = await _with_a_mark(harness)
    for mark in player.view.fields["marks"]:
        _has_name(player, mark["subject"])


@case("T2")
async def the_clock_starts_at_its_budget_and_never_runs_back(harness: Harness) -> None:
    _, views = await _views(harness)
    given(opening := views[0].fields["tally"].get("clock"), "there is no clock")
    same(opening["minutes"], opening["budget"], "the clock of a new run")
    minutes = [view.fields["tally"]["clock"]["minutes"] for view in views]
    same(minutes, sorted(minutes, reverse=True), "the list of minutes")


@case("T3")
async def tower_rules_are_named_and_few(harness: Harness) -> None:
    peer, views = await _views(harness)
    tallies = [view.fields["tally"] for view in views]
    given(any("tower_rules" in one or "next_rule" in one for one in tallies), "there are none")
    for tally in tallies:
        rules = tally.get("tower_rules", [])
        check(len(rules) <= _MOST_RULES, f"{len(rules)} tower rules are in force at once")
        for rule in filter(None, [*rules, tally.get("next_rule")]):
            _has_name(peer, f"tower_rule.{rule}")


@case("T4")
async def the_next_floor_is_as_a_sign_said(harness: Harness) -> None:
    player, below = await _first_stairs(harness)
    given(signs := below.fields["place"].get("signs"), "the first stairs had no sign")
    reached = player.view.fields["climb"]["storeys"][-1]
    found, *promised = (
        [one.get(name, "") for name in ("zone", "prize", "hazard")] for one in (reached, *signs)
    )
    check(found in promised, f"the floor is {found}, and the signs said {promised}")


@case("T5")
async def the_climb_lists_the_floors_reached_and_no_others(harness: Harness) -> None:
    peer, views = await _views(harness)
    given(views[0].fields.get("climb"), "there is no climb")
    reached = {}
    for view in views:
        place, climb = view.fields["place"], view.fields["climb"]
        reached[place["floor"]] = place["zone"]
        storeys = [(one["floor"], one["zone"]) for one in climb["storeys"]]
        same(storeys, sorted(reached.items()), "the list of storeys")
        for lieutenant in climb.get("lieutenants", []):
            _has_name(peer, f"kind.{lieutenant['kind']}")


@case("T6")
async def a_new_run_is_not_told_its_finale(harness: Harness) -> None:
    fields = (await harness.playing()).view.fields
    given(fields.get("climb") and fields["place"]["floors"] > 1, "there is no climb")
    same(fields["climb"].get("finale", ""), "", "the finale")


@case("C11")
async def exploring_toward_a_mark_needs_one(harness: Harness) -> None:
    player = await _with_a_mark(harness)
    answer = await player.act("explore", toward=[9999, 9999])
    check(answer["type"] == "refused", "it set out for a mark that is not there")
    answer = await player.act("explore", toward=player.view.fields["marks"][0]["at"])
    check(answer.get("code") != "arrived", "it will not set out for a mark that is there")


@case("C12")
async def a_favour_that_is_not_owed_cannot_be_called(harness: Harness) -> None:
    player = await harness.playing()
    given(favours := player.catalogue.get("favours", {}), "there are no favours")
    owed = player.view.fields["vitals"].get("favours", [])
    for name in [one for one in (*list(favours)[:3], "no-such-favour") if one not in owed]:
        answer = await player.act("call_favour", favour=name)
        same(answer.get("code"), "no_favour", f"the refusal of {name!r}")


@case("R11")
async def overtime_is_closed_to_an_account_that_has_not_won(harness: Harness) -> None:
    player = await harness.playing()
    given(modes := player.catalogue.get("overtime", {}), "there is no Overtime")
    for mode, rules in list(modes.items())[:3]:
        for level in (1, len(rules) + 1):
            await player.is_denied(
                "bad_setting", "start", mode=mode, overtime=level, abandon=player.run
            )
    same((await player.ask("browse", "lobby"))["profile"].get("overtime", {}), {}, "what is open")
