"""Splits what is on show into the regions of the page, so that each is sent only as it changes."""

from collections.abc import Iterator
from typing import Any

from walkup_client.displays.browser.messages import Build, Overlays, Patch, Plan, Screen, Settings
from walkup_client.ui.descriptions.hud import Hud
from walkup_client.ui.descriptions.menus import Entry, Prompt
from walkup_client.ui.descriptions.scene import (
    BlastArea,
    Earshot,
    FloorPlan,
    Highlight,
    LineOfFire,
    Scene,
)
from walkup_client.ui.descriptions.stack import Description, Stack
from walkup_client.ui.state.threats import blast_of
from walkup_shared.geometry.grid import DIRECTIONS, Mask, point, spans
from walkup_shared.language.templates import Words

_LOG_LINES = 7
_OWN_WORDS = (
    "again again_to_act copied copy daily less link live lost more mute picture play send slow"
    " timeline to_hit unmute zoom_in zoom_out"
)
_WORDS = (
    *(f"page.{name}" for name in _OWN_WORDS.split()),
    *(f"compass.{way}" for way in DIRECTIONS),
    *(f"hint.{name}" for name in ("back", "fire", "map", "menu", "pack")),
    *(f"look.{name}" for name in ("remembered", "watched")),
    *("dialog.ok", "intent.wait", "pad.more", "title.help"),
    *("scores.title", "settings.text_mode.name"),
)
"""Those that the page needs for itself."""


def page_words(say: Words) -> dict[str, str]:
    return {word: say(word) for word in _WORDS}


def page_settings(stack: Stack) -> Settings:
    style = stack.style
    return Settings(
        stack.language,
        style.palette,
        style.blood,
        style.glyphs,
        style.unicode,
        style.pace,
        style.volume,
        style.mute,
        style.spoken,
        tuple(sorted(style.claimed_keys)),
        stack.key_names(),
    )


def regions_of(stack: Stack) -> dict[str, Any]:
    """The fields of `Regions`, but for the settings and the words."""
    base = stack.layers[0]
    regions: dict[str, Any] = {
        "pack": stack.pack,
        "screen": Screen(stack.screen, stack.typing, stack.banner, stack.link),
        "sheets": _line_to_type(stack.layers[-1]) if stack.style.spoken else stack.layers,
        "plan": None,
        "clicks": None,
    }
    if stack.style.spoken or not isinstance(base, Hud | FloorPlan):
        return regions | {"overlays": Overlays(None, None, (), (), ()), "pins": ()}
    regions |= {"sheets": stack.layers[1:], **_of_scene(base.scene)}
    if isinstance(base, FloorPlan):
        return regions | {"plan": Plan(base.title, base.hints, base.pan.by)}
    return regions | _of_hud(base)


def _line_to_type(top: Description) -> tuple[Prompt, ...]:
    """Text mode has no sheets, but for a real field where there is something to type."""
    if isinstance(top, Hud) and isinstance(top.footer, Entry):
        return (Prompt(top.footer.label, top.footer, ()),)
    return (top,) if isinstance(top, Prompt) else ()


def _of_hud(hud: Hud) -> dict[str, Any]:
    side = hud.sidebar
    return {
        "clicks": hud.clicks,
        "header": hud.header,
        "turn": side.turn,
        "status": side.status,
        "notices": side.notices,
        "teammates": side.teammates,
        "enemies": side.enemies,
        "things": side.things,
        "step_odds": side.step_odds,
        "build": Build(side.build, side.fired, side.perks),
        "outlook": side.outlook,
        "log": hud.log[-_LOG_LINES:],
        "footer": hud.footer,
        "card": hud.card,
        "arrival": hud.arrival,
        "timeline": hud.timeline,
    }


def _of_scene(scene: Scene) -> dict[str, Any]:
    target, notes = scene.target.id if scene.target else None, scene.annotations
    return {
        "overlays": Overlays(
            target, scene.focus, scene.noises, scene.traces, tuple(_shapes(scene))
        ),
        "pins": notes.pins if notes else (),
        "cards": notes.cards if notes else (),
    }


def _shapes(scene: Scene) -> Iterator[Highlight | LineOfFire | Patch]:
    """Areas are worked out here, so that the page needs no rule of noise or of blasts."""
    view = scene.view
    if view.vitals.sprinting:
        yield Patch("earshot", _runs(view.earshot(view.here, view.vitals.noise)))
    for intent in filter(None, (one.intent for one in view.having_role("enemy"))):
        if caught := blast_of(view, intent):
            yield Patch("throw", _runs(caught))
    for overlay in scene.overlays:
        match overlay:
            case Earshot(source, loudness):
                yield Patch("earshot", _runs(view.earshot(source, loudness)))
            case BlastArea(area):
                yield Patch("blast", _runs(area))
            case _:
                yield overlay


def _runs(area: Mask) -> tuple[tuple[int, int, int], ...]:
    return tuple((*point(start), stop - start) for start, stop in spans(area))
