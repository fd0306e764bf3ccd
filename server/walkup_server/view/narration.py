"""Turns the facts that a seat witnessed into events: things to animate, and lines for the log."""

from collections.abc import Collection, Iterator
from typing import assert_never

from walkup_protocol.events import Burst, Event, Fell, Heard, Hurt, Note, Shot, Stepped, Thrown
from walkup_protocol.view import Area
from walkup_server.content.schema.pack import Pack
from walkup_server.game.creatures.identification import appearance
from walkup_server.game.model import facts
from walkup_server.game.model.facts import Fate, Handling, News, Subject
from walkup_server.game.model.run import Run
from walkup_server.game.perception.witness import Witnessed
from walkup_shared.geometry.grid import Mask, Point, cell, has, point

_ROUGHLY = 3
"""A noise is placed only to within a square of this many tiles a side."""
_ALARMING = (News.ALARM, News.SQUAD, News.PURSUED, News.COUNTDOWN, News.EXECUTION)


def narrate(pack: Pack, run: Run, witnessed: list[Witnessed]) -> tuple[Event, ...]:
    told = [one for one in witnessed if not _goes_without_saying(one)]
    return tuple([event for one in told for event in _tell(pack, run, one)])


def within(events: tuple[Event, ...], sight: Mask) -> tuple[Event, ...]:
    """Without what is drawn on a tile that showed for only a part of the frame. Its line stays."""
    return tuple([one for one in events if all(has(sight, cell(*at)) for at in _places(one))])


def _places(event: Event) -> list[Point]:
    match event:
        case Stepped(to=to, left=left):
            return [at for at in (to, left) if at]
        case Shot(source=source, to=to) | Thrown(source=source, to=to):
            return [source, to]
        case Hurt(at=at) | Fell(at=at):
            return [at]
        case Burst() | Heard() | Note():
            return []
        case _:
            assert_never(event)


def _goes_without_saying(witnessed: Witnessed) -> bool:
    fact = witnessed.fact
    own_step = isinstance(fact, facts.Moved) and fact.who.seat == witnessed.you
    return own_step or isinstance(fact, facts.Shifted)


