"""What a link tells a guest of where it leads."""

import asyncio
from contextlib import suppress

from tests.support.parties import invite_of
from tests.support.towers import until
from walkup.fronts.guest import EntryLink, Guest, GuestProfile
from walkup_client.displays.cells.renderer import CellRenderer
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.loop import Display
from walkup_protocol.messages import Audience, Error, Join, Moderate, Watch
from walkup_server.host.support.request_origin import Origin


class Shown(Display):
    text = ""

    def show(self, stack):
        self.text = CellRenderer().draw(stack, (80, 24)).text()


async def question(hosted, name, kind, subject):
    """The screen that somebody gets on following a link from elsewhere."""
    await hosted.visit(name)
    guest = Guest(hosted.tower, Origin("127.0.0.1", "127.0.0.1"), "tower.example")
    display, profile = Shown(DisplayStyle()), GuestProfile(name, hosted.tokens[name])
    await guest.connect()
    link = EntryLink(kind, subject, foreign=True)
    visit = asyncio.create_task(guest.attend(display, profile, lambda old, new: None, link))
    await until(lambda: "You followed a link" in display.text)
    visit.cancel()
    with suppress(asyncio.CancelledError):
        await visit
    await guest.close()
    return display.text


async def test_an_invite_names_the_leader_only_to_somebody_whom_it_admits(hosted):
    ada, _ = await hosted.player("Ada"), await hosted.visit("eve")
    await ada.ask(Moderate("eve", "block"), Audience)
    code = await invite_of(ada)
    assert "Ada's party" in await question(hosted, "bob", "join", code)
    assert "'s party" not in await question(hosted, "bob", "join", "a" * 16)
    assert "'s party" not in await question(hosted, "eve", "join", code)
    await (await hosted.visit("bob")).ask(Join(code), Audience)
    assert "'s party" not in await question(hosted, "cy", "join", code)


async def test_a_watch_link_names_its_player_and_shows_no_other_text(hosted):
    await hosted.player("Ada")
    assert "Ada's run" in await question(hosted, "bob", "watch", "ada")
    assert "free prize" not in await question(hosted, "bob", "watch", "free prize")


async def test_a_player_who_is_away_or_in_private_gets_the_same_words_as_no_run(hosted):
    await hosted.visit("Ada")
    bob = await hosted.visit()
    away = await bob.ask(Watch("ada"), Error)
    await hosted.player("Ada", admit="invited")
    assert await bob.ask(Watch("ada"), Error) == away
    assert await bob.ask(Watch(run="no-such-run"), Error) == away
