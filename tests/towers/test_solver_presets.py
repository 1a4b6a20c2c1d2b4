"""The solver's pages for puzzles that are no grid, and what they share with grids: patterns and help."""

import random
import re
from itertools import product

import pytest

from tests.towers.test_solver_page import lights, link_to, paste, verdict
from towers.solver import sheets
from towers.solver.presets import PRESETS


def address(page):
    return page.having("data-address")[0]["data-address"]


def taps(page, prefix=""):
    """The states that the page's taps with this prefix show."""
    kinds = (each for each in page.having("data-kind") if "data-step" in each)
    return "".join(each["data-kind"][0] for each in kinds if each["data-step"].rstrip("0123456789-") == prefix)


def presses(page):
    marked = page.having("data-solution")
    return {int(each.get("data-switch") or each["data-cell"]): int(each["data-solution"]) for each in marked}


def pressed(start, wires, counts, states):
    ends = [int(digit) for digit in start]
    for switch, times in counts.items():
        for light in wires[switch]:
            ends[light] = (ends[light] + times) % states
    return "".join(map(str, ends))


def as_text(start, wires, states=2, goal="dark"):
    lines = [f"switch: {' '.join(str(light + 1) for light in each)}" for each in wires]
    return "\n".join([f"states: {states}", f"lights: {start}", f"goal: {goal}", *lines])


def test_each_preset_has_its_own_address_title_and_explanation(guest):
    links = [link["href"] for link in guest.open("/solver").having("href") if link["href"].startswith("/solver/")]
    names = ["grid", "row", "circle", "cubes", "levers", "hexagon", "lines", "list"]
    assert links == [f"/solver/{name}" for name in names]
    pages = [guest.open(link) for link in links]
    assert len({page.text.split("<title>")[1].split("<")[0] for page in pages}) == len(names)
    assert all(PRESETS[name].explanation in page for name, page in zip(names, pages, strict=True))
    assert guest.open("/solver/spiral").status == 404


SEVEN_CELLS = [(0, 1, 2, 3), (0, 1, 3, 4), (0, 2, 3, 5), tuple(range(7)), (1, 3, 4, 6), (2, 3, 5, 6), (3, 4, 5, 6)]


@pytest.mark.parametrize(
    ("path", "widths", "wires", "states", "goals"),
    [
        ("row?", [4], [(0, 1), (0, 1, 2), (1, 2, 3), (2, 3)], 2, "0"),
        ("circle?", [6], [((n - 1) % 6, n, (n + 1) % 6) for n in range(6)], 2, "1"),
        ("cubes?", [5], [(0, 1), (0, 1, 2), (1, 2, 3), (2, 3, 4), (3, 4)], 4, "0123"),
        ("hexagon?states=3&", [2, 3, 2], SEVEN_CELLS, 3, "0"),
        ("lines?states=3&", [3, 3], [(0, 1, 2), (3, 4, 5), (0, 3), (1, 4), (2, 5)], 3, "0"),
    ],
)
def test_a_preset_gives_the_par_of_brute_force_on_its_own_wiring(guest, path, widths, wires, states, goals):
    rng, ends = random.Random(1), {goal * sum(widths) for goal in goals}
    tries = [dict(enumerate(counts)) for counts in product(range(states), repeat=len(wires))]
    for start in (pressed(min(ends), wires, rng.choice(tries), states) for _ in range(3)):
        digits = iter(start)
        board = ".".join("".join(next(digits) for _ in range(width)) for width in widths)
        page = guest.open(f"/solver/{path}board={board}")
        par = min(sum(counts.values()) for counts in tries if pressed(start, wires, counts, states) in ends)
        assert (verdict(page)[1], lights(page)) == (str(par), start)
        assert pressed(start, wires, presses(page), states) in ends


def test_the_answer_names_each_switch_and_steps_through_it(guest):
    page = guest.open("/solver/cubes?board=22133")
    assert "Cube 2 twice, cube 4 once." in page
    assert "1 of 3: hit cube 2" in page
    for step, expected in enumerate(["33233", "00333", "00000"], 1):
        assert lights(guest.open(f"{page.url}&step={step}")) == expected


