"""One run as this visitor has it on screen: its log, target and animation."""

from collections import deque

from msgspec.structs import replace

from walkup_client.ui.descriptions.scene import Beat, MarkSign
from walkup_client.ui.state.animation import beats
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.doubts import Doubts
from walkup_client.ui.state.explained import Explained
from walkup_client.ui.state.itinerary import Itinerary, journey_to
from walkup_client.ui.state.log import Log
from walkup_client.ui.state.mark_signs import MarkSigns
from walkup_client.ui.state.posts import Posts
from walkup_client.ui.state.targets import default_target
from walkup_client.ui.state.ways_on import WayOn, routes, sign_with_its_stairs, ways_on
from walkup_client.ui.state.within_reach import to_decide
from walkup_protocol.actions import Action, Explore, Follow, Free, Move, Run, Stop, Travel, Wait
from walkup_protocol.events import Heard, Note, Stepped
from walkup_protocol.messages import Audience, Chat, Frame, Party, Refused
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import PARTY_ORDERS, Entity, Mark
from walkup_shared.geometry.grid import (
    STEPS,
    Cell,
    Direction,
    Point,
    bearing,
    cell,
    distance,
    steps_between,
)

_FALLEN = ("down", "captured", "mayday")
_NOT_LEADING = ("bot", "sheltered", "captured")
_FRAMES_KEPT = 16
_GREETINGS, _TRACE_TURNS, _NOISE_TURNS = 2, 3, 3


