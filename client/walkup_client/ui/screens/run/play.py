"""The play screen: keys become commands, or open the screens around it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from walkup_client.ui.descriptions.hud import Arrival, Hud
from walkup_client.ui.descriptions.text import Hint
from walkup_client.ui.hud.cross_section import describe_section
from walkup_client.ui.hud.frame import describe_hud
from walkup_client.ui.hud.hints import play_footer
from walkup_client.ui.hud.surroundings import SURVEYS, survey
from walkup_client.ui.hud.tile_card import sign_underfoot
from walkup_client.ui.input.pointer import coordinates
from walkup_client.ui.screen import Do, Go, MapScreen, Screen, Step
from walkup_client.ui.screens.menus.help import Help
from walkup_client.ui.screens.menus.report import report
from walkup_client.ui.screens.menus.settings import Settings
from walkup_client.ui.screens.run.build import BuildPage
from walkup_client.ui.screens.run.cabinet import Cabinet, left_underfoot
from walkup_client.ui.screens.run.chat import ChatLine
from walkup_client.ui.screens.run.climb import ClimbPage
from walkup_client.ui.screens.run.confirm_heal import heal_or_ask
from walkup_client.ui.screens.run.confirm_shot import fire_or_ask
from walkup_client.ui.screens.run.ending import Ending
from walkup_client.ui.screens.run.favours import open_favours
from walkup_client.ui.screens.run.finds import Finds
from walkup_client.ui.screens.run.inventory import Inventory
from walkup_client.ui.screens.run.look import Look
from walkup_client.ui.screens.run.mayday import MaydayScreen
from walkup_client.ui.screens.run.messages import MessagesPage
from walkup_client.ui.screens.run.minimap import Minimap
from walkup_client.ui.screens.run.party import party_menu
from walkup_client.ui.screens.run.perks import Offer, open_perks
from walkup_client.ui.screens.run.stairs import go_on, head_for_mark
from walkup_client.ui.screens.run.targeting import Targeting
from walkup_client.ui.screens.run.tile_cursor import Shooting, Throwing, volatile
from walkup_client.ui.screens.run.watchers import WatchersScreen
from walkup_client.ui.state import within_reach
from walkup_client.ui.state.marks import marks_on
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import ActionMenu, Dialog
from walkup_protocol import actions
from walkup_protocol.messages import Watch
from walkup_protocol.view import UNATTENDED
from walkup_shared.geometry.grid import (
    DIRECTIONS,
    STEPS,
    Direction,
    Point,
    bearing,
    cell,
    steps_between,
)
from walkup_shared.geometry.routes import route
from walkup_shared.language.templates import sentence

_LONGEST_WAIT = 30
_STAIRS = {"up": actions.Stairs("up"), "down": actions.Stairs("down")}
_COMMANDS: Mapping[str, actions.Action] = {
    "wait": actions.Wait(),
    "rest": actions.Wait(up_to=_LONGEST_WAIT),
    "explore": actions.Explore(hands_off=True),
    **_STAIRS,
    "crouch": actions.Crouch(),
    "sprint": actions.Sprint(),
    "aim": actions.Aim(),
    "reload": actions.Reload(),
    "swap": actions.Swap(),
}
_SCREENS: Mapping[str, Callable[[RunState], Screen]] = {
    "pack": Inventory,
    "drop": Inventory,
    "look": Look,
    "map": Minimap,
    "climb": ClimbPage,
    "messages": MessagesPage,
}
_WHILE_WATCHING = (
    "look",
    "pack",
    "abilities",
    "map",
    "climb",
    "favours",
    "messages",
    *SURVEYS,
    "chat",
    "audience",
    "help",
    "quit",
)
_NOT_AT_THE_KEYS = (*UNATTENDED, "down", "captured", "mayday")
_ONLY_HOSTED = ("chat", "audience")
_UNLISTED = ("move_", "run_", "previous", "drop", "confirm")
"""A click on the map moves, and the rest are reached through another action."""


class Play(MapScreen):
    _animated: tuple[object, Hud] | None = None

    def describe(self) -> Hud:
        """Between the beats of one frame's animation, only the map and the log change."""
        run = self.run
        if not run.animation:
            self._animated = None
            return self._describe_anew()
        source = run.view.seq, self.hovered
        if not self._animated or self._animated[0] != source:
            self._animated = source, self._describe_anew()
        hud = self._animated[1]
        return replace(hud, scene=replace(hud.scene, beat=run.animation[0]), log=run.log.recent())

    def _describe_anew(self) -> Hud:
        run = self.run
        return describe_hud(
            run,
            play_footer(run),
            card=sign_underfoot(run),
            pointer=self.hovered,
            arrival=self._arrival(),
            clicks="explain" if run.view.watching or run.view.summary else "act",
        )

    def _arrival(self) -> Arrival | None:
        run, say = self.run, self.context.say
        if not (run.shows_section and (section := describe_section(say, run.view))):
            return None
        hints = self.context.hints([("back", "close"), ("climb", "more")])
        return Arrival(say("climb.title"), section, hints)

    def actions(self) -> tuple[Hint, ...]:
        context, view = self.context, self.run.view
        onlooking = bool(view.watching or view.summary)
        intents: Iterable[str] = _WHILE_WATCHING if onlooking else context.keys.bindings
        is_of_use = {"climb": bool(view.climb), "favours": bool(view.catalogue.favours)}
        intents = [one for one in intents if is_of_use.get(one, True)]
        usual = {
            one: Hint(one, context.key_for(one), context.say(f"intent.{one}"))
            for one in intents
            if not one.startswith(_UNLISTED) and (context.hosted or one not in _ONLY_HOSTED)
        }
        return *(one for one in super().actions() if one.intent not in usual), *usual.values()

    def press(self, key: str) -> Step:
        intent, view = self.context.keys.intent(key), self.run.view
        self.hovered = None
        closes_section = self.run.shows_section and intent == "back"
        self.run.shows_section = False
        if closes_section:
            return None
        intent = "list_exits" if intent == "map" and self.context.style.spoken else intent
        if intent in _SCREENS:
            return _SCREENS[intent](self.run)
        if intent in SURVEYS:
            survey(self.run, intent)
            return None
        if intent == "favours" and not view.summary:
            return open_favours(self.run)
        if intent == "abilities" and (view.watching or view.summary):
            return BuildPage(self.run)
        if view.watching and intent == "next":
            self.context.remote.send(Watch())
        elif view.summary:
            return Ending(self.run, view.summary) if intent in ("confirm", "back") else None
        if intent == "back":
            return self._menu()
        if view.watching and intent == "swap" and view.crew:
            seats = [one.seat for one in view.crew.mates]
            following = next((seat for seat in seats if seat > view.crew.seat), seats[0])
            self.context.remote.send(Watch(run=view.run, seat=following))
        if not view.watching and view.state == "mayday" and intent in ("confirm", "party"):
            return MaydayScreen(self.run)
        if not view.watching and intent == "party":
            return party_menu(self.run)
        if intent in ("chat", "audience"):
            return self._socialise(intent)
        return None if view.watching else self._act(key, intent)

    def unasked(self) -> Screen | None:
        """The choice to open by itself now, if any.

        A cabinet gets one chance. So does a new floor's cross-section, which is no screen, and
        stays only while it is quiet. An offer waits until it is quiet and the section is closed.
        """
        run, view = self.run, self.run.view
        revealed, run.revealed = run.revealed, ()
        run.is_offer_due &= bool(view.vitals.offer)
        is_busy = bool(
            view.watching or view.summary or view.order or view.state in _NOT_AT_THE_KEYS
        )
        is_wanted, run.is_section_due = run.shows_section or run.is_section_due, False
        run.shows_section = is_wanted and bool(view.climb) and not (is_busy or run.is_fighting)
        if is_busy:
            return None
        if any(one.id in revealed for one in view.underfoot()):
            return Cabinet(run, revealed, unasked=True)
        is_quiet = not (run.is_fighting or view.tally.lesson or run.shows_section)
        return Offer(run, unasked=True) if run.is_offer_due and is_quiet else None

    def click(self, tile: Point) -> Step:
        """Shoot the target, choose another, or go there: in a fight, by one step."""
        run, view, at = self.run, self.run.view, cell(*tile)
        enemy = next((one for one in run.enemies() if one.at == tile), None)
        marks = [one for one in marks_on(run.mark_signs(), tile) if one.sort != "enemy"]
        self.hovered, run.shows_section = None, False
        if view.watching or view.summary:
            self.hover(tile)
        elif at == view.here:
            here = view.terrain(at).stairs or ("pick_up" if view.underfoot() else "wait")
            return Do(here)
        elif steps_between(view.here, at) == 1:
            return self._step(bearing(view.here, at))
        elif enemy and enemy is run.target:
            return self._target("fire")
        elif enemy:
            run.choose(enemy)
        elif any(one.state == "alert" for one in run.enemies()):
            way = route(view.here, 1 << at, view.passable() & ~view.hazards())
            return self._step(bearing(view.here, way[0] if way else at))
        elif marks:
            head_for_mark(run, marks[0])
        else:
            run.set_out(at)
        return None

    def pick(self, item: str, by: int = 0) -> Step:
        """Makes the enemy at `x,y` the target, and never acts."""
        for enemy in self.run.enemies():
            if enemy.at == coordinates(item):
                self.run.choose(enemy)
        return None

    def _socialise(self, intent: str) -> Step:
        if not self.context.hosted:
            self.run.tell("chat.alone")
        elif intent == "audience":
            return WatchersScreen(self.run)
        elif self.context.remote.welcome.name:
            return ChatLine(self.run)
        else:
            self.run.tell("chat.nameless")
        return None

    def _act(self, key: str, intent: str) -> Step:
        run, context = self.run, self.context
        if way := context.keys.step(key):
            return self._step(way)
        if way := context.keys.dash(key):
            run.command(actions.Run(way))
        elif intent == run.view.place.onward and intent in _STAIRS:
            return go_on(run, _STAIRS[intent])
        elif intent == "confirm":
            run.go_on()
        elif intent == "heal":
            return heal_or_ask(run)
        elif intent == "finds":
            return Finds(run)
        elif intent == "abilities":
            return open_perks(run)
        elif intent in _COMMANDS:
            run.command(_COMMANDS[intent])
        elif intent in ("fire", "next", "previous"):
            return self._target(intent)
        elif intent == "throw":
            return self._choose_missile()
        elif intent == "follow":
            run.follow_again()
        elif intent == "pick_up":
            options = within_reach.to_pick_up(context.say, run.view)
            return left_underfoot(run) or self._offer("pick_up", options)
        elif intent == "use":
            return self._offer("use", self._uses())
        return None

    def _step(self, way: Direction) -> Step:
        """Takes a step. Walking into furniture says what can be done with it."""
        run, view, context = self.run, self.run.view, self.context
        ahead = view.here + STEPS[way]
        occupied = any(cell(*one.at) == ahead for one in view.entities.values())
        tile = view.terrain(ahead)
        fixed = tile.cover or ("switches" in tile.traits and "touch" not in tile.traits)
        if occupied or not fixed or (view.vitals.sprinting and tile.cover):
            run.command(actions.Move(way))
            return None
        key = context.key_for("use")
        usable = not tile.cover or any(within_reach.with_furniture(context.say, view, [way]))
        run.tell("use.bumped" if usable else "use.no_room", what=f"terrain.{tile.id}", key=key)
        run.bumped = way
        return None

    def _uses(self) -> list[within_reach.Option]:
        """What can be used here.

        Furniture is offered only when walked into, or if nothing else is.
        """
        say, view, bumped = self.context.say, self.run.view, self.run.bumped
        options = list(within_reach.to_use(say, view))
        if bumped:
            there = [one for one in options if one[1] == actions.Interact(bumped)]
            return there + list(within_reach.with_furniture(say, view, [bumped]))
        return options or list(within_reach.with_furniture(say, view, DIRECTIONS))

    def _choose_missile(self) -> Step:
        run, say = self.run, self.context.say
        kinds, pack = run.view.catalogue.kinds, run.view.kit.pack
        order = sorted(
            range(len(pack)), key=lambda at: within_reach.verb(kinds[pack[at].kind]) != "throw"
        )
        choices = [
            Choice(sentence(say(f"kind.{pack[at].kind}.name")), partial(Throwing, run, at))
            for at in order
        ]
        if not choices:
            run.tell("throw.nothing")
        return Dialog(self.context, say("throw.title"), choices) if choices else None

    def _target(self, intent: str) -> Step:
        run = self.run
        if not (target := run.target):
            if things := volatile(run.view):
                return Shooting(run, things[0])
            run.tell("refusal.no_target")
        elif intent == "fire":
            return fire_or_ask(run, target)
        else:
            run.cycle_target(1 if intent == "next" else -1)
            return Targeting(run)
        return None

    def _offer(self, what: str, options: list[within_reach.Option]) -> Step:
        """Takes the only option at once, or asks which of several."""
        if len(options) > 1:
            choices = [
                Choice(label, partial(self.run.command, action)) for label, action in options
            ]
            return Dialog(self.context, self.context.say(f"{what}.title"), choices)
        if options:
            self.run.command(options[0][1])
        else:
            self.run.tell(f"{what}.nothing")
        return None

    def _menu(self) -> Dialog:
        context, watching = self.context, self.run.view.watching
        home = "menu.stop_watching" if watching else "menu.lobby" if context.hosted else "menu.home"
        audience = Choice(context.say("menu.audience"), lambda: WatchersScreen(self.run))
        abuse = Choice(context.say("abuse.title"), partial(report, context))
        choices = [
            Choice(context.say("menu.resume")),
            *([audience, abuse] if context.hosted else []),
            Choice(context.say("settings.title"), lambda: Settings(context)),
            Choice(context.say("menu.actions"), lambda: ActionMenu(self)),
            Choice(context.say("title.help"), lambda: Help(context)),
            Choice(context.say(home), lambda: Go.HOME),
            Choice(context.say("title.quit" if watching else "menu.quit"), lambda: Go.EXIT),
        ]
        return Dialog(context, context.say("menu.title"), choices)
