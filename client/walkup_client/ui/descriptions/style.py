"""How descriptions are to be shown: what a display can do, less what the player has turned off."""

from typing import Literal, NamedTuple, TypeAlias

Palette: TypeAlias = Literal["dark", "light", "red_green", "blue_yellow"]
TileShape: TypeAlias = Literal["auto", "square", "narrow"]


class DisplayStyle(NamedTuple):
    colours: int = 1 << 24
    unicode: bool = True
    blood: bool = True
    palette: Palette = "dark"
    mouse: bool = False
    spoken: bool = False
    """Lines of text for a screen reader, in place of cells."""
    claimed_keys: frozenset[str] = frozenset()
    """The keys that the player has bound, which a browser must not keep for itself."""
    tiles: TileShape = "auto"
    graphical: bool = False
    """It is given frames, and draws, animates and explains the map by itself."""
    touch: bool = False
    """It has a touch screen, and no keys to speak of."""
    distant: bool = False
    """A tower draws it and sends each picture, so an animation has fewer."""
    glyphs: bool = False
    pace: float = 1
    volume: int = 0
    mute: bool = False
    """These four are for a graphical display. `volume` is a percentage."""

    @property
    def tints(self) -> bool:
        """Whether a background can be relied on to carry a meaning."""
        return self.colours >= 256
