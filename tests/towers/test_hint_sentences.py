"""Every sentence that a tower's hint can say, read as a player would and held to the position that it was said of."""

import random
import re
from dataclasses import replace
from unittest.mock import Mock

import pytest

from core import gf2
from core.play.run import Run
from tests.sampling import sampled
from tests.towers.checker import Sheet, all_answers, steps_of_depth, work_out
from towers.deal import TowerDeal
from towers.game import TOWERS
from towers.grid import GRID
from towers.logic.game import LOGIC
from towers.rules import reasoning
from towers.rules.generators import KINDS, grow_logic
from towers.rules.plan import Plan
from towers.rules.tower import Tower
from towers.rules.wiring import WIRINGS

NUMBERS = {"none": 0, "one": 1, "two": 2, "all three": 3}
ONE = r"The ringed window is (lit|dark), and only the boxed switch can still reach it"
TWO = (
    r"The two ringed windows (differ|are both lit|are both dark), "
    r"and only the boxed switch can still flip one without the other"
)
THREE = (
    r"Of the three ringed, (none|one|two|all three) (?:is|are) (dark|lit) \((odd|even)\), "
    r"and only the boxed switch can still flip an odd number of them"
)


def deal_of(tower, **fields):
    return TowerDeal(puzzle=tower, name="", path="", title="", look="mill", **fields)


def hinted(game, deal, at, marks=0):
    run = game.give_hint(deal, Run.starting_at(at)._replace(marks=marks))
    return run, game.explain_hint(deal, run)


def check_reasoned(tower, at, marks, hint):
    """`marks` are those that the hint reasons from."""
    sheet = Sheet(tower.plan)
    answer, _ = work_out(sheet, 3)
    pressed, marked, switch = sheet.places(at), sheet.places(marks & ~at), sheet.windows[hint.cell]
    if hint.words == "The boxed switch is pressed, but the answer leaves it alone: press it again.":
        assert switch in pressed - answer
        assert not hint.leave
    elif hint.words == "You have marked the boxed switch, but the answer needs it: press it.":
        assert switch in marked & answer
        assert not hint.leave
    else:
        assert pressed <= answer
        assert not marked & answer
        reason, advice = hint.words.split(": ")
        ringed, undecided = sheet.places(hint.because), set(sheet.wires) - pressed - marked
        assert (advice, hint.leave) == (("press it.", False) if switch in answer else ("leave it (now marked).", True))
        assert sheet.odd_switches(ringed, undecided) == [switch]
        assert not any(list(steps_of_depth(sheet, undecided, depth)) for depth in range(1, len(ringed)))
        wrong = len(ringed & sheet.dark_after(pressed))
        dark = wrong if tower.plan.goal == "lit" else len(ringed) - wrong
        check_reason(reason, {"dark": dark, "lit": len(ringed) - dark})


def check_reason(reason, counts):
    windows = counts["dark"] + counts["lit"]
    said = re.fullmatch((ONE, TWO, THREE)[windows - 1], reason)
    if windows == 1:
        assert counts[said[1]] == 1
    elif windows == 2:
        assert counts["lit"] == {"are both dark": 0, "differ": 1, "are both lit": 2}[said[1]]
    else:
        assert counts[said[2]] == NUMBERS[said[1]]
        assert counts[said[2]] % 2 == (said[3] == "odd")


