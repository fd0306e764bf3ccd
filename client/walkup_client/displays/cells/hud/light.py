"""How much light, and what kind, falls on each tile in sight. It is for looks, and no rule's."""

from enum import IntEnum

from walkup_client.displays.cells.palette import Colour
from walkup_client.ui.descriptions.scene import Beat, Bullet, Explosion
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import Mask, cell, cells, grown
from walkup_shared.geometry.sight import disc

WARM: Colour = 0xFFE0B0
"""The light of a zone that names none."""
_NEAR, _MIDDLE, _LAMPLIGHT, _FLASH = 3, 6, 2, 2
"""How far each reaches. There are few steps, since each rim is redrawn at every move."""


class Light(IntEnum):
    MEMORY = 0
    DARK = 1
    FAR = 2
    MIDDLE = 3
    NEAR = 4
    LAMP = 5
    EMBER = 6
    FIRE = 7
    FLASH = 8


def lights(
    view: Mirror, beat: Beat | None, lamps: Mask, *, falls_off: bool
) -> list[tuple[Light, Mask]]:
    """Each tile in sight is in one of the masks. A dark one stays dark, but for a flash."""
    flames, lamplight = view.layers.get("fire", 0), 0
    for lamp in cells(lamps & view.sight):
        lamplight |= disc(lamp, _LAMPLIGHT)
    by_strength = [
        (Light.FLASH, _flash(beat)),
        (Light.DARK, view.layers.get("dark", 0)),
        (Light.FIRE, (firelight := grown(flames))),
        (Light.LAMP, lamplight),
    ]
    if falls_off:
        by_strength += [
            (Light.EMBER, grown(firelight)),
            (Light.NEAR, disc(view.here, _NEAR)),
            (Light.FAR, ~disc(view.here, _MIDDLE)),
        ]
    left, found = view.sight, []
    for light, area in (*by_strength, (Light.MIDDLE, left)):
        if lit := left & area:
            found.append((light, lit))
            left &= ~lit
    return found


def _flash(beat: Beat | None) -> Mask:
    match beat and beat.happening:
        case Bullet(muzzle=(x, y)):
            return disc(cell(x, y), _FLASH)
        case Explosion(area=area, fading=False):
            return grown(area)
    return 0
