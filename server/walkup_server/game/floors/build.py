"""Makes one floor of a tower: its zone's plan, the stairs, and then everyone on it."""

from msgspec.structs import replace

from walkup_server.content.plans import Authored, Fittings, Stage, Zone
from walkup_server.content.schema import Pack
from walkup_server.engine.dice import Dice
from walkup_server.game.floors import authored, partitioned
from walkup_server.game.floors.draft import Draft
from walkup_server.game.floors.fairness import is_sound
from walkup_server.game.floors.fittings import fit_out
from walkup_server.game.floors.locks import lock_a_room, stand_a_safe
from walkup_server.game.floors.populate import populate
from walkup_server.game.state import Floor
from walkup_shared.errors import UserError

_ATTEMPTS = 200


def build_floor(
    pack: Pack, seed: str, mode_name: str, difficulty: str, number: int, players: int = 1
) -> Floor:
    """A party meets more enemies and finds more supplies, in the same layout."""
    mode = pack.mode[mode_name]
    stage = mode.floors[number - 1]
    zone = pack.zone[stage.zone]
    draft = _lay_out(pack, zone, Dice.named(seed, "floor", mode_name, number))
    if draft is None:
        raise UserError(f"The plan of zone {stage.zone!r} gives no connected floor. Loosen it.")
    if number > 1:
        draft.lay([draft.start], mode.back)
    if number == len(mode.floors):
        draft.exit = None
    if draft.exit is not None:
        draft.lay([draft.exit], mode.onward)
    populate(draft, zone, _for_party(pack, stage, players), pack.difficulty[difficulty])
    return Floor(
        number=number,
        zone=stage.zone,
        width=draft.width,
        height=draft.height,
        terrain=bytes(draft.terrain),
        start=draft.start,
        exit=draft.exit,
        rooms=draft.room_count,
        entities=draft.entities,
        layers=draft.layers,
    )


def _for_party(pack: Pack, stage: Stage, players: int) -> Stage:
    rules, others = pack.rules, players - 1
    return replace(
        stage,
        threat=stage.threat * (100 + others * rules.party_threat) // 100,
        supplies=stage.supplies * (100 + others * rules.party_supplies) // 100,
        finds=stage.finds * ((players + 2) // 2),
    )


def _lay_out(pack: Pack, zone: Zone, dice: Dice) -> Draft | None:
    if isinstance(zone.plan, Authored):
        return authored.draw(pack, zone.plan, dice)
    drafts = (partitioned.draw(pack, zone.plan, dice) for _ in range(_ATTEMPTS))
    fitted = (_fitted(draft, zone.fittings) for draft in drafts if is_sound(draft))
    draft = next(filter(is_sound, fitted), None)
    if draft:
        lock_a_room(draft, zone.fittings)
    return draft


def _fitted(draft: Draft, fittings: Fittings) -> Draft:
    if fittings.safe:
        stand_a_safe(draft, fittings)
    return fit_out(draft, fittings)
