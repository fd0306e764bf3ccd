"""The bot that suits each family of perks, with that family to prefer, and the same with none."""

from walkup_client.bots.styles.loud import Loud
from walkup_client.bots.styles.quiet import Quiet
from walkup_protocol.actions import Action
from walkup_protocol.mirror import Mirror


class Cowboy(Loud):
    family = "cowboy"


class Facilities(Loud):
    family = "facilities"


class Personnel(Loud):
    family = "personnel"


class LoudWithoutPerks(Loud):
    def choose(self, view: Mirror) -> Action | None:
        return None


class QuietWithoutPerks(Quiet):
    def choose(self, view: Mirror) -> Action | None:
        return None


FAMILY_STYLES = {"cowboy": Cowboy, "facilities": Facilities, "personnel": Personnel}
PERKLESS_STYLES = {"loud-perkless": LoudWithoutPerks, "quiet-perkless": QuietWithoutPerks}
