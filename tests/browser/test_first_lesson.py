"""A teacher in Los Angeles makes a class, and three pupils share a device, in the week that the clocks change."""

import csv

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from harness.chromium import PHONE
from harness.players import PASSWORD
from harness.site import Site
from tests.browser.driving import click, control, expect_game, press, settled
from tests.playing import answer

pytestmark = pytest.mark.operations
ZOE, MICHAL, LI = "Zoë Álvarez", "Michał Nowak", "Li Wen"
OTHERS = [f"Pupil {number}" for number in range(1, 26)]
REGISTER = [ZOE, MICHAL, LI, *reversed(OTHERS)]
LESSON, TOWERS = "Reasoning without guessing", 8


@pytest.fixture
def set_clock(tmp_path):
    def write(moment):
        (draft := tmp_path / "next").write_text(f"{moment}+00:00")
        draft.replace(tmp_path / "clock")

    write("2027-03-08 17:00")  # a Monday, at 9 in the morning there
    return write


@pytest.fixture
def school(tmp_path, template, set_clock):
    clock = {"DJANGO_SETTINGS_MODULE": "tests.browser.travelling_settings", "CLOCK_FILE": str(tmp_path / "clock")}
    with Site(tmp_path / "school", **clock).copy_data_from(template).start(workers=1) as site:
        yield site


def make_class(page):
    """Returns the tab in which the lesson opens. Each field that is filled in counts as an action."""
    page.add_init_script("window.print = () => dispatchEvent(new Event('afterprint'))")
    actions = [
        lambda: page.goto("/teachers"),
        lambda: click(page, "Sign up and make a class"),
        lambda: page.get_by_label("Name", exact=True).fill("MsRivera"),
        lambda: page.get_by_label("Password", exact=True).fill(PASSWORD),
        lambda: page.get_by_label("Password again").fill(PASSWORD),
        lambda: click(page, "Sign up"),
        lambda: click(page, "I have kept it: go on"),
        lambda: page.get_by_label("Pupils’ names").fill("\n".join(REGISTER)),
        lambda: click(page, "Make the cards"),
        lambda: control(page, "Print").click(),
        lambda: control(page, f"Set this lesson: {LESSON}").click(),
    ]
    assert len(actions) <= 12
    with page.expect_popup(timeout=120_000) as popup:
        for act in actions:
            act()
    return popup.value


def printed_codes(page):
    page.emulate_media(media="print")
    cards = page.locator("[data-card]:visible")
    codes = dict(zip(cards.locator("b").all_inner_texts(), cards.locator("code").all_inner_texts(), strict=True))
    page.emulate_media(media="screen")
    return codes


def type_card(page, code):
    page.get_by_label("The code on your card").fill(code)
    click(page, "Start")


def finish(page, towers):
    for _ in range(towers):
        press(page, *answer(page.url))
        expect_game(page, state="won")
        settled(page)
        with page.expect_navigation():
            page.locator(".note .primary").click()


def shows_only(page, name):
    """Nor does Back lead to anybody else, or the browser hold their games."""
    expect_game(page, presses=0, hints=0)
    assert page.request.get("/me.json").json()["results"] == []
    assert "/logic/" not in page.evaluate("JSON.stringify({...localStorage, ...sessionStorage})")
    here = page.url
    for _ in range(3):
        assert [each for each in REGISTER if each in page.content()] in ([name], [])
        page.go_back()
    page.goto(here)
    expect(control(page, name)).to_be_visible()


def expect_statuses(live_view, statuses):
    """It has to refresh itself."""
    for name, status in statuses.items():
        expect(live_view.locator("[data-pupil]", has_text=name)).to_have_attribute("data-status", status)


def download(page, link):
    with page.expect_download() as started:
        page.locator(f'a[href$="{link}"]').last.click()
    return started.value.path()


def test_from_sign_up_to_the_gradebook(browse, school, set_clock):
    teacher = browse(scripts=True, base_url=school.root, timezone_id="America/Los_Angeles")
    live_view = make_class(teacher)
    codes = printed_codes(teacher)
    assert (list(codes), len(set(codes.values()))) == (REGISTER, 28)
    expect(live_view.locator('[data-count="not-started"] dd')).to_have_text("28")

    # Zoë scans her card, which takes two actions. The others type theirs, which takes three.
    device = browse(scripts=True, base_url=school.root, viewport=PHONE)
    device.goto(f"/card?code={codes[ZOE]}")
    click(device, "Start")
    first_puzzle = device.url
    finish(device, TOWERS)
    click(device, "Not you?")

    type_card(device, codes[MICHAL].lower().replace("-", " "))
    assert device.url == first_puzzle
    shows_only(device, MICHAL)
    press(device, 0)
    settled(device)
    click(device, "Not you?")

    set_clock("2027-03-08 17:06")
    type_card(device, codes[LI])
    shows_only(device, LI)
    finish(device, 1)
    expect_statuses(live_view, {ZOE: "done", MICHAL: "stuck", LI: "working", "Pupil 25": "not-started"})
    expect(live_view.locator("[data-count] dd")).to_have_text(["1", "25", "1", "1"])
    click(live_view, "Projector")
    assert not any(name in live_view.content() for name in REGISTER)
    live_view.close()

    click(teacher, "Go to the class")
    click(teacher, LI)
    click(teacher, "Make a new card")
    new_code = printed_codes(teacher)[LI]
    control(teacher, "Print").click()
    assert device.request.get("/me.json").json()["name"] is None
    device.goto("/card")
    type_card(device, codes[LI])
    expect(device.get_by_role("alert")).to_contain_text("That card does not work")

    # It is due by the end of 15 March. The clocks went forward on the 14th, so that is 07:00 UTC and not 08:00.
    for moment, code, left in (("06:55", codes[MICHAL], TOWERS), ("07:05", new_code, TOWERS - 1)):
        set_clock(f"2027-03-16 {moment}")
        device.goto("/card")
        type_card(device, code)
        finish(device, left)

    click(teacher, "Go to the class")
    click(teacher, "Assignments")
    with download(teacher, "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["Label"]: row for row in csv.DictReader(file)}
    assert list(rows) == [LI, MICHAL, *OTHERS, ZOE]
    columns = ("status", "on time", "finished (America/Los_Angeles)", "due (America/Los_Angeles)")
    assert [[rows[name][f"1. {LESSON}: {column}"] for column in columns] for name in (ZOE, MICHAL, LI, "Pupil 1")] == [
        ["on time", "8", "2027-03-08 09:00", "2027-03-15 23:59"],
        ["on time", "8", "2027-03-15 23:55", "2027-03-15 23:59"],
        ["late", "1", "2027-03-16 00:05", "2027-03-15 23:59"],
        ["not finished", "0", "", "2027-03-15 23:59"],
    ]
    with download(teacher, "gradebook.xlsx").open("rb") as file:
        _, *cells = load_workbook(file).active.values
    assert [(row[1], row[7]) for row in cells] == [(name, row[f"1. {LESSON}: status"]) for name, row in rows.items()]
