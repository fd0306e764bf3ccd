"""Records of what can be done for a creature, or to it."""

from walkup_protocol import catalogue
from walkup_server.content.schema.base import ContentRecord, Count


class Benefit(catalogue.Benefit, frozen=True, forbid_unknown_fields=True):
    heal: Count = 0
    turns: Count = 0
    stamina: Count = 0


class Affliction(ContentRecord, frozen=True):
    effect: str = ""
    turns: Count = 0
