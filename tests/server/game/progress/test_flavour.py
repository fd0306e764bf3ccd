import re

from tests.support.drawn import Table, moves, tower
from walkup_client.bots.styles.quiet import Quiet
from walkup_protocol.actions import Explore, Travel
from walkup_protocol.events import Note
from walkup_server.content.loader import built_in
from walkup_server.game.model.facts import subject_at
from walkup_server.game.progress.flavour import deal_line
from walkup_server.view.match import Match
from walkup_shared.language.templates import Words

PACK = built_in()


def test_flavour_fills_every_blank_and_never_repeats_in_a_run():
    run, say = tower(1), Words(PACK.words["en"])
    for group in ("hostage", "memo", "chatter", "tenant"):
        told = [fact for _ in range(100) for fact in deal_line(run.scene, subject_at(0), group)]
        lines = [say(f"note.{one.line}", **one.words) for one in told]
        assert len(set(lines)) == len(lines) == PACK.fragments[f"note.flavour.{group}"] >= 30
        assert not [line for line in lines if re.search(r"[{}]|(first|last|firm|trade)\.\d", line)]


def test_the_tutorial_teaches_its_lessons_in_order_and_ends_with_the_rescue():
    run = Table(Match.begin(PACK, "1", "tutorial", "normal"))
    lessons = [run.view.tally.lesson]
    for action in moves(run, Quiet(run.view, ""), 600):
        run.do(action)
        lessons.append(run.view.tally.lesson)
    assert list(dict.fromkeys(lessons)) == [
        "moving",
        "cones",
        "takedown",
        "cover",
        "shooting",
        "intents",
        "flanking",
        "rescue",
    ]
    assert run.view.summary.outcome == "won"


def test_the_lesson_is_that_of_the_room_going_either_way_and_is_told_once():
    run = Table(Match.begin(PACK, "1", "tutorial", "normal")).toughen()
    for foe in list(run.scene.enemies()):
        run.scene.floor.entities.remove(foe)
    start, sites = run.view.at, [one for one in run.scene.floor.sites if one.sort == "lesson"]
    for order in [Explore(hands_off=True)] * 12 + [Travel(start)] * 8:
        run.do(order)
        while True:
            assert [run.view.tally.lesson] == [one.name for one in sites if one.holds(*run.view.at)]
            if not run.view.order:
                break
            run.do(None)
    told = [note.args["what"] for note in run.events(Note) if note.id == "about"]
    assert (run.view.at, len(told), len(set(told))) == (start, 7, 7)


def test_exploring_stops_for_each_new_lesson():
    run = Table(Match.begin(PACK, "1", "tutorial", "normal"))
    for foe in list(run.scene.enemies()):
        run.scene.floor.entities.remove(foe)
    stops = [run.follow(Explore(hands_off=True)) and run.view.tally.lesson for _ in range(4)]
    assert stops == ["cones", "takedown", "cover", "shooting"]
