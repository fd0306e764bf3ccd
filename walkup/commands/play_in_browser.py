"""`walkup play --browser`: a private tower in this process, and a page connected to it."""

import secrets
import threading
import webbrowser

from walkup.files.settings import SettingsFile
from walkup.fronts.browser import LocalGame
from walkup.fronts.guest import EntryLink, GuestProfile
from walkup.fronts.pages import page_routes
from walkup.fronts.terminal import LaunchOptions, language_for
from walkup.process.signals import until_stopped
from walkup_client.ui.input.keys import Keymap
from walkup_server.host.tower import Tower
from walkup_server.host.web.server import listening
from walkup_shared.language.phrases import Phrase, worded


async def play_in_browser(tower: Tower, name: str, launch: LaunchOptions) -> None:
    """Serves a local game to the browser.

    The secret is in the link's fragment, which a browser sends nowhere by itself.
    """
    settings, stop = SettingsFile(language=launch.language, text_mode=launch.text), until_stopped()
    account = tower.accounts.find(name)
    saved = tower.store.listings.saved(account) if account else ()
    entry_link = EntryLink("new") if launch.new or not saved else EntryLink("resume", saved[0].id)

    def tell(text: str) -> None:
        print(worded(text, language_for(launch)), flush=True)

    def keep(old: GuestProfile, memory: GuestProfile) -> None:
        if memory.preferences != old.preferences and (why := settings.keep(memory.preferences)):
            tell(why)
        game.memory = memory

    memory = GuestProfile(name, preferences=settings.preferences)
    game = LocalGame(
        secrets.token_urlsafe(24), memory, keep, launch.start, entry_link, stop.set, launch.trial
    )
    async with listening(
        tower, "127.0.0.1", 0, secret=game.secret, routes=page_routes(tower, game)
    ) as port:
        url = f"http://127.0.0.1:{port}/#{game.secret}"
        tell(Phrase("start.browser", url=url))
        for fault in settings.faults:
            tell(Phrase("file.faults", path=settings.path, faults=fault))
        if settings.trouble and not settings.faults:
            tell(settings.trouble)
        if displaced := Keymap(memory.preferences.preset, memory.preferences.keys).displaced:
            moves = [
                Phrase("keys.moved", name=" ".join(keys), action=intent)
                for intent, keys in displaced.items()
            ]
            tell(Phrase("keys.displaced", moves=moves))
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        await stop.wait()
