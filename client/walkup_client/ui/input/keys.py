"""What each key means. A key is a character, or a name such as `up`, `shift+up` or `enter`.

`do:<intent>` stands for an intent however it is bound. Clicks and touch controls send those.
`paste:<character>` is text that was not typed, and `held:<key>` is known to be a repeat.
`text:<screen>:<line>` is all that a text field now holds.
"""

from collections.abc import Mapping
from string import ascii_letters
from typing import Literal, TypeAlias

from walkup_client.ui.input.key_names import key_named
from walkup_shared.geometry.grid import DIRECTIONS, Direction

Preset: TypeAlias = Literal["vi", "wasd", "numpad"]
Bindings: TypeAlias = Mapping[str, tuple[str, ...]]
"""The keys of each intent. The first is the one that hints show."""

DO, PASTE, HELD, TEXT = "do:", "paste:", "held:", "text:"
_ARROWS = ("up", "pgup", "right", "pgdown", "down", "end", "left", "home")
_MENU_ARROWS = {"up": "move_n", "right": "move_e", "down": "move_s", "left": "move_w"}
_DIGITS = "89632147"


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
    "rest": ("R",),
    "heal": ("T",),
    "use": ("e",),
    "pick_up": ("g", ","),
    "abilities": ("z",),
    "favours": ("C",),
    "explore": ("o",),
    "finds": ("G",),
    "up": ("<",),
    "down": (">",),
    "pack": ("i",),
    "drop": ("d",),
    "look": ("x",),
    "map": ("m",),
    "climb": ("S",),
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
        "favours": ("K",),
        "climb": ("L",),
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
ESSENTIAL = ("confirm", "back")
"""Without these two nobody could get back to the settings, so no other intent takes their keys."""
_NEWER = ("rest", "heal", "finds", "favours", "climb")
"""Settings may be older than these, so they have the last pick of the free keys."""
_SPARE = (*ascii_letters, *(f"f{number}" for number in range(1, 13)), *"!#$%&()=@[]{}:;_|")


class Keymap:
    """Each intent's keys. A key that the player has given to one intent is taken from any other.

    An intent that is left with none gets a free one, and is listed in `displaced`.
    """

    def __init__(self, preset: Preset = "vi", chosen: Bindings | None = None) -> None:
        layout = {**DEFAULT_BINDINGS, **_PRESETS[preset]}
        self._intents = _owners(chosen or {})
        own = {
            intent: tuple(key for key, owner in self._intents.items() if owner == intent)
            for intent in set(self._intents.values())
        }
        self.bindings = {
            intent: own.get(intent) or tuple(key for key in keys if key not in self._intents)
            for intent, keys in layout.items()
        }
        self.displaced: dict[str, tuple[str, ...]] = {}
        self._intents |= {key: intent for intent, keys in self.bindings.items() for key in keys}
        keyless = [intent for intent, keys in self.bindings.items() if not keys]
        for intent in sorted(keyless, key=lambda intent: intent in _NEWER):
            in_return = layout[self._intents[layout[intent][0]]]
            free = [key for key in (*in_return, *_SPARE) if key not in self._intents]
            self.bindings[intent] = self.displaced[intent] = tuple(free[:1])
            self._intents |= dict.fromkeys(free[:1], intent)

    def intent(self, key: str) -> str:
        return key.removeprefix(DO) if key.startswith(DO) else self._intents.get(key, "")

    def in_menu(self, key: str) -> str:
        """What a key stands for in a menu, where an arrow moves whatever else it is bound to."""
        is_taken = key in _MENU_ARROWS and self.intent(key) not in ESSENTIAL
        return DO + _MENU_ARROWS[key] if is_taken else key

    def step(self, key: str) -> Direction | None:
        return self._direction(key, "move")

    def dash(self, key: str) -> Direction | None:
        return self._direction(key, "run")

    def rebound(self, intent: str, key: str) -> Bindings:
        """The changes that give a key to an intent. Whatever had it gets the old key in return.

        Moving keeps its arrow, and the key replaces its letter. The `displaced` stay as they are.
        """
        own, other = self.bindings[intent], self._intents.get(key, intent)
        changes = dict(self.displaced)
        if key in own:
            return changes
        kept = 1 if intent.startswith(("move_", "run_")) else 0
        if other != intent and len(own) == len(self.bindings[other]) == 1:
            kept = 0
        changes[intent] = (*own[:kept], key, *own[kept + 1 :])
        if other != intent:
            freed = own[kept : kept + 1]
            changes[other] = tuple(
                new for one in self.bindings[other] for new in (freed if one == key else (one,))
            )
        return changes

    def _direction(self, key: str, verb: str) -> Direction | None:
        intent = self.intent(key)
        return next((way for way in DIRECTIONS if intent == f"{verb}_{way}"), None)


def _owners(chosen: Bindings) -> dict[str, str]:
    """The intent that each chosen key is for, leaving out what cannot work."""
    owners: dict[str, str] = {}
    for intent in sorted(chosen, key=lambda intent: intent not in ESSENTIAL):
        for key in map(key_named, chosen[intent]):
            if key and intent in DEFAULT_BINDINGS:
                owners.setdefault(key, intent)
    # One of the two may need its own key back from the other.
    for intent in ESSENTIAL * 2:
        if intent not in owners.values():
            owners |= dict.fromkeys(DEFAULT_BINDINGS[intent], intent)
    return owners
