"""Explanations that are kept from one frame to the next, since they change only with the words."""

from walkup_client.ui.descriptions.text import Icon, Line
from walkup_protocol.view import Mark


class Explained:
    def __init__(self, edition: int = -1) -> None:
        self.edition = edition
        self.legend: dict[str, tuple[Line, ...]] = {}
        """By the word for a terrain, a kind or a layer."""
        self.terrain = b""
        """The kinds of tile that the legend holds."""
        self.squares: dict[tuple[Mark, ...], tuple[tuple[Icon, ...], tuple[Line, ...]]] = {}
