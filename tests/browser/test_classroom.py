"""A teacher builds a pack and sets it, and three pupils do all, some and none of it."""

import csv

import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import click, control, expect_game, faults, fill_in_sign_up, new_account, press, sign_up

# Each tower's par solution: any 2×2 needs all four, a row of three its middle, and a 3×3 its corners and centre.
LOFT, SHED, CAFE = (0, 1, 2, 3), (1,), (0, 2, 4, 6, 8)
pytestmark = pytest.mark.operations


def says(page, words):
    expect(page.locator("main")).to_contain_text(words)


def add_as_text(page, board, name):
    click(page, "Add as text")
    page.get_by_label("Board").fill(board)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Bakery").check()
    click(page, "Add it")


def join(page, invitation, name):
    page.goto(invitation)
    says(page, "whether you have ever used help")
    click(page, "Sign up to join")
    fill_in_sign_up(page, name)
    click(page, "Join the class")
    return page


def win(page, cells):
    press(page, *cells)
    expect_game(page, state="won")


def go_on(page):
    with page.expect_navigation():
        page.locator(".note .primary", has_text="Next").click()


def test_a_teacher_builds_a_pack_sets_it_and_reads_how_three_pupils_did(browse):
    teacher = browse(scripts=True, viewport=PHONE)
    sign_up(teacher, "MsRivera")
    teacher.goto("/packs")
    teacher.get_by_label("Title").fill("Harbour")
    click(teacher, "Make it")
    pack = teacher.url
    add_as_text(teacher, "...\n...\n...", "Café")
    add_as_text(teacher, "o.", "Shed")
    says(teacher, "cannot be solved")
    assert faults(teacher) == []
    teacher.get_by_label("Board").fill("...")
    click(teacher, "Add it")
    says(teacher, "Added “Shed”: par 1")
    teacher.goto("/workshop?rows=2&columns=2&wiring=plus&goal=lit")
    click(teacher, "Add to “Harbour”")
    click(teacher, "Edit Tower 3")
    teacher.get_by_label("Name").fill("Loft")
    click(teacher, "Save")
    for name in ("Loft", "Loft", "Shed"):
        click(teacher, f"Move {name} up")
    expect(teacher.locator("[data-tower] svg + span")).to_have_text(["Loft", "Shed", "Café"])

    teacher.goto("/leagues")
    teacher.get_by_label("Name of the league").fill("Year 9")
    click(teacher, "Make it")
    league, invitation = teacher.url, teacher.get_by_label("Invite link").input_value()
    click(teacher, "Assignments")
    teacher.get_by_text("Your packs").click()
    teacher.get_by_label("Harbour").check()
    expect(teacher.get_by_label("How many")).to_be_hidden()
    click(teacher, "Set it")
    assignment = teacher.url

    # Only the first has scripts, and instant moves.
    keen = join(browse(scripts=True, viewport=PHONE), invitation, "keen")
    click(keen, "Begin with Harbour")
    win(keen, LOFT)
    go_on(keen)
    win(keen, SHED)
    go_on(keen)
    win(keen, (1, 1, *CAFE))
    click(keen, "All done")
    says(keen, "You have finished it, with 8 stars")
    assert faults(keen) == []

    stuck = join(browse(viewport=PHONE), invitation, "stuck")
    stuck.goto("/")
    click(stuck, "Begin with Harbour")
    click(stuck, "Hint")
    click(stuck, "Restart")
    win(stuck, LOFT)
    go_on(stuck)
    click(stuck, "Hint")
    join(browse(), invitation, "absent")

    teacher.goto(assignment)
    click(teacher, "Who is who")
    teacher.get_by_label("keen").fill("Zoë Nguyễn")
    teacher.get_by_label("stuck").fill("=1+1")
    click(teacher, "Save the labels")
    click(teacher, "Harbour")
    expect(teacher.locator("tbody tr")).to_have_text(
        [
            "=1+1 stuck 1 of 3 done Extend ★★★ 4 presses par 4 on time used help not finished used help not finished",
            "absent 0 of 3 done Extend not finished not finished not finished",
            "Zoë Nguyễn keen 3 of 3 done Extend ★★★ 4 presses par 4 on time ★★★ 1 press par 1 on time "
            "★★☆ 7 presses par 5 on time",
        ]
    )
    with teacher.expect_download() as download:
        control(teacher, "Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = {row["Name"]: row for row in csv.DictReader(file)}
    columns = ("Label", "Finished", "Stars", "1. Loft: help", "2. Shed: status", "3. Café: presses", "3. Café: par")
    assert {name: [row[column] for column in columns] for name, row in rows.items()} == {
        "keen": ["Zoë Nguyễn", "3", "8", "no", "on time", "7", "5"],
        "stuck": ["'=1+1", "1", "3", "yes", "not finished", "", "5"],
        "absent": ["", "0", "0", "no", "not finished", "", "5"],
    }

    pages = ["/packs", pack, f"{league}/assignments", assignment, f"{assignment}/answers", f"{league}/labels"]
    for path in pages:
        teacher.goto(path)
        assert faults(teacher) == []
    teacher.goto(f"{assignment}/worksheet")
    teacher.emulate_media(media="print")
    expect(teacher.locator(".diagram")).to_have_count(3)
    expect(teacher.get_by_role("link")).to_have_count(0)
    teacher.emulate_media(media="screen")
    teacher.context.new_cdp_session(teacher).send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    for path in pages:
        teacher.goto(path)
        assert teacher.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth"), path


def test_a_wall_prints_unlike_a_lit_window_and_unlike_a_dark_one(browse, live):
    teacher = browse(scripts=False)
    new_account(teacher, live, "MrOkafor")
    teacher.goto("/packs")
    teacher.get_by_label("Title").fill("Harbour")
    click(teacher, "Make it")
    pack = teacher.url
    add_as_text(teacher, ".#o", "Arch")
    teacher.goto("/leagues")
    teacher.get_by_label("Name").fill("Year 9")
    with teacher.expect_navigation():
        teacher.get_by_label("Name").press("Enter")
    click(teacher, "Assignments")
    teacher.get_by_label("Or the link").fill(pack)
    click(teacher, "Set it")
    click(teacher, "Worksheet")
    teacher.emulate_media(media="print")
    for kind, fill in (("lit", "rgb(255, 255, 255)"), ("dark", "rgb(180, 180, 180)"), ("wall", "rgb(0, 0, 0)")):
        expect(teacher.locator(f".sheet .{kind}")).to_be_visible()
        expect(teacher.locator(f".sheet .{kind}")).to_have_css("fill", fill)
