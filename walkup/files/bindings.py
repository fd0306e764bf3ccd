"""The `[keys]` table of the settings: which of its bindings can work, and why the rest cannot."""

from walkup_client.ui.input.key_names import RESERVED, SENT_AS, key_named
from walkup_client.ui.input.keys import DEFAULT_BINDINGS, ESSENTIAL, Bindings
from walkup_shared.language.phrases import Phrase
from walkup_shared.validation import Fault, did_you_mean


def working_bindings(written: Bindings, faults: list[Fault]) -> dict[str, tuple[str, ...]]:
    """Each real action's keys that are real, and its own. Every other is a fault."""
    bindings: dict[str, tuple[str, ...]] = {}
    owners = {
        key: intent
        for intent in ESSENTIAL
        if not any(map(key_named, written.get(intent, ())))
        for key in DEFAULT_BINDINGS[intent]
    }
    for intent, names in written.items():
        where = ("keys", intent)
        if intent not in DEFAULT_BINDINGS:
            cure = did_you_mean(intent, DEFAULT_BINDINGS)
            faults.append(Fault(where, Phrase("keys.no_action"), cure))
            continue
        for name in names:
            if not (key := key_named(name)):
                faults.append(Fault(where, Phrase("fault.cannot_be", value=repr(name)), _why(name)))
            elif owners.setdefault(key, intent) != intent:
                cause = Phrase("keys.shared", shared=repr(name), owners=owners[key])
                faults.append(Fault(where, cause, Phrase("keys.change")))
            elif key not in bindings.get(intent, ()):
                bindings[intent] = (*bindings.get(intent, ()), key)
    return bindings


def _why(written: str) -> str:
    name = written.strip().lower()
    if name in RESERVED:
        return Phrase("keys.reserved")
    if name in SENT_AS:
        return Phrase("keys.sent_as", other=SENT_AS[name])
    return Phrase("keys.not_held") if "+" in name else Phrase("keys.give")
