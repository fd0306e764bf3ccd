"""What the page is sent, and when."""

from itertools import islice
from pathlib import Path

import msgspec
import pytest

from benchmarks.screen_bytes import followed
from tools.page_scenes import stack_of
from tools.page_types import page_types
from walkup_client.displays import browser
from walkup_client.displays.browser.display import Browser
from walkup_client.displays.browser.messages import encode
from walkup_client.ui.hud.tile_card import explain_tile
from walkup_client.ui.state.preferences import Preferences
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import built_in
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import cells, point


@pytest.fixture
def page():
    """A display, the updates that it has sent, and a bot's run to show on it."""
    sent, match = [], Match.begin(built_in(), "1", "express", "easy")
    display = Browser(sent.append)
    return display, sent, (run for _, run in followed(match, Preferences(), display.abilities))


def test_the_pages_types_are_those_of_the_messages():
    assert (Path(browser.__file__).with_name("page") / "wire.d.ts").read_text() == page_types()


def test_only_what_has_changed_is_sent_and_nothing_if_nothing_has(page):
    display, sent, steps = page
    display.show(stack_of(next(steps)))
    display.show(stack_of(run := next(steps)))
    display.show(stack_of(run))
    first, second = (msgspec.json.decode(encode(one)) for one in sent)
    assert {"catalogue", "snapshot", "legend"} <= first.keys()
    assert {"header", "words", "settings"} <= first["regions"].keys() - second["regions"].keys()
    assert (len(second["frames"]), "snapshot" in second) == (1, False)


def test_keys_are_answered_even_if_they_change_nothing(page):
    display, sent, steps = page
    display.show(stack := stack_of(next(steps)))
    display.press(["f12"])
    display.show(stack)
    assert [one.heard for one in sent] == [False, True]


@pytest.mark.parametrize(("skipped", "is_anew"), [(5, False), (40, True)])
def test_a_page_that_is_shown_less_often_gets_every_frame_or_else_a_snapshot(
    page, skipped, is_anew
):
    display, sent, steps = page
    display.show(stack_of(next(steps)))
    display.show(stack_of(run := list(islice(steps, skipped))[-1]))
    view = Mirror(sent[0].catalogue, sent[1].snapshot or sent[0].snapshot)
    for frame in sent[1].frames:
        view.apply(frame)
    assert (bool(sent[1].snapshot), sent[1].catalogue) == (is_anew, None)
    parts = ("seq", "tiles", "entities", "sight", "layers", "vitals", "kit", "tally", "marks")
    assert [getattr(view, one) for one in parts] == [getattr(run.view, one) for one in parts]


def test_the_legend_holds_just_what_the_seat_has_seen(page):
    display, sent, steps = page
    seen = set()
    for run in islice(steps, 60):
        display.show(stack_of(run))
        view = run.view
        seen |= {f"terrain.{view.catalogue.terrain[one].id}" for one in set(view.tiles) - {0}}
        seen |= {f"layer.{one}" for one in view.layers}
        things = [one for one in view.entities.values() if view.kind(one).role != "enemy"]
        seen |= {f"kind.{one.kind}" for one in things}
    words = [word for update in sent for word in update.legend]
    assert sorted(words) == sorted(seen)


def test_the_legend_says_of_furniture_what_looking_at_it_would(page):
    display, sent, steps = page
    display.show(stack_of(run := next(steps)))
    view, taken = run.view, {one.at for one in run.view.entities.values()}
    furniture = [
        at for at in cells(view.sight) if view.terrain(at).cover and point(at) not in taken
    ]
    assert furniture
    for at in furniture:
        _, *told = sent[0].legend[f"terrain.{view.terrain(at).id}"]
        assert told == list(explain_tile(run, point(at))[1:])
