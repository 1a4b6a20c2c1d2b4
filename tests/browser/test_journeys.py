from playwright.sync_api import expect

from harness.players import PASSWORD
from harness.site import wait_until
from tests.browser.driving import cell, click, expect_game, fill_in_sign_up, press, win_daily


def test_an_album_is_pasted_mended_saved_and_paged(browse):
    page = browse()
    page.goto("/albums/new")
    box = page.get_by_label("Commands", exact=True)
    box.fill("shape sun oval 500 500 90 90 255 200 0\nsnapshot Dawn\nmvoe sun 500 100\nsnapshot Noon")
    click(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Line 3")
    box.fill(box.input_value().replace("mvoe", "move"))
    click(page, "Save")
    click(page, "Next ›")
    expect(page.locator(".canvas ellipse")).to_have_attribute("cy", "100")
    click(page, "Select")
    page.get_by_role("link", name="Snapshot 1").click()
    click(page, "Slideshow")
    expect(page.locator(".caption")).to_have_text("Noon")


def test_a_guest_becomes_a_ranked_player_with_a_league_and_a_second_device(browse):
    ada, bea, phone = browse(), browse(), browse()
    for prefix in ("/lanterns", "/tower"):
        win_daily(ada, prefix)
    click(ada, "Sign up")
    fill_in_sign_up(ada, "Ada")
    expect(ada.locator("tr.you").get_by_role("link")).to_have_text("Ada")
    click(ada, "Leaderboard")
    click(ada, "Friends")
    ada.get_by_label("Name of the league").fill("Owls")
    click(ada, "Make it")
    bea.goto(ada.get_by_label("Invite link").input_value())
    click(bea, "Sign up to join")
    fill_in_sign_up(bea, "Bea")
    click(bea, "Join the league")
    expect(bea.get_by_text("2 members")).to_be_visible()
    expect(bea.locator("tr", has_text="Ada").locator("b")).to_have_text("6")
    click(bea, "Day")
    expect(bea.get_by_role("cell", name="Ada")).to_have_count(2)
    phone.goto("/account/login")
    phone.get_by_label("Name").fill("ada")
    phone.get_by_label("Password").fill(PASSWORD)
    click(phone, "Sign in")
    phone.goto("/")
    expect(phone.get_by_role("heading", level=1)).to_have_text("One of today’s puzzles is left")
    win_daily(phone, "/logic")
    phone.goto("/")
    expect(phone.get_by_role("heading", level=1)).to_have_text("All done for today")


def test_an_unsolvable_board_is_painted_mended_and_shared(browse):
    page, friend = browse(), browse()
    page.goto("/workshop")
    page.get_by_label("Goal").select_option("All dark")
    click(page, "Apply")
    page.get_by_role("link", name="floor 5, window 1: dark").click()
    expect(page.get_by_text("Here is the proof")).to_be_visible()
    click(page, "Make floor 5, window 5 lit")
    click(page, "Play it")
    friend.goto(page.url)
    for _ in range(int(friend.locator("[data-game]").get_attribute("data-par"))):
        click(friend, "Hint")
        press(friend, friend.locator("[data-hint]").get_attribute("data-cell"))
    expect_game(friend, state="won")


def test_a_curator_builds_and_publishes_a_campaign_that_a_guest_plays(browse, browse_as_curator):
    page, guest = browse_as_curator(scripts=True, viewport={"width": 1280, "height": 1200}), browse()
    page.goto("/admin/towers/campaign/add/")
    page.get_by_label("Title").fill("The Docks")
    page.get_by_label("Title").blur()
    click(page, "Save and continue editing")
    campaign = page.url
    for name, plan in (("Shed", "..\n.."), ("Crane", "...")):
        page.goto(campaign)
        click(page, "Add a tower")
        page.get_by_label("Name").fill(name)
        page.get_by_label("Plan").fill("x")
        click(page, "Save")
        expect(page.get_by_text("it cannot be solved")).to_be_visible()
        page.get_by_label("Plan").fill(plan)
        click(page, "Preview")
        expect(page.get_by_role("complementary")).to_contain_text("Par ")
        click(page, "Save")
    page.goto(campaign)
    page.locator("#towers-1 td.original p").drag_to(page.locator("#towers-0 td.original p"), steps=5)
    expect(page.locator("#towers-group tr.has_original").first).to_contain_text("Crane")
    assert guest.goto("/tower/crane").status == 404
    page.get_by_label("Published").check()
    click(page, "Save")
    wait_until(lambda: guest.request.get("/tower/crane").ok)  # the catalog may be a few seconds old
    guest.goto("/towers")
    expect(guest.locator("#the-docks li")).to_contain_text(["Crane", "Shed"])
    guest.get_by_role("link", name="Crane").click()
    cell(guest, 1).click()
    expect_game(guest, state="won")
