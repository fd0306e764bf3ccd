"""What each key means. A key is a character, or a name such as `up`, `shift+up` or `enter`.

`do:<intent>` stands for an intent however it is bound. Clicks and touch controls send those.
`paste:<character>` is text that was not typed, and `held:<key>` is known to be a repeat.
"""

import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

from walkup_shared.geometry.grid import DIRECTIONS, Direction

Preset: TypeAlias = Literal["vi", "wasd", "numpad"]
Bindings: TypeAlias = Mapping[str, tuple[str, ...]]
"""The keys of each intent. The first is the one that hints show."""

DO, PASTE, HELD = "do:", "paste:", "held:"
RESERVED = ("ctrl+c", "ctrl+z", "ctrl+l")
_ARROWS = ("up", "pgup", "right", "pgdown", "down", "end", "left", "home")
_DIGITS = "89632147"
_NAMED = re.compile(
    rf"((ctrl|shift|alt)\+)*({'|'.join(_ARROWS)}|enter|esc|tab|backtab|backspace|center|insert|delete|f\d\d?|.)"
)


def is_key(name: str) -> bool:
    return len(name) == 1 or bool(_NAMED.fullmatch(name))


def _compass(letters: str) -> Bindings:
    moves, runs = {}, {}
    for at, way in enumerate(DIRECTIONS):
        letter = tuple(letters[at : at + 1])
        moves[f"move_{way}"] = (_ARROWS[at], *letter, _DIGITS[at])
        runs[f"run_{way}"] = (f"shift+{_ARROWS[at]}", *map(str.upper, letter))
    return moves | runs


DEFAULT_BINDINGS: Bindings = {
    "fire": ("f",),
    "next": ("tab",),
    "previous": ("backtab",),
    "aim": ("a",),
    "reload": ("r",),
    "swap": ("w",),
    "throw": ("t",),
    "crouch": ("c",),
    "sprint": ("s",),
    "wait": (".", "5", "center"),
    "use": ("e",),
    "pick_up": ("g", ","),
    "abilities": ("z",),
    "explore": ("o",),
    "up": ("<",),
    "down": (">",),
    "pack": ("i",),
    "drop": ("d",),
    "look": ("x",),
    "map": ("m",),
    "messages": ("M",),
    "list_enemies": ("V",),
    "list_exits": ("O",),
    "list_items": ("I",),
    "list_status": ("P",),
    "party": ("p",),
    "follow": ("F",),
    "chat": ("/",),
    "audience": ("v",),
    "help": ("?",),
    "quit": ("Q",),
    "confirm": ("enter",),
    "back": ("esc",),
    **_compass("kulnjbhy"),
}
_PRESETS: dict[Preset, Bindings] = {
    "vi": {},
    "wasd": {
        **_compass("wedcszaq"),
        "use": (" ",),
        "aim": ("b",),
        "swap": ("n",),
        "sprint": ("h",),
        "crouch": ("k",),
        "drop": ("j",),
        "abilities": ("u",),
        "quit": ("X",),
    },
    "numpad": {
        **_compass(""),
        "wait": ("5", "center", "."),
        "fire": ("*", "f"),
        "next": ("+", "tab"),
        "use": ("-", "e"),
        "explore": ("0", "o"),
    },
}
_ESSENTIAL = ("confirm", "back")


class Keymap:
    """Each intent's keys. A key that the player has given to one intent is taken from any other."""

    def __init__(self, preset: Preset = "vi", chosen: Bindings | None = None) -> None:
        chosen = {name: keys for name, keys in (chosen or {}).items() if name in DEFAULT_BINDINGS}
        taken = {key for keys in chosen.values() for key in keys}
        self.bindings = {
            intent: chosen.get(intent) or tuple(key for key in keys if key not in taken)
            for intent, keys in {**DEFAULT_BINDINGS, **_PRESETS[preset]}.items()
        }
        # Without these two, nobody could get back to the settings.
        self.bindings |= {one: self.bindings[one] or DEFAULT_BINDINGS[one] for one in _ESSENTIAL}
        order = sorted(self.bindings, key=_ESSENTIAL.__contains__)
        self._intents = {key: intent for intent in order for key in self.bindings[intent]}

    def intent(self, key: str) -> str:
        return key.removeprefix(DO) if key.startswith(DO) else self._intents.get(key, "")

    def step(self, key: str) -> Direction | None:
        return self._direction(key, "move")

    def dash(self, key: str) -> Direction | None:
        return self._direction(key, "run")

    def rebound(self, intent: str, key: str) -> Bindings:
        """The changes that give a key to an intent. Whatever had it gets the old key in return.

        Moving keeps its arrow, and the key replaces its letter.
        """
        own, other = self.bindings[intent], self._intents.get(key, intent)
        if key in own:
            return {}
        kept = 1 if intent.startswith(("move_", "run_")) else 0
        changes = {intent: (*own[:kept], key, *own[kept + 1 :])}
        if other != intent:
            freed = own[kept : kept + 1]
            changes[other] = tuple(
                new for one in self.bindings[other] for new in (freed if one == key else (one,))
            )
        return changes

    def _direction(self, key: str, verb: str) -> Direction | None:
        intent = self.intent(key)
        return next((way for way in DIRECTIONS if intent == f"{verb}_{way}"), None)
