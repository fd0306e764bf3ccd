"""What a player can set. Whoever runs the interface loads and keeps it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from walkup_client.ui.descriptions.style import DisplayStyle, Palette, TileShape
from walkup_client.ui.input.keys import Preset
from walkup_shared.language.templates import language_of

_Key: TypeAlias = Annotated[str, Meta(min_length=1, max_length=20)]
_DEPTHS = {"truecolour": 1 << 24, "256": 256, "16": 16, "none": 0}
_PACES = {"normal": 1.0, "fast": 0.5, "slow": 2.0, "off": 0.0}


class Preferences(Struct, frozen=True, omit_defaults=True):
    preset: Preset = "vi"
    language: Annotated[
        str, Meta(pattern=r"^(auto|[a-z]{2,3})\Z", description="a code such as es, or auto")
    ] = "auto"
    animation: Literal["normal", "fast", "slow", "off"] = "normal"
    tiles: TileShape = "auto"
    glyphs: bool = False
    blood: bool = True
    palette: Palette = "dark"
    colours: Literal["auto", "truecolour", "256", "16", "none"] = "auto"
    ascii: bool = False
    mouse: bool = True
    volume: Annotated[int, Meta(ge=0, le=100)] = 60
    mute: bool = False
    text_mode: bool = False
    keys: dict[str, tuple[_Key, ...]] = {}
    """By intent, in place of the preset's."""

    @property
    def pace(self) -> float:
        """What the length of an animation is multiplied by."""
        return 0 if self.text_mode else _PACES[self.animation]

    def language_in(self, locale: str) -> str:
        return language_of(locale) if self.language == "auto" else self.language

    def style_on(self, display: DisplayStyle) -> DisplayStyle:
        return DisplayStyle(
            colours=_DEPTHS.get(self.colours, display.colours),
            unicode=display.unicode and not self.ascii,
            blood=self.blood and display.blood,
            palette=self.palette,
            mouse=self.mouse and not self.text_mode,
            spoken=self.text_mode,
            claimed_keys=frozenset(key for keys in self.keys.values() for key in keys),
            tiles=self.tiles,
            graphical=display.graphical and not self.text_mode,
            touch=display.touch and not self.text_mode,
            distant=display.distant,
            glyphs=self.glyphs,
            pace=self.pace,
            volume=self.volume,
            mute=self.mute,
        )
