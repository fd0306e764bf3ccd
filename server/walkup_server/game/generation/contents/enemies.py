"""Posts a floor's enemies."""

from itertools import cycle

from walkup_server.content.schema.floors import Zone
from walkup_server.game.generation.contents.fittings import stand_clear
from walkup_server.game.generation.draft import Draft, empty_spot
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.spawn import new_enemy
from walkup_shared.geometry.grid import STEPS, Cell, Direction, Mask, bearing, grown, has
from walkup_shared.geometry.routes import reachable
from walkup_shared.geometry.sight import disc

_BEAT_STEPS, _TO_A_POST, _TEAM_SPREAD, _FURNISHED = 16, 2, 2, 4
_CARDINALS: tuple[Direction, ...] = ("n", "e", "s", "w")


def post_enemies(draft: Draft, zone: Zone, budget: int, posts: list[Mask], allowed: Mask) -> None:
    """Spend the floor's threat on enemies.

    The rooms with hostages are manned first. They come in teams or pairs: one is no puzzle.
    """
    pack, dice = draft.pack, draft.dice
    for post in cycle(posts):
        teams = [
            one for one in zone.teams if sum(pack.enemy[kind].threat for kind in one) <= budget
        ]
        team = list(dice.pick(teams)) if teams and dice.percent(zone.in_teams) else []
        budget -= sum(pack.enemy[kind].threat for kind in team)
        while len(team) < _TO_A_POST and (
            weights := {
                kind: weight
                for kind, weight in zone.enemies.items()
                if pack.enemy[kind].threat <= budget
            }
        ):
            team.append(dice.weighted(weights))
            budget -= pack.enemy[team[-1]].threat
        if not team:
            return
        _post_team(draft, team, post, allowed)


def post_enemy(draft: Draft, kind: str, post: Mask, allowed: Mask) -> Entity | None:
    pack, dice, opaque = draft.pack, draft.dice, draft.where(draft.pack.tiles.opaque)
    roomy = allowed & ~grown(draft.where(pack.tiles.doors))
    if (at := empty_spot(draft, post & roomy, roomy)) is None:
        return None
    views = [view for view in _CARDINALS if not has(opaque, at + STEPS[view])]
    return draft.entities.add(
        new_enemy(pack, kind, at, dice.pick(views or _CARDINALS), dice.fork())
    )


def furnish_posts(draft: Draft, zone: Zone, rooms: list[Mask]) -> list[Mask]:
    """Put something to burst in the first few rooms. Returns where in each room to stand.

    It takes no account of who comes, so that a floor is the same for any size of party.
    """
    posts = list(rooms)
    for number, room in enumerate(rooms[:_FURNISHED] if zone.beside_teams else ()):
        if (at := stand_clear(draft, room, draft.dice.weighted(zone.beside_teams))) is not None:
            posts[number] = room & disc(at, _TEAM_SPREAD) & ~(1 << at)
    return posts


def _post_team(draft: Draft, team: list[str], post: Mask, allowed: Mask) -> None:
    """They stand together, and if the first stays at its post, so do they all."""
    if not (first := post_enemy(draft, team[0], post, allowed)):
        return
    near = reachable(first.at, draft.where(draft.pack.tiles.walkable), _TEAM_SPREAD)
    for kind in team[1:]:
        other = post_enemy(draft, kind, near, allowed)
        if other and first.enemy_mind.routine == "guard":
            other.enemy_mind.routine = "guard"


def post_captor(draft: Draft, hostage: Cell, allowed: Mask) -> None:
    if (at := empty_spot(draft, grown(1 << hostage) & allowed)) is not None:
        pack, facing = draft.pack, bearing(hostage, at)
        draft.entities.add(new_enemy(pack, pack.rules.captor, at, facing, draft.dice.fork()))


def give_beats(draft: Draft, passable: Mask, allowed: Mask) -> None:
    """Patrols who are posted together walk one beat."""
    beats: list[list[Cell]] = []
    for entity in draft.entities:
        if not (entity.mind and entity.mind.routine == "patrol"):
            continue
        beside = reachable(entity.at, passable, _TEAM_SPREAD)
        if shared := next((beat for beat in beats if has(beside, beat[0])), None):
            stops = [empty_spot(draft, grown(1 << at) & allowed & ~(1 << at)) for at in shared[1:]]
        else:
            near = reachable(entity.at, passable, _BEAT_STEPS) & allowed
            far = near & ~reachable(entity.at, passable, _BEAT_STEPS // 3)
            stops = [empty_spot(draft, far, near) for _ in range(2)]
        entity.mind.beat += [at for at in stops if at is not None]
        beats.append(entity.mind.beat)