class RunState:
    def __init__(self, context: Context, view: Mirror) -> None:
        self.context, self.view = context, view
        self.profile = context.remote.lobby.profile
        """As it was before this run."""
        self.log = Log(context.say, set(self.profile.met))
        self.log.recall(view.history)
        self.animation: deque[Beat] = deque()
        self.frames: deque[Frame] = deque(maxlen=_FRAMES_KEPT)
        self.explained = Explained()
        """These two are kept only for a graphical display, which animates by itself."""
        self.traces: dict[Point, tuple[str, int]] = {}
        """Where enemies slipped out of view: their kind, and the turn."""
        self.posts = Posts()
        self.noises: dict[Point, tuple[str, int]] = {}
        """What was lately heard from out of sight: the sound, and the turn."""
        self.bumped: Direction | None = None
        """The way in which furniture has just stopped a step."""
        self.fired: tuple[str, ...] = ()
        """The words for the player's own perks, gear and effects that have just fired."""
        self._fired_on = view.turn
        self.is_offer_due = True
        """Whether an offer is to open by itself, at the next quiet moment."""
        self._offer = view.vitals.offer
        self.revealed: tuple[int, ...] = ()
        """The ids of what a cabinet has just given up, until they are shown."""
        self.doubts = Doubts(view)
        self.itinerary = Itinerary()
        self.is_section_due = self.shows_section = False
        """Whether a new floor's cross-section has yet to get its chance, and whether it is up."""
        self._floor = self._highest = view.place.floor
        if view.climb and not view.crew:
            self._highest = max([self._floor, *(one.floor for one in view.climb.storeys)])
        self._knows_a_way = bool(view.ways_on())
        self._signs = MarkSigns(view)
        self._greeted: set[str] = set()
        self._chosen, self._default, self._followed = 0, 0, -1
        self._enemies: tuple[int, list[Entity]] = -1, []
        self._order, self._terms = view.order, context.remote.party
        if view.place.rescue and not view.watching:
            self.log.add(context.say("mayday.setting_out", floor=view.place.rescue))
        elif "game.goal" in context.say and not (view.turn or view.watching):
            self.log.add(context.say("game.goal"))
        for line in context.remote.earlier_chat:
            self.hear(line)
        if context.remote.daily and not (view.watching or view.summary):
            self.log.add(context.say(f"daily.{context.remote.daily}"))
        self._intended: Action | None = None
        self._careful = True
        self.last_sent: Action | None = None
        self._before = dict(view.entities)
        self._keep_course()
        self._keep_target()
        if self._knows_a_way and not view.summary:
            self.tell_signs()

    def follow(self, frame: Frame) -> None:
        """Catch up with a frame that the view already holds."""
        if frame.done is not None:
            self.log.age()
        self.log.note(event for event in frame.events if isinstance(event, Note))
        self.posts.follow(self.view, frame, self._before)
        if frame.stopped not in ("", "command") and self._order in PARTY_ORDERS:
            self.log.add(self.context.say(f"stopped.{self._order}"))
        elif frame.stopped == "choice" and (what := next(to_decide(self.view), "")):
            self.log.add(self.context.say(f"stopped.at_{what.partition('.')[0]}", what=what))
        elif frame.stopped == "watched" and not self.enemies():
            self.log.add(self.posts.warning(self.context.say, self.view))
        elif frame.stopped and (word := f"stopped.{frame.stopped}") in self.context.say:
            self.log.add(self.context.say(word))
        self._keep_course()
        self._keep_target()
        self._tell_of_ways(frame)
        self._keep_itinerary(frame)
        if self.context.style.graphical:
            self.frames.append(frame)
        else:
            self._animate(frame)
        self._keep_fired(frame)
        self._keep_choices(frame)
        self._before = dict(self.view.entities)
        self._order = self.view.order
        self.doubts.forget_lapsed()
        if frame.events or self.traces or self.noises:
            self._keep_traces(frame)
            self._keep_noises(frame)
        self._act_as_intended(frame)

    def _animate(self, frame: Frame) -> None:
        pace = 0 if frame.place or not frame.events else self.context.preferences.pace
        few = self.context.style.distant
        shown = beats(self._before, frame.events, self.view.at, few=few) if pace else ()
        fresh = deque(replace(beat, seconds=beat.seconds * pace) for beat in shown)
        # In a party, a teammate's step must not cut short a shot that is still in flight.
        if fresh or frame.place or frame.done is not None or not self.view.crew:
            self.animation = fresh

    def command(self, action: Action, *, careful: bool = True, going_on: bool = False) -> None:
        """Sends an action. If `careful`, the tower refuses one that can hurt the party.

        One that must wait for a teammate is kept until it can be made.
        """
        remote, view = self.context.remote, self.view
        self.bumped, self._careful = None, careful
        if isinstance(action, Explore | Travel) and not going_on:
            self.itinerary.give_up()
        self._followed = action.seat if isinstance(action, Follow) else self._followed
        if view.ready or isinstance(action, Free) or view.state in _FALLEN:
            self._send(action)
            return
        self._intended = action
        if view.order:
            remote.command(Stop())

    def _send(self, action: Action) -> None:
        self.last_sent = action
        self.context.remote.command(action, careful=self._careful)

    def set_out(self, place: Cell | Mark, reach: int = 0) -> None:
        self.itinerary.aim_at(place, reach)
        self.command(journey_to(self.view, place), going_on=True)

    def walk_up_to(self, place: Cell | Mark) -> None:
        """Sets out for something that walking into would use. From beside it, says where it is."""
        here = self.view.here
        if isinstance(place, Mark) or steps_between(here, place) != 1:
            self.set_out(place, reach=1)
        else:
            self.tell("finds.beside", way=self.context.say(f"compass.{bearing(here, place)}"))

    def go_on(self) -> None:
        """Takes up the way again, or goes the rest of the way to a mark's subject."""
        if (destination := self.itinerary.destination(self.view)) is not None:
            self.command(journey_to(self.view, destination), going_on=True)

    def head_for(self, way: WayOn) -> None:
        """Sets out for one of the ways on, and remembers which."""
        self.itinerary.choose_way(self.view, way)
        self.set_out(way.place)

    def tell_signs(self) -> None:
        """Writes in the log what the signs over this floor's ways on say."""
        view, say = self.view, self.context.say
        if not view.place.signs:
            return
        signs = routes(view) if view.place.routes else {o.stairs: o.route for o in ways_on(view)}
        for stairs, route in list(signs.items())[: len(view.place.signs)]:
            if route:
                self.log.add(sign_with_its_stairs(say, stairs, route))
        self.itinerary.show_signs(view, self.context.now)

    def follow_again(self) -> None:
        """Follows whoever was last followed, or else the first teammate who is playing."""
        playing = [one.seat for one in self.view.teammates() if one.state not in _NOT_LEADING]
        if playing:
            self.command(Follow(self._followed if self._followed in playing else playing[0]))
        else:
            self.tell("refusal.no_teammate")

    @property
    def has_intention(self) -> bool:
        return self._intended is not None

    def _act_as_intended(self, frame: Frame) -> None:
        remote = self.context.remote
        if frame.warning or frame.place:
            self._intended = None
        elif self._intended and self.view.ready and not remote.waiting:
            action, self._intended = self._intended, None
            self._send(action)

    def _keep_course(self) -> None:
        view = self.view
        if view.place.floor != self._floor:
            self._floor, self.shows_section = view.place.floor, False
            self.itinerary.give_up()
            self.is_section_due = self._floor > self._highest
            self._highest = max(self._highest, self._floor)

    def _tell_of_ways(self, frame: Frame) -> None:
        view, knew_a_way = self.view, self._knows_a_way and not frame.place
        self._knows_a_way = bool(view.ways_on())
        if knew_a_way or not self._knows_a_way:
            return
        if view.place.signs:
            self.tell_signs()
        elif view.place.routes:
            main, service = (f"zone.{zone}" for zone in view.place.routes)
            self.log.add(self.context.say("route.found", main=main, service=service))

    def _keep_itinerary(self, frame: Frame) -> None:
        """Says how to go on, when an order ends with a mark's subject in sight."""
        mark, destination = self.itinerary.mark, self.itinerary.destination(self.view)
        if destination is None:
            self.itinerary.give_up()
        elif mark and not isinstance(destination, Mark) and frame.stopped and not self.enemies():
            key = self.context.key_for("confirm")
            self.log.add(self.context.say("marks.found", what=mark.subject, key=key))

    def _keep_fired(self, frame: Frame) -> None:
        fired = _subjects(frame, "you_triggered")
        if fired or frame.done is not None or self.view.turn != self._fired_on:
            self.fired, self._fired_on = fired, self.view.turn

    def _keep_choices(self, frame: Frame) -> None:
        view = self.view
        self.is_offer_due |= bool(frame.place) or view.vitals.offer != self._offer
        self._offer = view.vitals.offer
        for word in _subjects(frame, "you_opened"):
            kind = view.catalogue.kinds.get(word.removeprefix("kind."))
            if kind and "one_of" in kind.traits:
                self.revealed = tuple(o.id for o in view.underfoot() if o.id not in self._before)

    @property
    def is_fighting(self) -> bool:
        """Whether an enemy is in view, or the party is taking turns."""
        return bool(self.enemies() or (self.view.crew and self.view.crew.engaged))

    def _keep_traces(self, frame: Frame) -> None:
        turn, present = self.view.turn, {one.kind for one in self.view.entities.values()}
        old = {} if frame.place else self.traces
        self.traces = {
            at: one
            for at, one in old.items()
            if turn - one[1] < _TRACE_TURNS and one[0] not in present
        }
        for event in frame.events:
            if isinstance(event, Stepped) and event.left and _is_enemy(self.view, event.kind):
                self.traces[event.left] = event.kind, turn

    def _keep_noises(self, frame: Frame) -> None:
        """Keeps noises for the map to mark. Footsteps are told in the log only as they begin."""
        turn, say = self.view.turn, self.context.say
        old = {} if frame.place else self.noises
        self.noises = {at: one for at, one in old.items() if turn - one[1] < _NOISE_TURNS}
        for event in frame.events:
            if isinstance(event, Heard):
                if event.sound not in (sound for sound, _ in self.noises.values()):
                    way = bearing(self.view.here, cell(*event.near))
                    self.log.add(
                        say("heard", sound=f"sound.{event.sound}", way=say(f"compass.{way}"))
                    )
                self.noises[event.near] = event.sound, turn

    def hear(self, message: Refused | Chat | Audience | Party) -> None:
        say = self.context.say
        match message:
            case Refused(_, "blocked") if self.context.style.spoken and (what := self._obstacle()):
                self.tell("use.blocked", what=what)
            case Refused(_, "hazard") if isinstance(self.last_sent, Wait):
                self.tell("refusal.no_waiting")
            case Refused(_, "watched") if not self.enemies():
                self.log.age()
                self.log.add(self.posts.warning(say, self.view))
            case Refused(_, code):
                self.tell(f"refusal.{code}" if f"refusal.{code}" in say else "refusal.unknown")
            case Chat(name, text):
                self.log.add(say("chat.line", name=name, text=text), "chat")
            case Party() if message.run == self.view.run:
                before, self._terms = self._terms, message
                if message.rescuer and not (before and before.rescuer):
                    self.log.add(say("mayday.rescuer", name=message.rescuer))
                if message.door != (before.door if before else "invite"):
                    self.log.add(say(f"door.{message.door}", name=message.rescuer))
            case Audience(names):
                # A watcher who keeps coming and going is announced once.
                for name in [name for name in names if name not in self._greeted][:_GREETINGS]:
                    if name != self.context.remote.welcome.name:
                        self.log.add(say("audience.arrived", name=name), "chat")
                self._greeted.update(names)

    def _obstacle(self) -> str:
        """The word for the known terrain that stopped the last step."""
        if not isinstance(self.last_sent, Move | Run):
            return ""
        tile = self.view.terrain(self.view.here + STEPS[self.last_sent.toward])
        is_known = tile is not self.view.catalogue.terrain[0]
        return f"terrain.{tile.id}" if is_known and not tile.walkable else ""

    def carry_on_from(self, before: "RunState") -> None:
        """Takes over after a reconnect.

        The log is kept, unless the run has moved meanwhile.
        """
        if self.view.seq == before.view.seq:
            self.log = before.log
        self._greeted, self.itinerary = before._greeted, before.itinerary
        self.posts = before.posts
        if self._floor != before._floor:
            self.itinerary.give_up()
        self.is_offer_due = before.is_offer_due or self._offer != before._offer
        rewound = self.view.seq < before.view.seq
        self.tell("link.rewound" if rewound else "link.back", turn=self.view.turn)

    def tell(self, word: str, **args: int | str) -> None:
        self.log.age()
        self.log.add(self.context.say(word, **args))

    def mark_signs(self) -> tuple[MarkSign, ...]:
        return self._signs.current()

    def enemies(self) -> list[Entity]:
        """The enemies in view, nearest first."""
        view = self.view
        if self._enemies[0] != view.seq:
            here, enemies = view.here, view.having_role("enemy")
            enemies.sort(key=lambda one: (distance(here, cell(*one.at)), one.id))
            self._enemies = view.seq, enemies
        return self._enemies[1]

    @property
    def target(self) -> Entity | None:
        """Whoever the player chose, while he stays in view. Failing that, the most pressing."""
        entities = self.view.entities
        return entities.get(self._chosen) or entities.get(self._default)

    def _keep_target(self) -> None:
        if self._chosen not in self.view.entities:
            self._chosen = 0
        default = default_target(self.view, self.enemies(), self._default)
        self._default = default.id if default else 0

    def choose(self, enemy: Entity) -> None:
        self._chosen = enemy.id

    def cycle_target(self, by: int) -> None:
        if target := self.target:
            enemies = self.enemies()
            self.choose(enemies[(enemies.index(target) + by) % len(enemies)])


def _subjects(frame: Frame, note: str) -> tuple[str, ...]:
    """What a frame's notes of one kind are about, each once."""
    notes = [one for one in frame.events if isinstance(one, Note) and one.id == note]
    return tuple(dict.fromkeys(str(one.args["what"]) for one in notes if "what" in one.args))


def _is_enemy(view: Mirror, kind: str) -> bool:
    return kind in view.catalogue.kinds and view.catalogue.kinds[kind].role == "enemy"
