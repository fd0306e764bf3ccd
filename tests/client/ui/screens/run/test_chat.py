"""Chat."""

from wcwidth import wcswidth

from tests.support.screens import playing
from walkup_protocol.messages import Say

AWKWARD = ["塔の猫", "🐈 cat", "Zoe\u0308\u0323", "W" * 20, "猫" * 20]


async def test_a_wide_line_of_chat_wraps_within_the_screen(hosted):
    ui, cat = await playing(hosted), await hosted.watcher(name=AWKWARD[0])
    cat.send(Say("猫" * 70 + "終"))
    await ui.until("終")
    assert ui.text.count("猫") >= 71
    assert max(map(wcswidth, ui.text.split("\n"))) == 80