def test_levers_are_wired_in_the_table_and_no_change_of_size_loses_a_wire(guest):
    assert "Once you have said what each lever changes" in guest.open("/solver/levers")
    page = guest.open("/solver/levers?size=3&switches=2&paint=w0-0.w0-2.w1-1.w1-2.w1-2.w9-0.w0-9")
    assert (taps(page, "w"), verdict(page)) == ("101010", ("solvable", "2"))
    assert "Lever A once, lever B once." in page
    smaller = guest.open(f"{address(page)}&paint=size:2.switches:1.w0-1")
    assert taps(smaller, "w") == "11"
    assert taps(guest.open(f"{address(smaller)}&paint=size:3.switches:2"), "w") == "111010"


def test_a_change_to_a_shapes_own_wires_is_named_and_holds_only_at_its_size(guest):
    changed = guest.open("/solver/lines?board=000.000&paint=w0-4")
    assert (taps(changed, "w")[:6], "wires changed" in changed) == ("111010", True)
    larger = guest.open(f"{address(changed)}&paint=columns:5.0-0.0-1.0-2.0-3.0-4")
    assert ("Row A once." in larger, "wires changed" in larger) == (True, False)
    assert taps(guest.open(f"{address(larger)}&paint=columns:3"), "w")[:6] == "111010"
    assert taps(guest.open(f"{address(changed)}&paint=unwire"), "w")[:6] == "111000"


def test_the_lights_before_and_after_a_press_give_its_wires_and_a_double_tap_counts_once(guest):
    page = guest.open("/solver/list?board=120&states=3&switches=2&paint=watch:1.a0-0.a0-1.a0-1")
    assert (lights(page)[:3], taps(page, "a")) == ("120", "210")
    page = guest.open(f"{address(page)}&paint=made:1.made:1")
    assert ("Press switch 2 once" in page, taps(page), taps(page, "a")) == (True, "210", "210")
    page = guest.open(f"{address(page)}&paint=a0-2.made:2")
    assert (taps(page), taps(page, "w")) == ("211", "120001")


@pytest.mark.parametrize("path", ["/solver?board=000.000", "/solver/circle?board=0000"])
def test_the_goal_may_be_any_pattern(guest, path):
    page = guest.open(f"{path}&paint=goal:pattern.g0-0.g0-1.g0-2.g0-2.g1-0.g0-3")
    assert (taps(page, "g")[:4], verdict(page)) == ("1101", ("solvable", "1"))
    assert lights(guest.open(f"{address(page)}&step=1")) == taps(page, "g")


def test_a_grid_has_holes_with_any_number_of_states(guest):
    page = guest.open("/solver?board=222.222&states=3&paint=brush:hole.0-1.1-1.1-1.brush:light.1-1.1-1")
    assert (taps(page), lights(page)) == ("2w2222", "22222")
    wires = [(0, 2), (1, 4), (0, 2, 3), (2, 3, 4), (1, 3, 4)]
    assert pressed("22222", wires, presses(page), 3) == "00000"
    assert taps(guest.open(f"{address(page)}&paint=clear")) == "0w0000"


def test_states_show_as_they_are_counted(guest):
    page = paste(guest, "states: 3\n123\n311")
    assert (lights(page), "3 states counted from 1" in page) == ("012200", True)
    assert "row 1, column 3: 3" in page.text


@pytest.mark.parametrize("seed", range(10))
def test_a_pasted_list_keeps_its_wires_and_its_text_reads_back_the_same(guest, seed):
    rng = random.Random(seed)
    states, count = 2 + seed % 5, rng.randint(2, 30)
    wires = [rng.choices(range(count), k=4) for _ in range(rng.randint(1, 12))]
    start = "0" + "".join(str(rng.randrange(states)) for _ in range(count - 1))
    goal = pressed(start, wires, {switch: rng.randrange(states) for switch in range(len(wires))}, states)
    page = paste(guest, as_text(start, wires, states, goal))
    assert page.url.startswith("/solver/list?")
    assert pressed(start, wires, presses(page), states) == goal
    again = paste(guest, page.text.split('<pre tabindex="0">')[1].split("</pre>")[0])
    assert (lights(again), presses(again)) == (start, presses(page))