def _tell(pack: Pack, run: Run, witnessed: Witnessed) -> Iterator[Event]:
    fact, aliases, party = witnessed.fact, witnessed.aliases, run.is_party
    mine = fact.who.seat == witnessed.you

    def named(kind: str) -> str:
        return f"kind.{appearance(pack, run, kind)}"

    def word(figure: Subject) -> str:
        """The word for a subject. A client knows the names of the seats."""
        is_mate = figure.seat not in (None, witnessed.you)
        return f"seat.{figure.seat}" if is_mate else named(figure.kind)

    def note(name: str, tone: str = "", their_tone: str = "", **args: int | str) -> Note:
        """A note about this fact.

        Each deed has one wording for the viewer's own and one for anybody else's.
        """
        if mine:
            return Note(f"you_{name}", args, tone)
        return Note(f"they_{name}", {"who": word(fact.who), **args}, their_tone)

    match fact:
        case facts.Moved(who, source):
            if who.id in aliases:
                if has(witnessed.sight, who.at):
                    yield Stepped(aliases[who.id], who.kind, to=point(who.at))
                else:
                    yield Stepped(aliases[who.id], who.kind, left=point(source))
        case facts.Sighted(who):
            roles: dict[str, Collection[str]] = {
                "enemy": pack.enemy,
                "hostage": pack.hostage,
                "trap": pack.device,
            }
            role = next((role for role, kinds in roles.items() if who.kind in kinds), "item")
            yield Note(f"sighted_{role}", {"who": word(who)})
        case facts.Arrived(_, zone, first_time, same_zone):
            if mine and not (first_time and same_zone):
                yield note("arrive" if first_time else "return", zone=f"zone.{zone}")
        case facts.Reshaped(_, _, was, broke):
            if broke:
                shatters = pack.tiles.materials[pack.tiles.numbers[was]].shatters
                # A blast, or a bottle going off, has a line of its own.
                if fact.who.kind not in (*pack.device, "shock") and not pack.terrain[was].bursts:
                    yield Note("broke" if shatters else "wrecked", {"what": f"terrain.{was}"})
            elif (
                fact.who.id not in aliases
                and pack.terrain[was].opens_to + pack.terrain[was].closes_to
            ):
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
        case facts.GaveUp(who):
            if who.id in aliases:
                yield Fell(aliases[who.id], point(who.at))
            yield note("surrendered", "", "good")
        case facts.Retreated(who):
            if who.id in aliases:
                yield Stepped(aliases[who.id], who.kind, left=point(who.at))
            yield note("retreated", "", "notice")
        case facts.HostageHurt(who, killed):
            yield Note("hostage_killed" if killed else "hostage_hurt", {"who": word(who)}, "danger")
        case facts.Triggered(who, source):
            # A creature's own nature shows in what it does.
            if who.id in aliases and source != f"kind.{who.kind}":
                what = named(source.removeprefix("kind.")) if source.startswith("kind.") else source
                yield note("triggered", "good", what=what)
        case facts.Harmed(who, by, damage):
            if who.id in aliases:
                yield Hurt(aliases[who.id], point(who.at), damage)
                yield note("harmed", "bad", by=named(by), damage=damage)
        case facts.Sprayed(who, at):
            if has(witnessed.sight, at):
                yield Shot(point(who.at), point(at))
        case facts.Threw(who, item, to):
            if who.id in aliases and has(witnessed.sight, to):
                yield Thrown(appearance(pack, run, item), point(who.at), point(to))
            yield (
                note("throw", item=named(item))
                if who.id in aliases
                else Note("thrown", {"item": named(item)})
            )
        case facts.Erupted(who, area):
            yield Burst(who.kind, Area.of(area & witnessed.sight))
            yield Note("burst", {"what": named(who.kind)}, "notice")
        case facts.Sounded(who, sound):
            x, y = (one - one % _ROUGHLY + _ROUGHLY // 2 for one in point(who.at))
            yield Heard(sound.value, (x, y))
        case facts.Shifted():
            pass
        case facts.Shouted(_, tactic, warning):
            tone = "danger" if warning else "bad"
            is_machine = "machine" in pack.enemy[fact.who.kind].traits
            yield note(f"{tactic}_machine" if is_machine else tactic, tone, tone)
        case facts.Called(who, call):
            tone, said = "good" if call.endswith("_lost") else "bad", f"squad.{call}"
            if who.id in aliases:
                yield note("call", "", tone, what=said)
            else:
                yield Note("call_heard", {"what": said}, tone)
        case facts.Did(_, deed, subject):
            yield note(deed.value, **({"what": subject} if subject else {}))
        case facts.Announced(_, news, count):
            yield Note(
                news.value,
                {"count": count} if count else {},
                "danger" if news in _ALARMING else "notice",
            )
        case facts.Told(_, line, words, tone):
            yield Note(line, words, tone)
        case facts.Identified(_, guise, item):
            yield Note("identified", {"guise": f"kind.{guise}", "item": f"kind.{item}"}, "notice")
        case facts.Faltered():
            yield note("falter", "danger")
        case facts.Noticed():
            yield note("notice_party" if party else "notice", "", "danger")
        case facts.Glimpsed():
            yield note("glimpse", "", "bad")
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
                yield note(how.value, item=named(item))
        case facts.Healed(_, amount):
            yield note("heal", "good", count=amount)
        case facts.Affected(_, effect, began):
            if began:
                yield note("affected", "bad", effect=f"effect.{effect}")
            elif mine:
                yield note("recover", "", effect=f"effect.{effect}")
        case facts.Mapped():
            if mine:
                yield note("map", "good")
        case facts.Freed(_, hostage):
            yield note("free", "good", "good", hostage=word(hostage))
        case facts.Tossed(_, catcher, item):
            if catcher.id in aliases:
                yield note("toss", item=named(item), target=word(catcher))
        case facts.Befell(_, what):
            tone = "danger" if what in (Fate.DOWN, Fate.CAPTURED, Fate.MAYDAY) else "notice"
            yield note(what.value, tone, tone)
        case _:
            assert_never(fact)
