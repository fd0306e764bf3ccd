"""What each key means. A key is a character, or a name such as `up`, `shift+up` or `enter`."""

from collections.abc import Mapping

from walkup_shared.grid import Direction

_COMPASS: dict[Direction, tuple[str, str, str]] = {
    "n": ("up", "k", "8"),
    "ne": ("pgup", "u", "9"),
    "e": ("right", "l", "6"),
    "se": ("pgdown", "n", "3"),
    "s": ("down", "j", "2"),
    "sw": ("end", "b", "1"),
    "w": ("left", "h", "4"),
    "nw": ("home", "y", "7"),
}

DEFAULT_BINDINGS: Mapping[str, tuple[str, ...]] = {
    **{f"move_{way}": keys for way, keys in _COMPASS.items()},
    **{f"run_{way}": (f"shift+{keys[0]}", keys[1].upper()) for way, keys in _COMPASS.items()},
    "wait": (".", "5", "center"),
    "explore": ("o",),
    "up": ("<",),
    "down": (">",),
    "crouch": ("c",),
    "sprint": ("s",),
    "throw": ("t",),
    "abilities": ("z",),
    "fire": ("f",),
    "next": ("tab",),
    "previous": ("backtab",),
    "aim": ("a",),
    "reload": ("r",),
    "swap": ("w",),
    "pick_up": ("g", ","),
    "use": ("e",),
    "pack": ("i",),
    "drop": ("d",),
    "look": ("x",),
    "map": ("m",),
    "messages": ("M",),
    "party": ("p",),
    "follow": ("F",),
    "chat": ("/",),
    "audience": ("v",),
    "help": ("?",),
    "quit": ("Q",),
    "confirm": ("enter",),
    "back": ("esc",),
}
"""The keys of each intent. The first is the one that hints show."""


class Keymap:
    def __init__(self, bindings: Mapping[str, tuple[str, ...]] = DEFAULT_BINDINGS) -> None:
        self.bindings = bindings
        self._intents = {key: intent for intent, keys in bindings.items() for key in keys}

    def intent(self, key: str) -> str:
        return self._intents.get(key, "")

    def step(self, key: str) -> Direction | None:
        return self._direction(key, "move")

    def dash(self, key: str) -> Direction | None:
        return self._direction(key, "run")

    def _direction(self, key: str, verb: str) -> Direction | None:
        intent = self.intent(key)
        return next((way for way in _COMPASS if intent == f"{verb}_{way}"), None)
