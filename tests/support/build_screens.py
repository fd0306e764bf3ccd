"""Perks and named items at the interface."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from msgspec.structs import replace

from tests.support.drawn import drawn_pack
from walkup_client.ui.state.preferences import Preferences
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.view import Entity


def generous(*drawings, **marks):
    """A drawn pack that offers a perk on every floor."""
    pack = drawn_pack(*drawings, **marks)
    return replace(
        pack, mode={"express": replace(pack.mode["express"], perk_every=1, earned_perks=False)}
    )


def suppose(ui, **vitals):
    """Changes what the client believes, which lasts until the next frame."""
    ui.view.vitals = replace(ui.view.vitals, **vitals)


@contextmanager
def underfoot(ui, *kinds):
    """Has the client believe that some items lie at its feet. Gives their ids."""
    items = [Entity(number, kind, ui.view.at) for number, kind in enumerate(kinds, 900)]
    with patch.object(type(ui.view), "underfoot", return_value=items):
        yield [one.id for one in items]


def drawn(ui):
    """The top screen, after the tick that comes before each drawing."""
    ui.app.tick(ui.now)
    return ui.screen


async def in_language(ui, language):
    ui.app.context.prefer(Preferences(language=language))
    while not isinstance(await ui.receive(), Catalogue):
        pass
    return ui


def prose(ui):
    """The text on the screen as one line, with what was wrapped joined up."""
    return " ".join(re.sub("[│►]", " ", ui.text).split())
