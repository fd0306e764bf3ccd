"""A run of another game is listed in that game's words."""

from walkup_client.ui.screens.menus.profile import fate
from walkup_client.ui.screens.menus.scores import heading
from walkup_client.words import load_words
from walkup_protocol.listings import RunInfo, ScoreTable
from walkup_server.content.loader import built_in
from walkup_server.view.catalogue import describe, listing_words
from walkup_shared.language.templates import Words


def test_its_title_mode_and_killer_are_in_the_visitors_language():
    caves = built_in("undercroft")
    say = Words(load_words("es") | describe(built_in(), "es").words | listing_words([caves], "es"))
    run = RunInfo("a", "Ana", "descent", "easy", 5, 9, 0, "died", "chief", pack=caves.id)
    assert caves.words["es"]["kind.chief.name"] in fate(say, run)
    assert f"(nivel 5) ({caves.words['es']['game.title']})" in fate(say, run)
    assert "Bajada" in heading(say, ScoreTable("people", "descent", "easy", (), caves.id))
