"""The pack that a run keeps."""

from msgspec.structs import replace

from tests.support.saves import play
from tests.support.towers import crash
from walkup_protocol.messages import (
    Resume,
    Snapshot,
)
from walkup_server.content.loader import built_in
from walkup_server.host.lobby.table_words import with_table_words
from walkup_server.view.catalogue import describe


async def test_a_run_keeps_the_pack_that_it_began_with(hosted):
    before = await play(await hosted.player(), 40)
    edited = replace(built_in(), enemy={})
    ada = await crash(hosted, pack=edited)
    assert await ada.ask(Resume(before.run), Snapshot) == before
    assert "dog" in ada.catalogue.kinds


async def test_an_old_run_is_given_words_for_a_message_that_its_pack_lacks(hosted):
    english = built_in().words["en"]
    older = {key: text for key, text in english.items() if not key.startswith("note.you_")}
    await hosted.open(replace(built_in(), words={"en": older}))
    run = (await hosted.player()).mirror.run
    ada = await crash(hosted)
    await ada.ask(Resume(run), Snapshot)
    todays = with_table_words(describe(built_in()), "en")
    assert (ada.catalogue.languages, ada.catalogue.words) == (("en",), todays.words)
