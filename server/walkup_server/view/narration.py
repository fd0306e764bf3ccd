"""Turns the facts that a seat witnessed into events: things to animate, and lines for the log."""

from collections.abc import Iterator
from typing import assert_never

from walkup_protocol.events import Event, Fell, Hurt, Note, Shot, Stepped
from walkup_server.content.schema import Pack
from walkup_server.game import facts
from walkup_server.game.facts import Fate, Figure, Handling
from walkup_server.game.perception import Witnessed
from walkup_shared.grid import has, point


def narrate(pack: Pack, witnessed: list[Witnessed], party: bool) -> tuple[Event, ...]:
    return tuple(event for one in witnessed for event in _tell(pack, one, party))


def _tell(pack: Pack, witnessed: Witnessed, party: bool) -> Iterator[Event]:
    fact, aliases = witnessed.fact, witnessed.aliases
    mine = fact.who.seat == witnessed.you

    def word(figure: Figure) -> str:
        """A client knows the names of the seats."""
        is_mate = figure.seat not in (None, witnessed.you)
        return f"seat.{figure.seat}" if is_mate else f"kind.{figure.kind}"

    def note(name: str, tone: str = "", their_tone: str = "", **args: int | str) -> Note:
        """Each deed has one wording for the viewer's own and one for anybody else's."""
        if mine:
            return Note(f"you_{name}", args, tone)
        return Note(f"they_{name}", {"who": word(fact.who), **args}, their_tone)

    match fact:
        case facts.Moved(who, source):
            if not mine and who.id in aliases:
                if has(witnessed.sight, who.at):
                    yield Stepped(aliases[who.id], who.kind, to=point(who.at))
                else:
                    yield Stepped(aliases[who.id], who.kind, left=point(source))
        case facts.Sighted(who):
            role = (
                "enemy"
                if who.kind in pack.enemy
                else "hostage"
                if who.kind in pack.hostage
                else "item"
            )
            yield Note(f"sighted_{role}", {"who": word(who)})
        case facts.Arrived(_, zone, first_time):
            if mine:
                yield note("arrive" if first_time else "return", zone=f"zone.{zone}")
        case facts.Reshaped(_, _, was, broke):
            if broke:
                yield Note("broke", {"what": f"terrain.{was}"})
            elif fact.who.id not in aliases:
                yield Note("door_moved", {"what": f"terrain.{was}"})
        case facts.Fired(who, target, _, chance, rolls, damage):
            if target.id in aliases:
                yield from (Shot(point(who.at), point(target.at), hit) for hit in rolls)
                args: dict[str, int | str] = {"target": word(target), "chance": chance}
                if hits := sum(rolls):
                    yield Hurt(aliases[target.id], point(target.at), hits * damage)
                # The odds of somebody else's exchange rest on tiles that the viewer may not see.
                if not mine and target.seat != witnessed.you:
                    yield note(
                        "wing" if hits else "fire_at", target=word(target), damage=hits * damage
                    )
                elif hits:
                    yield note("hit", "", "bad", count=hits, damage=hits * damage, **args)
                else:
                    yield note("miss", "", "", **args)
        case facts.Struck(_, target, damage):
            if target.id in aliases and damage:
                yield Hurt(aliases[target.id], point(target.at), damage)
                yield note("strike", "", "bad", target=word(target), damage=damage)
            elif target.id in aliases:
                yield note("shove", target=word(target))
        case facts.TookDown(_, target, resisted, helped):
            if target.id in aliases:
                name, tone = ("takedown_resisted", "bad") if resisted else ("takedown", "good")
                name = "takedown_together" if helped and not resisted else name
                yield note(name, tone, target=word(target))
        case facts.Died(who):
            if who.id in aliases:
                yield Fell(aliases[who.id], point(who.at))
                yield note("die", "danger", "good")
        case facts.Faltered():
            yield note("falter", "danger")
        case facts.Noticed():
            yield note("notice_party" if party else "notice", "", "danger")
        case facts.Stirred():
            yield note("stir")
        case facts.Fled():
            yield note("flee")
        case facts.Aimed():
            yield note(
                "aim_party" if party and not mine else "aim",
                "",
                "" if fact.who.seat is not None else "danger",
            )
        case facts.Handled(_, Handling.COLLECTED, pool, count):
            if mine:
                yield note("collected", ammo=f"ammo.{pool}", count=count)
        case facts.Handled(_, how, item):
            if mine or how in (Handling.RELOADED, Handling.CONSUMED):
                yield note(how.value, item=f"kind.{item}")
        case facts.Healed(_, amount):
            yield note("heal", "good", count=amount)
        case facts.Affected(_, effect, began):
            yield note("affected" if began else "recover", effect=f"effect.{effect}")
        case facts.Mapped():
            if mine:
                yield note("map", "good")
        case facts.Freed(_, hostage):
            yield note("free", "good", "good", hostage=word(hostage))
        case facts.Tossed(_, catcher, item):
            if catcher.id in aliases:
                yield note("toss", item=f"kind.{item}", target=word(catcher))
        case facts.Befell(_, what):
            tone = "danger" if what in (Fate.DOWN, Fate.CAPTURED, Fate.MAYDAY) else "notice"
            yield note(what.value, tone, tone)
        case _:
            assert_never(fact)
