"""Which levels of Overtime wins open, and where runs at each level are listed."""

import pytest
from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy
from tests.support.overtime import BRIEF, win
from tests.support.parties import invite_of
from tests.support.towers import act, get
from walkup_protocol.actions import Move, Stairs, Wait
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.messages import (
    Answer,
    Audience,
    Browse,
    Describe,
    Error,
    Fetch,
    Join,
    ListScores,
    Lobby,
    Scores,
    Snapshot,
    Start,
    Tape,
)
from walkup_protocol.recording import Recording
from walkup_server.content.loader import built_in
from walkup_server.host.runs.overtime import highest_open
from walkup_server.host.saving.archive import verify
from walkup_server.store.listings import Win
from walkup_shared.errors import UserError

EXPRESS = Win("tower", "express", "normal", 0)


def won_at(*levels):
    return [EXPRESS._replace(overtime=level) for level in levels]


@pytest.mark.parametrize(
    ("wins", "highest"),
    [
        ([], 0),
        ([EXPRESS], 1),
        ([EXPRESS._replace(mode="full", difficulty="hard")], 1),
        ([EXPRESS._replace(difficulty="easy")], 0),
        ([EXPRESS._replace(mode="daily")], 0),
        ([EXPRESS._replace(mode="since removed")], 0),
        ([EXPRESS._replace(difficulty="since removed")], 0),
        ([EXPRESS._replace(game="undercroft")], 0),
        (won_at(0, 1, 2), 3),
        (won_at(7), 1),
        (won_at(0, 1, 3), 2),
        (won_at(*range(11)), 10),
    ],
)
def test_the_highest_level_that_some_wins_open(wins, highest):
    assert highest_open(built_in(), wins) == highest


@pytest.fixture
async def ada(hosted):
    await hosted.open(BRIEF)
    return await hosted.visit("ada")


async def test_each_win_opens_the_next_level_and_it_outlasts_a_restart(hosted, ada):
    assert (await win(ada, difficulty="easy")).profile.overtime == {}
    assert (await win(ada, seed="chosen")).profile.overtime == {"tower": 1}
    assert (await win(ada, overtime=1)).profile.overtime == {"tower": 2}
    assert (await win(ada, overtime=1)).profile.overtime == {"tower": 2}
    await hosted.open(BRIEF)
    ada = await hosted.visit("ada")
    assert (await ada.ask(Start(overtime=2), Snapshot)).climb.overtime == 2
    assert [run["overtime"] for run in (await get(hosted, "/api/live"))["live"]] == [2]
    lobby = await ada.ask(Browse(), Lobby)
    assert [run.overtime for run in (*lobby.saved, *lobby.profile.history)] == [2, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("wish", "said"),
    [
        (Start(overtime=2), "Overtime 2 is not open yet. To open the next level, win Overtime 1."),
        (Start(overtime=2, seed="1"), "Overtime 2 is not open yet"),
        (Start(overtime=11), "The levels are 1 to 10."),
        (Start(difficulty="hard", overtime=1), "played at the difficulty normal"),
        (Start("daily", overtime=1), "The daily mode has no Overtime."),
        (Start("tutorial", overtime=1), "The tutorial mode has no Overtime."),
    ],
)
async def test_a_level_that_cannot_be_had_says_why(ada, wish, said):
    await win(ada)
    error = await ada.ask(wish, Error)
    assert (error.code, said in error.detail) == ("bad_setting", True)


async def test_a_bot_may_take_any_level_and_a_newcomer_none(hosted, ada):
    assert "win at the difficulty normal" in (await ada.ask(Start(overtime=1), Error)).detail
    robot = await hosted.visit("robot", bot=True)
    assert (await robot.ask(Start(overtime=10), Snapshot)).climb.overtime == 10
    assert (await robot.ask(Start(overtime=11), Error)).code == "bad_setting"


async def test_each_level_has_a_table_of_its_own_which_the_catalogue_names(ada):
    for level in (0, 1, 2, 1):
        lobby = await win(ada, overtime=level)
    tables = (await ada.ask(ListScores(), Scores)).tables
    assert [(one.mode, [run.overtime for run in one.runs]) for one in tables] == [
        ("express", [0]),
        ("express_overtime_1", [1, 1]),
        ("express_overtime_2", [2]),
    ]
    assert lobby.best == tables[0].runs
    assert ada.catalogue.words[f"mode.{tables[2].mode}.name"] == "Express, Overtime 2"
    spanish = await ada.ask(Describe(language="es"), Catalogue)
    assert spanish.words[f"mode.{tables[2].mode}.name"].endswith("Horas extra 2")


async def test_a_guest_may_join_any_level_and_skips_none_by_winning_it(hosted, ada):
    for level in range(3):
        await win(ada, overtime=level)
    await ada.ask(Start(overtime=3), Audience)
    bob = await hosted.visit("bob")
    await bob.ask(Join(await invite_of(ada)), Audience)
    assert bob.mirror.climb.overtime == 3
    await act(bob, Wait())
    await act(ada, Wait(), Move("w"))
    assert (await bob.expect(Lobby)).profile.overtime == {"tower": 1}
    assert (await ada.ask(Browse(), Lobby)).profile.overtime == {"tower": 4}


async def test_a_rescue_is_at_the_captives_level(hosted):
    await hosted.open(drawn_pack("@<", "@....\n+####\ng####", g=enemy("bruiser", "n")))
    captive, bob = await hosted.visit("robot", bot=True), await hosted.visit("bob")
    await captive.ask(Start(mayday=True, overtime=1), Audience)
    await act(captive, Move("e"), Stairs("up"), Move("s"))
    while captive.mirror.state != "mayday":
        await act(captive, Wait())
    (call,) = (await bob.ask(Browse(), Lobby)).calls
    assert call.overtime == captive.party.call.overtime == 1
    assert (await bob.ask(Answer(run=call.run), Snapshot)).climb.overtime == 1


async def test_the_report_names_the_level_and_the_recording_proves_it(hosted, ada):
    for level in range(3):
        run = (await win(ada, overtime=level)).profile.history[0]
    rules = [
        ada.catalogue.words[f"tower_rule.{one}.name"] for one in BRIEF.mode["express"].overtime
    ]
    report = hosted.tower.reports.path(run.id).read_text()
    assert report.startswith(f"Overtime 2: {rules[0]}, {rules[1]}.\n")
    recording = Recording.read((await ada.ask(Fetch(run.id), Tape)).data, 10**8)
    verify(recording)
    with pytest.raises(UserError, match="did not end as it says"):
        verify(recording._replace(run=replace(recording.run, overtime=10)))