@pytest.mark.parametrize(
    ("at", "text", "read_as"),
    [
        ("circle", "0 1 1 0 1 0 0 0 1", "9 torches, 1 is lit, all lit wanted"),
        ("cubes", "2 1 4 1", "4 cubes, 4 states, all alike wanted"),
        ("levers?switches=3", "X-X", "3 gates, 3 levers, X is open, all open wanted"),
        ("lines", "101\n010", "6 lights, 5 switches, 1 is on, all off wanted"),
        ("circle", "wiring: ring\n1 0 1 0 0", "5 torches"),
        ("circle", "X\n-\n-\nX", "4 torches"),
        ("hexagon?size=2", "1 2 3 4 5 6 1", "7 arrows, 6 states"),
        ("circle", "101\n010", "read as a grid, because it does not fit the page “Circle”"),
        ("circle", "10" * 15, "3 to 24 torches, and the text has 30"),
    ],
)
def test_marks_that_are_pasted_on_a_preset_are_its_lights_if_they_have_its_shape(guest, at, text, read_as):
    assert read_as in paste(guest, text, f"/solver/{at}")


def test_a_paste_keeps_how_the_page_counts_and_its_pattern_unless_the_text_says_otherwise(guest):
    assert [lights(paste(guest, text, "/solver/cubes")) for text in ("1 2 1 3", "1 2 0 3")] == ["0102", "1203"]
    at = "/solver/row?board=000&goal=pattern&wanted=101"
    assert [taps(paste(guest, text, at), "g") for text in ("X X -", "goal: dark\nX X -", "X X - -")] == ["101", "", ""]


def test_a_line_of_nine_torches_is_not_said_to_be_a_square(guest):
    assert "square" in paste(guest, "101010101").text.split("reading-notes")[1].split("</ul>")[0]
    assert "reading-notes" not in paste(guest, "101010101", "/solver/circle").text
    assert "read as a square" in paste(guest, "101010101", "/solver/lines")


def test_a_switchs_name_stays_text(guest):
    page = paste(guest, "lights: 1 0\nswitch <b>Left: 1\nswitch: 2")
    assert ("Switch “<b>Left” once." in page, "<b>Left" in page.text) == (True, False)


def test_a_name_that_could_be_taken_for_another_switch_is_given_its_place(guest):
    page = paste(guest, "lights: 1 1 1 1 1\nswitch 3: 1\nswitch 2: 2\nswitch: 3\nswitch A: 4\nswitch A: 5")
    words = "Switch “3” (no. 1) once, switch 2 once, switch 3 once, switch “A” (no. 4) once, switch “A” (no. 5) once."
    assert (words in page, "1 of 5: press switch “3” (no. 1)" in page) == (True, True)
    assert words in paste(guest, page.text.split('<pre tabindex="0">')[1].split("</pre>")[0])


def test_only_a_list_takes_names_from_its_address(guest):
    assert "Row A once." in guest.open(f"/solver/lines?board=11.00&names={sheets.pack('Send money')}")


@pytest.mark.parametrize(
    "path",
    [
        "/solver?board=012.120.201&states=3&wiring=ring&rows=2",
        "/solver/cubes?board=10303&goal=pattern&wanted=0121",
        "/solver/hexagon?size=2&paint=0-0",
        "/solver/levers?size=3&switches=2&paint=w0-0.w1-1",
    ],
)
def test_an_address_that_the_site_made_is_refused_wherever_it_is_cut(guest, path):
    whole = address(guest.open(path))
    assert address(guest.open(whole)) == whole
    for end in range(whole.index("="), len(whole)):
        page = guest.open(whole[:end])
        assert (page.status, "cut short" in page) == (404, True), whole[:end]