@pytest.mark.parametrize("names", sampled(("plus-1", "diagonal-2", "wrap-3", "rook-3"), KINDS), ids=["some", "all"])
def test_a_logic_hint_is_true_and_following_hints_finishes_from_any_muddle(names):
    rng, sentences = random.Random(1), set()
    for name in names:
        for seed in range(5):
            tower = grow_logic(KINDS[name], f"{name}-{seed}")
            switches = list(gf2.bits(tower.pressable))
            at, marks = (gf2.mask(rng.sample(switches, seed // 2)) for _ in range(2))
            for _ in range(2 * len(switches)):
                if not tower.is_won(at):
                    run, hint = hinted(LOGIC, deal_of(tower), at, marks)
                    check_reasoned(tower, at, marks, hint)
                    assert (run.hint, run.marks) == (hint.cell, marks | (hint.leave << hint.cell))
                    at, marks = at ^ ((not hint.leave) << hint.cell), run.marks
                    sentences.add(hint.words)
            assert tower.is_won(at)
    assert len(sentences) == 2 + 2 + 3 + 4


def test_on_a_campaign_tower_with_marks_it_is_always_a_press_and_true_of_either_goal():
    for seed in range(4):
        lit = grow_logic(KINDS["plus-3"], f"plus-3-{seed}").plan
        tower = Tower.of(lit if seed % 2 else replace(lit.flipped(lit.everything), goal="dark"))
        at = marks = 0
        for _ in range(tower.par):
            run, hint = hinted(TOWERS, deal_of(tower, takes_marks=True), at, marks)
            check_reasoned(tower, at, run.marks, hint)
            at, marks = at ^ (1 << hint.cell), run.marks
        assert tower.is_won(at)


def forced_presses(sheet, pressed):
    """(windows, switch) for every step that presses, with nothing decided but the jams and the presses made."""
    unused, wrong = set(sheet.wires) - pressed, sheet.dark_after(pressed)
    steps = (step for depth in (1, 2, 3) for step in steps_of_depth(sheet, unused, depth))
    return [(windows, switch) for windows, switch in steps if len(windows & wrong) % 2]


def check_unmarked(game, deal, answers, at):
    """Holds a hint to every answer that the tower has, and returns what it says after naming its switch."""
    sheet, (_, hint) = Sheet(deal.puzzle.plan), hinted(game, deal, at)
    pressed, ringed, switch = sheet.places(at), sheet.places(hint.because), sheet.windows[hint.cell]
    wrong, forced, above = sheet.dark_after(pressed), forced_presses(sheet, pressed), (switch[0] - 1, switch[1])
    shortest = fewest(answers, len)
    nearest_par = fewest(shortest, lambda answer: len(answer ^ pressed))
    nearest = fewest(answers, lambda answer: len(answer ^ pressed))
    state = "dark" if deal.puzzle.plan.goal == "lit" else "lit"

    def follows(windows, wrong_ones):
        needed = all(switch in answer for answer in answers if pressed <= answer)
        return needed and (ringed, switch) in forced and (len(ringed), len(ringed & wrong)) == (windows, wrong_ones)

    reasons = {
        "That finishes it.": not sheet.dark_after(pressed ^ {switch}),
        f"Chase the lights: the one above it is {state}, and all higher up is done.": (
            deal.puzzle.plan.wiring == "plus" and ringed == {above} <= wrong and min(wrong)[0] == above[0]
        ),
        f"The ringed one is {state}, and no other unused switch reaches it.": follows(1, 1),
        "The ringed two differ, and no other unused switch flips just one of them.": follows(2, 1),
        f"One of the ringed three is {state}, and no other unused switch flips an odd number.": follows(3, 1),
        f"The ringed three are {state}, and no other unused switch flips an odd number of them.": follows(3, 3),
    }
    kinds = {
        "That undoes a press which no shortest answer has.": switch in pressed.difference(*shortest),
        "That undoes a press which the nearest shortest solution lacks.": any(
            switch in pressed - answer for answer in nearest_par
        ),
        "It is a press of a shortest solution.": any(switch in answer - pressed for answer in shortest),
        "It is on a shortest way to finish from here.": any(switch in answer ^ pressed for answer in nearest),
    }
    said = hint.words.removeprefix(f"Hint: press {game.cell_name(deal, hint.cell)}. ")
    assert (kinds if hint.unexplained else reasons)[said]
    if hint.unexplained:
        assert not ringed
        assert switch in pressed or not forced
    return said.replace(state, "wrong")


def fewest(answers, measure):
    least = min(map(measure, answers))
    return [answer for answer in answers if measure(answer) == least]


def small_towers(rng, count):
    while count:
        rows = tuple("".join(rng.choices("o*#", (10, 1, 1), k=4)) for _ in range(3))
        plan = Plan(rows, rng.choice(list(WIRINGS)))
        plan = plan.pressed(rng.getrandbits(12) & plan.pressable)
        if plan.wrong:
            count -= 1
            yield Tower.of(plan if count % 2 else replace(plan.flipped(plan.everything), goal="dark"))


def test_other_towers_and_grids_give_a_true_reason_where_there_is_one_and_otherwise_say_what_the_press_is():
    rng, said = random.Random(2), set()
    games = [(TOWERS, deal_of(tower)) for tower in small_towers(rng, 60)]
    games += [(GRID, GRID.deal(f"3-normal-{seed}", None)) for seed in range(3)]
    for game, deal in games:
        tower, answers = deal.puzzle, all_answers(Sheet(deal.puzzle.plan))
        for _ in range(12):
            at = rng.getrandbits(12) & rng.getrandbits(12) & tower.pressable
            if not tower.is_won(at):
                said.add(check_unmarked(game, deal, answers, at))
        at = 0
        for _ in range(min(map(len, answers))):
            said.add(check_unmarked(game, deal, answers, at))
            at ^= 1 << hinted(game, deal, at)[1].cell
        assert tower.is_won(at)
    assert len(said) == 10


def test_choosing_a_hint_and_showing_it_search_the_position_once(monkeypatch):
    deal = deal_of(Tower.of(Plan(("oooooo",) * 6, "wrap").pressed(1 | 1 << 9 | 1 << 22)))
    triples = Mock(wraps=reasoning._triples)
    monkeypatch.setattr(reasoning, "_FINDERS", (*reasoning._FINDERS[:2], triples))
    run, hint = hinted(TOWERS, deal, 0)
    assert TOWERS.explain_hint(deal, run) == hint
    assert triples.call_count == 1
