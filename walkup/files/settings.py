"""The player's `settings.toml`. A fault in it never stops the game, and is never written over."""

import locale
import os

import msgspec
from msgspec.structs import replace

from walkup.files import paths
from walkup_client.ui.input.keys import DEFAULT_BINDINGS, RESERVED, is_key
from walkup_client.ui.state.preferences import Preferences
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase
from walkup_shared.toml_files import read_table, read_text
from walkup_shared.validation import Fault, did_you_mean, normalised_key, validate


class SettingsFile:
    def __init__(self) -> None:
        self._path = paths.settings_file()
        self.preferences, self.trouble = self._read()

    def keep(self, preferences: Preferences) -> str:
        """Saves what has changed, and leaves comments be. Returns why not, if it cannot."""
        import tomlkit

        if trouble := self._read()[1]:
            return trouble
        old, new = (msgspec.structs.asdict(one) for one in (self.preferences, preferences))
        try:
            document = tomlkit.parse(read_text(self._path) if self._path.exists() else "")
            for name in [name for name in new if new[name] != old[name]]:
                typed = next((one for one in document if normalised_key(one) == name), name)
                document[typed] = msgspec.json.decode(msgspec.json.encode(new[name]))
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            paths.write_private(self._path.resolve(), tomlkit.dumps(document).encode())
        except OSError as error:
            return Phrase("file.unwritable", path=self._path, reason=error.strerror)
        self.preferences = preferences
        return ""

    def _read(self) -> tuple[Preferences, str]:
        """As much as makes sense, and what is wrong with the rest."""
        faults: list[Fault] = []
        try:
            preferences = validate(Preferences, read_table(self._path), faults) or Preferences()
        except (FileNotFoundError, NotADirectoryError):
            return Preferences(), ""
        except OSError as error:
            return Preferences(), Phrase("file.unreadable", path=self._path, reason=error.strerror)
        except UserError as error:
            return Preferences(), error.args[0]
        preferences = replace(preferences, keys=_bindings(preferences, faults))
        if faults:
            return preferences, Phrase("file.faults", path=self._path, faults=faults[:3])
        return preferences, ""


def _bindings(preferences: Preferences, faults: list[Fault]) -> dict[str, tuple[str, ...]]:
    """The keys of each action that is real, and whose keys are real and its own."""
    bindings, owners = {}, dict[str, str]()
    for intent, typed in preferences.keys.items():
        where = ("keys", intent)
        named = (key if len(key) == 1 else key.strip().lower() for key in typed)
        keys = tuple(" " if key == "space" else key for key in named)
        if intent not in DEFAULT_BINDINGS:
            cure = did_you_mean(intent, DEFAULT_BINDINGS)
            faults.append(Fault(where, Phrase("keys.no_action"), cure))
        elif bad := [key for key in keys if key in RESERVED or not is_key(key)]:
            cause = Phrase("fault.cannot_be", value=repr(bad[0]))
            faults.append(Fault(where, cause, Phrase("keys.give")))
        elif shared := [key for key in keys if key in owners]:
            cause = Phrase("keys.shared", shared=repr(shared[0]), owners=owners[shared[0]])
            faults.append(Fault(where, cause, Phrase("keys.change")))
        else:
            bindings[intent] = keys
            owners |= dict.fromkeys(keys, intent)
    return bindings


def system_locale() -> str:
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, named), None) or locale.getlocale()[0] or ""


def chosen_language() -> str:
    return SettingsFile().preferences.language_in(system_locale())