def test_the_pages_form_also_puts_the_board_last_and_its_length_first(guest):
    form = guest.open("/solver/cubes?board=10303&goal=pattern").text.split('id="board-editor"')[1].split("</form>")[0]
    first, *_, last = re.findall(r' name="(\w+)"(?: value="(\w+)")?', form)
    assert (first, last) == (("chars", "5"), ("board", "10303"))


def test_contest_lines_are_offered_one_by_one(guest):
    page = paste(guest, "[.#] (1) (0,1) {2,3}\n[##.] (0) (1) (2) {1,1,1}")
    links = [link["href"] for link in page.having("href") if "changes=" in link["href"]]
    assert [verdict(guest.open(link)) for link in links] == [("solvable", "1"), ("solvable", "2")]


def test_a_list_that_no_address_can_hold_is_still_answered(guest):
    rng = random.Random(1)
    wires = [rng.sample(range(256), rng.randint(30, 60)) for _ in range(256)]
    text = as_text(pressed("0" * 256, wires, {4: 1, 199: 1}, 2), wires)
    page = paste(guest, text)
    assert (verdict(page), "Switch 5 once, switch 200 once." in page) == (("solvable", "2"), True)
    assert "no link and no steps" in page
    assert "holds 2 boards" in paste(guest, f"[#] (0)\n{text}")
    assert verdict(guest.post("/solver", **guest.page.hidden_fields, number="2")) == ("solvable", "2")


def suggestions(page):
    return [link["href"] for link in page.having("href") if link["href"].endswith("#answer") and "?" in link["href"]]


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/solver?paint=0-0", ["Row 1, column 1 is off"]),
        ("/solver/circle?board=100000", ["Torch 1 is out", "Torch 4 is lit"]),
        ("/solver/levers?size=2&switches=1&paint=w0-0", ["Gate 2 is open", "Lever A changes gate 2", "All shut"]),
        ("/solver/list?board=11&switches=1&states=3&goal=dark&paint=w0-0", ["Switch 1 changes light 2 by 1", "All 1"]),
    ],
)
def test_with_no_solution_each_suggestion_leads_to_a_puzzle_that_has_one(guest, path, words):
    page = guest.open(path)
    assert (verdict(page)[0], bool(page.having("data-weight"))) == ("unsolvable", True)
    assert [each for each in words if each not in page] == []
    assert {verdict(guest.open(link))[0] for link in suggestions(page)} <= {"solvable", "solved"}
    assert len(suggestions(page)) >= len(words)


def test_what_was_left_out_of_a_text_is_shown_and_no_link_can_forge_that(guest):
    page = paste(guest, "010 // the roof\n111\n010")
    assert "reading-notes" in page.text
    forged = guest.open(page.url.replace("notes=", "notes=x"))
    assert (forged.status, "reading-notes" in forged.text) == (200, False)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("circle?size=2", "from 3 to 24"),
        ("cubes?board=" + "0" * 17, "from 2 to 16"),
        ("grid?board=01100.10000.100", "cut short"),
        ("grid?board=01100.10000.", "cut short"),
        ("lines?rows=3&columns=3&board=010.11", "cut short"),
        ("hexagon?board=00.000", "cut short"),
        ("row?board=0x0", "a digit from 0 to 5"),
        (f"list?changes={sheets.pack('10.01')[:-3]}", "cut short"),
        (f"list?changes={sheets.pack('1a')}", "cut short"),
        (f"list?changes={sheets.pack('.' * 256)}", "cut short"),
        (f"list?changes={sheets.pack('1' * 80_000)}", "cut short"),
    ],
    ids=lambda text: text[:14],
)
def test_a_faulty_address_is_never_read_as_another_puzzle(guest, query, cause):
    page = guest.open(f"/solver/{query}")
    assert (page.status, cause in page) == (404, True)


def test_a_wiring_of_eight_is_not_offered_as_a_ring(guest):
    page = guest.open(link_to(guest.open("/solver"), "/solver/grid"))
    assert ('value="ring">All eight around' in page.text, ">Ring<" in page.text) == (True, False)
