"""The new-run screen, where a tower offers several games."""

from tests.support.towers import Desk
from walkup_client.ui.app import App
from walkup_client.ui.cells.palette import DisplayStyle
from walkup_client.ui.screens.menus.new_run import NewRun
from walkup_client.ui.state.context import Context
from walkup_client.words import load_words
from walkup_protocol.messages import Browse, Lobby, Snapshot, Start, Watch
from walkup_server.host.support.offered_packs import OfferedPacks


async def test_having_watched_another_game_does_not_choose_it(hosted):
    await hosted.open()
    tower = hosted.tower
    tower.offered_packs = tower.registry._offered_packs = OfferedPacks(tower.pack, ["undercroft"])
    player, watcher = await hosted.visit("ann"), await hosted.visit("bob")
    await player.ask(Start(pack="undercroft"), Snapshot)
    await watcher.ask(Watch("ann"), Snapshot)
    await watcher.ask(Browse(), Lobby)
    desk = Desk(App(Context(watcher, load_words(), DisplayStyle(), tower="here"), (80, 24)))
    desk.app.go(NewRun(desk.app.context))
    await desk.settle()
    assert "◄ Walkup ►" in desk.text
