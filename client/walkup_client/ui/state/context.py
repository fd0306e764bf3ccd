"""A visitor's connection, words and keys."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from walkup_client.link.address import code_link
from walkup_client.link.remote import Remote
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.descriptions.text import Hint
from walkup_client.ui.input.keys import Keymap
from walkup_client.ui.state.preferences import Preferences
from walkup_client.ui.state.wording import words_for
from walkup_client.words import load_words
from walkup_client.words.listed import listed_words
from walkup_protocol.messages import Browse, Describe, Party, Start
from walkup_shared.language.phrases import worded
from walkup_shared.language.templates import Words, sentence

HOSTING = "/host"
_PROMISES_TO_SAVE = (
    "menu.home",
    "menu.lobby",
    "menu.quit",
    "quit.saved",
    "intent.quit",
    "help.saving.text",
)


class SignIn(NamedTuple):
    """Whom a guest wants to be, and the run to `start` at once. With no name, they sign out."""

    name: str
    password: str = ""
    is_new_password: bool = False
    start: Start | None = None


class Context:
    """One visitor's connection and preferences.

    `new_run_defaults` fills in the new-run screen.
    `tower` is the name of a hosted tower, and empty at home.
    A `guest` is on somebody else's machine. `keep` stores preferences, or says why it cannot.
    The runs of a `trial` are not kept, so its words make no promise to save them.
    """

    def __init__(
        self,
        remote: Remote,
        words: Mapping[str, str],
        style: DisplayStyle,
        new_run_defaults: Start | None = None,
        *,
        tower: str = "",
        known_towers: Sequence[str] = (),
        guest: bool = False,
        preferences: Preferences | None = None,
        keep: Callable[[Preferences], str] = lambda preferences: "",
        locale: str = "",
        trial: bool = False,
    ) -> None:
        self._trial = trial
        self.remote, self.guest, self._locale = remote, guest, locale
        self._abilities, self._keep, self.save_error = style, keep, ""
        self._adopt(preferences or Preferences())
        self.signing_in: SignIn | None = None
        """What a guest is leaving to try."""
        self.tower, self.hosted, self.known_towers = tower, bool(tower), known_towers
        self.wants_invite = False
        self.stories_told: set[str] = set()
        """The games whose story has been shown on this visit."""
        self.own_run: dict[str, str] = {}
        """For each rescue of this player, the run to come back to after watching it."""
        self.destination = ""
        """The known tower that the player is leaving for, or `HOSTING`."""
        self.new_run_defaults = new_run_defaults or Start()
        self._own_words = words
        self._words: dict[str, str] = {}
        self.say = Words(self._words)
        self.edition = 0
        """It changes whenever the words, or the names of the keys in them, do."""
        self._hints: tuple[int, dict[tuple[str, str], Hint]] = 0, {}
        self.now = self.party_heard_at = 0.0
        self.adopt_catalogue()

    def prefer(self, preferences: Preferences) -> None:
        if preferences.language != self.preferences.language:
            language = preferences.language_in(self._locale)
            self._own_words = load_words(language)
            self.remote.send(Describe(self.pack, language))
            if (self.remote.lobby.words) and not self.remote.in_run:
                self.remote.send(Browse(follow=self.hosted))
        before = self.style
        self._adopt(preferences)
        self.edition += 1
        if (self.style.graphical, self.style.glyphs) != (before.graphical, before.glyphs):
            self.adopt_catalogue()
        self.save_error = worded(self._keep(preferences), self.remote.language)

    def _adopt(self, preferences: Preferences) -> None:
        self.preferences, self.style = preferences, preferences.style_on(self._abilities)
        self.keys = Keymap(preferences.preset, preferences.keys)

    def with_remote(self, remote: Remote) -> "Context":
        return Context(remote, self._own_words, self._abilities, preferences=self.preferences)

    def adopt_catalogue(self) -> None:
        names = {key: name for key, name in self._words.items() if key.startswith("seat.")}
        self._words.clear()
        self._words |= words_for(self.style, self._own_words, self.remote.catalogue.words) | names
        self.edition += 1
        if self._trial:
            self._words |= {key: self.say(f"trial.{key}") for key in _PROMISES_TO_SAVE}
        self.adopt_listings()

    def adopt_listings(self) -> None:
        """Adds the words that came with the latest lists of runs."""
        remote = self.remote
        self._words |= listed_words(self._own_words, remote.scores.words | remote.lobby.words)

    @property
    def pack(self) -> str:
        """The one whose catalogue is at hand, or the default if that is no longer on offer."""
        remote = self.remote
        return remote.catalogue.pack if remote.catalogue.pack in remote.welcome.packs else ""

    def adopt_party(self, party: Party, now: float) -> None:
        """Adds the words that name a party's seats, since frames speak only of seats."""
        self.party_heard_at = now
        if (view := self.remote.mirror) and not view.watching:
            self.own_run |= {rescue.id: party.run for rescue in party.rescuers}
        for member in party.members:
            name = member.name or self.say("party.bot", count=member.seat + 1)
            self._words |= {f"seat.{member.seat}.{form}": name for form in ("name", "a", "the")}

    def countdown(self, seat: int) -> int:
        party = self.remote.party
        given = (
            next((one.countdown for one in party.members if one.seat == seat), 0) if party else 0
        )
        return max(1, given - int(self.now - self.party_heard_at)) if given else 0

    def link(self, kind: str, code: str) -> str:
        return code_link(self.tower, kind, code) if self.tower else code

    def key_name(self, key: str) -> str:
        """A key's name in the player's language, with whatever is held down: `Shift-Up`."""
        if f"key.{key}" in self.say:
            return self.say(f"key.{key}")
        held, plus, rest = key.partition("+")
        return f"{self.key_name(held)}-{self.key_name(rest)}" if held and plus else key

    def key_for(self, intent: str) -> str:
        """The name of an intent's first key or, on a touch screen, of its button."""
        if self.style.touch:
            return self.say("pad.quoted", label=self.button_for(intent))
        return self.key_name(next(iter(self.keys.bindings[intent]), "unbound"))

    def key_names(self) -> dict[str, str]:
        return {intent: self.key_for(intent) for intent in self.keys.bindings}

    def button_for(self, intent: str) -> str:
        words = (f"{group}.{intent}" for group in ("pad", "hint", "intent"))
        return sentence(self.say(next((one for one in words if one in self.say), intent)))

    def hints(self, hints: Iterable[tuple[str, str]]) -> tuple[Hint, ...]:
        """Each intent's key, with the word `hint.<name>`. `arrows` stands for all four."""
        if self._hints[0] != self.edition:
            self._hints = self.edition, {}
        made = self._hints[1]
        return tuple([made.get(one) or made.setdefault(one, self._hint(*one)) for one in hints])

    def _hint(self, intent: str, name: str) -> Hint:
        if intent == "arrows":
            return Hint("", self.key_name(intent), self.say(f"hint.{name}"))
        return Hint(intent, self.key_for(intent), self.say(f"hint.{name}"))
