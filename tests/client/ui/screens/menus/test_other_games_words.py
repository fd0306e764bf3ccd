"""A run of another game is listed in that game's words."""

import pytest
from msgspec.structs import replace

from tests.support.towers import Desk
from walkup_client.ui.app import App
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.screens.menus.profile import fate
from walkup_client.ui.screens.menus.run_labels import identity
from walkup_client.ui.screens.menus.scores import heading
from walkup_client.ui.state.context import Context
from walkup_client.words import load_words
from walkup_client.words.listed import listed_words
from walkup_protocol.listings import RunInfo, ScoreTable
from walkup_protocol.messages import (
    Browse,
    Lobby,
    Snapshot,
    Start,
)
from walkup_server.content.loader import built_in
from walkup_server.host.lobby.run_words import RunWords
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_server.view.catalogue import describe, listing_words
from walkup_shared.language.templates import Words


def test_its_title_mode_and_killer_are_in_the_visitors_language():
    caves = built_in("undercroft")
    say = Words(load_words("es") | describe(built_in(), "es").words | listing_words([caves], "es"))
    run = RunInfo("a", "Ana", "descent", "easy", 5, 9, 0, "died", "chief", pack=caves.id)
    assert caves.words["es"]["kind.chief.name"] in fate(say, run)
    assert f"(cueva 5) ({caves.words['es']['game.title']})" in fate(say, run)
    assert "Bajada" in heading(say, ScoreTable("people", "descent", "easy", (), caves.id))


def test_a_tower_run_borrows_no_words_from_the_game_at_hand():
    own, games = load_words(), listing_words([built_in()], "en")
    say = Words(own | describe(built_in("undercroft")).words | listed_words(own, games))
    run = RunInfo("a", "Ana", "express", "easy", 5, 9, 0, "died", "dog")
    assert "on floor 5 (Walkup)" in fate(say, run)


def seated(remote):
    return Desk(App(Context(remote, load_words(), DisplayStyle(), tower="here")), (100, 30))


async def test_a_lobby_words_a_saved_run_by_its_game_and_follows_a_change_of_language(hosted):
    tower = hosted.tower
    tower.offered_packs = tower.registry._offered_packs = OfferedPacks(tower.pack, ["undercroft"])
    ann = await hosted.visit("ann")
    await ann.ask(Start(pack="undercroft"), Snapshot)
    await ann.ask(Browse(), Lobby)
    ann = await hosted.visit("ann")
    await ann.ask(Browse(), Lobby)
    ui = seated(ann)
    assert "Resume cave 1" in ui.text
    context = ui.app.context
    context.prefer(replace(context.preferences, language="es"))
    await ui.settle()
    assert "Seguir: cueva 1" in ui.text
    assert "Undercroft, Bajada" in identity(context.say, ann.lobby.saved[0])


def test_a_list_is_sent_with_its_own_killers_and_no_others():
    run = RunInfo("a", "Ana", "descent", "easy", 5, 9, 0, "died", "chief", pack="undercroft")
    words = RunWords(OfferedPacks(built_in())).of([run, replace(run, pack="gone")], "es")
    assert {key.split(".")[3] for key in words if ".kind." in key} == {"chief"}


async def test_a_newcomer_reaches_another_game_by_its_own_story_and_is_told_its_goal(hosted):
    tower = hosted.tower
    tower.offered_packs = tower.registry._offered_packs = OfferedPacks(tower.pack, ["undercroft"])
    ui = seated(await hosted.visit("ann"))
    await ui.choose("Other games")
    assert "◄ Undercroft ►" in ui.text
    await ui.press("enter")
    assert "Nether Sallow" in ui.text
    await ui.press("enter")
    assert "Kill the goblin chief in the fifth cave" in ui.text


@pytest.mark.parametrize("game", ["undercroft", "outbreak"])
async def test_a_run_begun_with_no_menu_opens_with_its_goal(desk, game):
    ui = await desk(built_in(game))
    assert built_in(game).words["en"]["game.goal"] in ui.text
