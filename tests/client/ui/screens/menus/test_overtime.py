"""Choosing a level of Overtime, and telling its runs from others."""

import pytest

from tests.support.build_screens import drawn
from tests.support.overtime import BRIEF, win
from tests.support.screens import sit
from walkup_client.ui.screens.menus.new_run import NewRun
from walkup_client.ui.screens.menus.overtime import newly_opened
from walkup_client.words import load_words
from walkup_protocol.listings import Profile
from walkup_protocol.messages import Snapshot, Start
from walkup_shared.language.templates import Words

RULES = [BRIEF.words["en"][f"tower_rule.{one}.name"] for one in BRIEF.mode["express"].overtime]


async def after_wins(hosted, count):
    await hosted.open(BRIEF)
    ada = await hosted.visit("ada")
    for level in range(count):
        await win(ada, overtime=level)
    return await sit(hosted, "ada")


async def form(ui, field):
    ui.app.go(NewRun(ui.app.context))
    await ui.settle()
    while f"► {field}" not in ui.text:
        await ui.press("down")


async def test_the_form_has_no_overtime_before_a_win(hosted):
    ui = await after_wins(hosted, 0)
    await form(ui, "Kit")
    assert "Overtime" not in ui.text


async def test_the_form_offers_the_open_levels_and_says_what_each_adds(hosted):
    ui = await after_wins(hosted, 2)
    await form(ui, "Overtime")
    assert "◄ Off ►" in ui.text.split("Overtime")[1].split("\n")[0]
    await ui.press("right")
    assert ("◄ Level 1 ►" in ui.text, f"Adds {RULES[0]}." in ui.text) == (True, True)
    await ui.press("right")
    assert (f"Adds {RULES[1]}." in ui.text, f"below: {RULES[0]}." in ui.text) == (True, True)
    await ui.press("right")
    assert "Level" not in ui.text
    await ui.press("left", "enter")
    assert ui.view.climb.overtime == 2


async def test_the_last_level_fits_the_smallest_screen(hosted):
    ui = await after_wins(hosted, 10)
    await form(ui, "Overtime")
    await ui.press("left")
    assert all(one.split()[-1] in ui.text for one in ("Difficulty", "Seed", *RULES))


async def test_overtime_sets_the_difficulty_and_a_daily_has_none(hosted):
    ui = await after_wins(hosted, 1)
    ui.app.context.new_run_defaults = Start(difficulty="hard", overtime=1)
    await form(ui, "Difficulty")
    assert ("always played at Normal" in ui.text, "Hard" in ui.text) == (True, False)
    await ui.press("down", "right")
    assert ("◄ Daily" in ui.text, "Level 1" in ui.text) == (True, False)
    await ui.press("enter")
    assert ui.view.climb.overtime == 0


async def test_a_wish_above_what_is_open_becomes_the_highest(hosted):
    ui = await after_wins(hosted, 2)
    ui.app.context.new_run_defaults = Start(overtime=7)
    await form(ui, "Overtime")
    assert "◄ Level 2 ►" in ui.text


async def test_past_runs_and_scores_name_the_level_and_the_old_rules(hosted):
    await after_wins(hosted, 2)
    hosted.db.execute("UPDATE score SET old_rules = 1 WHERE NOT overtime")
    hosted.db.execute("UPDATE run SET rules = 2 WHERE id = 1")
    hosted.tower.lobby_feed.scores_changed()
    ui = await sit(hosted, "ada")
    await ui.choose("Past runs")
    for said in ("open up to level 2", "Express, Overtime 1,", "Express, old rules,"):
        assert said in ui.text
    await ui.press("esc")
    await ui.choose("Scores")
    in_order = ("Express, Normal, Overtime 1", "began under the old", "Normal (old rules)")
    assert sorted(in_order, key=ui.text.index) == list(in_order)


@pytest.mark.parametrize(("before", "told"), [({}, ["Overtime 1"]), ({"tower": 1}, [])])
def test_a_level_is_new_only_once(before, told):
    profiles = Profile(overtime=before), Profile(overtime={"tower": 1})
    assert newly_opened(Words(load_words()), "tower", *profiles) == told


async def test_the_ending_tells_of_a_new_level_and_again_keeps_this_one(hosted):
    await after_wins(hosted, 1)
    await (await hosted.visit("ada")).ask(Start(overtime=1), Snapshot)
    ui = await sit(hosted, "ada")
    await ui.press("enter")
    if drawn(ui) != "Play":
        await ui.press("esc")
    await ui.press(".", "left", "enter")
    assert "Overtime 2." in ui.text
    await ui.press("enter")
    assert "◄ Level 1 ►" in ui.text


async def test_the_lobby_says_when_its_best_runs_are_of_the_old_rules(hosted):
    await after_wins(hosted, 1)
    hosted.db.executescript("UPDATE score SET old_rules = 1; UPDATE run SET rules = 2")
    hosted.tower.lobby_feed.scores_changed()
    assert "Best (old rules)" in (await sit(hosted, "bob")).text
