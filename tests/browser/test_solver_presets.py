"""Somebody stuck in another game, who only taps. The game is played here, by rules that the site is never told."""

import re

import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import SMALL_TEXT, control, open_instant, settled, stop_clock
from tests.sampling import sampled

CUBES = {"1": (0, 1), "2": (0, 1, 2), "3": (1, 2, 3), "4": (2, 3, 4), "5": (3, 4)}
LEVERS = {"A": (0, 3), "B": (1, 2, 7), "C": (4,), "D": (0, 5, 6), "E": (2, 4), "F": (6, 7), "G": (1, 5), "H": (3, 6)}


def tap(page, name, within="Tap to copy your lights"):
    """With no script, a tap loads the page again."""
    piece = page.get_by_role("group", name=within).get_by_label(re.compile(f"^{name}:"))
    before = piece.get_attribute("data-kind")
    piece.click()
    expect(piece).not_to_have_attribute("data-kind", before)


def pictured(page):
    return [int(light.get_attribute("data-on")) for light in page.locator("#answer [data-on]").all()]


def follow_the_answer(page, lights, switches, states):
    """Returns the game's lights at the end. The picture has to match them at every step."""
    settled(page)
    par = int(page.locator("[data-verdict]").get_attribute("data-par"))
    page.get_by_role("link", name="show me").click()
    instruction = page.locator(".stepper p")
    for step in range(1, par + 1):
        expect(instruction).to_contain_text(f"{step} of {par}")
        assert pictured(page) == lights
        for part in (page.locator("#answer .next"), control(page, "Next")):
            expect(part).to_be_in_viewport(ratio=0.9)
        for light in switches[instruction.inner_text().split()[-1]]:
            lights[light] = (lights[light] + 1) % states
        control(page, "Next").click()
    expect(instruction).to_contain_text("Done")
    assert pictured(page) == lights
    return lights


@pytest.mark.parametrize("scripts", sampled(True, False))
def test_five_cubes_are_turned_to_match_and_then_brought_to_face_one_way(browse, scripts):
    page, cubes = browse(scripts=scripts, viewport=PHONE), [1, 3, 0, 3, 1]
    page.goto("/solver")
    page.get_by_role("link", name="Cubes").click()
    expect(page.get_by_role("heading", name="Turning cubes solver")).to_be_visible()
    for number, turns in enumerate(cubes, 1):
        for _ in range(turns):
            tap(page, f"cube {number}")
    assert len(set(follow_the_answer(page, cubes, CUBES, 4))) == 1


@pytest.mark.parametrize("scripts", sampled(True, False))
def test_eight_levers_are_copied_by_watching_and_by_the_table_and_then_open_every_gate(browse, scripts):
    page, gates = browse(scripts=scripts, viewport=PHONE), [0, 1, 0, 0, 0, 1, 0, 0]
    page.goto("/solver/levers")
    for gate in (2, 6):
        tap(page, f"gate {gate}")
    control(page, "Copy from before and after").click()
    for lever in "ABC":
        expect(page.get_by_text(f"Pull lever {lever} once")).to_be_visible()
        for gate in LEVERS[lever]:
            gates[gate] ^= 1
            tap(page, f"gate {gate + 1}", within="After")
        control(page, "Finish" if lever == "C" else "Next lever").click()
    for lever in "DEFGH":
        for gate in LEVERS[lever]:
            tap(page, f"lever {lever} changes gate {gate + 1}", within="What each switch changes")
    settled(page)
    page.reload()
    assert follow_the_answer(page, gates, LEVERS, 2) == [1] * 8


def test_with_no_script_a_tap_on_a_cube_keeps_the_settings_that_were_not_yet_applied(browse):
    page = browse(viewport=PHONE)
    page.goto("/solver/cubes")
    page.get_by_label("Cubes", exact=True).select_option("7")
    page.get_by_label("States").select_option("3")
    tap(page, "cube 2")
    expect(page.locator(".read-as")).to_contain_text("7 cubes, 3 states")
    assert pictured(page) == [0, 1, 0, 0, 0, 0, 0]


def test_a_double_tap_on_next_records_one_press_even_if_the_answer_comes_between(browse):
    page = browse(scripts=True, viewport=PHONE)
    stop_clock(page)
    open_instant(page, "/solver/cubes?board=13031&watch=1")
    control(page, "Next cube").click()
    page.clock.run_for(250)
    expect(page.get_by_text("Hit cube 2 once")).to_be_visible()
    page.locator('[data-step="made:2"]').click(force=True)
    page.clock.run_for(1000)
    expect(page.locator("#wires")).to_be_focused()
    assert "board=20031" in page.url
    assert "paint" not in page.url


def test_each_board_of_a_page_is_one_stop_for_tab(browse):
    page = browse(scripts=True)
    open_instant(page, "/solver/levers?goal=pattern")
    stops = page.locator('[data-kind][tabindex="0"]').all()
    assert [stop.get_attribute("data-step") for stop in stops] == ["0-0", "g0-0", "w0-0"]


@pytest.mark.parametrize(
    ("path", "steps"),
    [
        ("/solver?states=3&first=1&goal=pattern&brush=hole", ["0-0", "0-1", "0-1", "g2-2", "g2-2", "clear"]),
        ("/solver/cubes?goal=pattern", ["0-4", "0-4", "g0-1", "w0-1", "w2-0", "clear", "0-0"]),
        ("/solver/levers?goal=pattern", ["0-4", "g0-1", "w0-1", "swap"]),
    ],
)
def test_what_a_tap_shows_at_once_is_what_the_server_then_says(browse, path, steps):
    def shown():
        describe = "each => [each.dataset.step, each.dataset.kind, each.ariaLabel, each.textContent.trim()]"
        pieces = page.locator("#board-editor [data-step][data-kind]:not([data-step='g0-0'])")
        return pieces.evaluate_all(f"all => all.map({describe})")

    page = browse(scripts=True, viewport=PHONE)
    open_instant(page, path)
    page.context.set_offline(True)
    before = shown()
    for step in steps:
        page.locator(f'[data-step="{step}"]').click()
    at_once = shown()
    page.context.set_offline(False)
    settled(page)
    assert before != at_once == shown()


def test_on_the_narrowest_phone_every_preset_fits_and_can_be_read(browse):
    page = browse(viewport={"width": 320, "height": 568})
    for path in (
        "row?size=40",
        "circle?size=24",
        "cubes",
        "levers?watch=1",
        "hexagon",
        "lines?rows=16",
        "list?size=99",
    ):
        page.goto(f"/solver/{path}&paint=0-0" if "?" in path else f"/solver/{path}?paint=0-0")
        assert page.evaluate(SMALL_TEXT) == [], path
        assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth"), path
