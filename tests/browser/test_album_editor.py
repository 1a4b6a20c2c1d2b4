import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from harness.site import wait_until
from tests.browser.driving import HeldRequests, click, faults

SUN = "shape sun oval 500 500 90 90 255 200 0\n"


@pytest.fixture
def page(browse):
    page = browse(scripts=True, viewport=PHONE)
    page.goto("/albums/new")
    expect(page.locator(".line-numbers")).to_have_count(1)
    return page


def box(page):
    return page.get_by_label("Commands", exact=True)


def test_an_error_leads_to_its_numbered_line_and_the_preview_follows_the_typing(page):
    long_lines = "".join(f"# {'wrapping words ' * (count % 7)}{'x' * count}\n" for count in range(60))
    box(page).fill(f"{SUN}{long_lines}move sun 500 \nsnapshot Noon\n{long_lines}")
    page.get_by_role("link", name="Line 62:").click()
    expect(page.locator(".line-numbers .faulty")).to_be_in_viewport()
    assert faults(page) == []
    page.keyboard.type("100")
    expect(page.locator('.canvas ellipse[cy="100"]')).to_be_attached()
    expect(page.locator(".faulty, [data-line]")).to_have_count(0)

    for size in ("100%", "200%"):
        page.evaluate("size => document.documentElement.style.fontSize = size", size)
        page.wait_for_function("""() => {
            const box = document.querySelector("textarea"), copy = document.querySelector(".line-numbers");
            const padding = 2 * parseFloat(getComputedStyle(box).paddingTop);
            return Math.abs(box.scrollHeight - padding - copy.firstChild.offsetHeight) < 2;
        }""")
    click(page, "Save")
    expect(page.locator(".caption")).to_have_text("Noon")


def test_one_request_is_out_at_a_time_and_a_stale_or_lost_answer_does_no_harm(page):
    held = HeldRequests(page).routes
    page.clock.install()

    def wait_for_requests(count):
        wait_until(lambda: page.clock.run_for(100) or len(held) >= count)

    box(page).fill(f"{SUN}snapshot Stale")
    wait_for_requests(1)
    box(page).fill(f"{SUN}snapshot Fresh")
    page.clock.run_for(2000)
    assert len(held) == 1
    held[0].continue_()
    wait_for_requests(2)
    expect(page.locator(".caption")).to_have_text("The lamp is lit")
    held[1].abort()
    expect(page.get_by_role("status")).to_contain_text("the preview is out of date")
    wait_for_requests(3)
    held[2].continue_()
    expect(page.locator(".caption")).to_have_text("Fresh")
    expect(page.get_by_role("status")).to_be_empty()
    expect(box(page)).to_have_value(f"{SUN}snapshot Fresh")


def test_a_picture_downloads_from_its_link_and_still_shows_in_an_image(browse, live):
    page = browse(scripts=True, viewport=PHONE)
    page.goto(live.player().submit("/albums/new", commands=SUN, width=120, height=120).url)
    width = "async src => { const image = new Image(); image.src = src; await image.decode(); return image.width; }"
    for name in ("Animated GIF", "PNG", "SVG"):
        link = page.get_by_role("link", name=name, exact=True)
        with page.expect_download():
            link.click()
        assert page.evaluate(width, link.get_attribute("href")) == 120, name


def test_a_refused_picture_says_why(browse, live):
    page = browse(scripts=True, viewport=PHONE)
    text = "".join(f"shape {n} rect 0 0 2000 2000 0 0 0\n" for n in range(1500)) + "snapshot\n" * 9
    album = live.player().submit("/albums/new", commands=text, width=2000, height=2000).url
    for name in ("Animated GIF", "PNG"):
        page.goto(album)
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.get_by_role("heading", name="Too heavy to paint")).to_be_visible()


def test_after_back_the_preview_reads_ovals_as_the_form_says(page):
    page.get_by_label("An oval’s").select_option("corner")
    expect(page.locator("#preview")).to_have_attribute("aria-busy", "false")
    picture = page.locator(".canvas").inner_html()
    page.goto("/albums")
    page.go_back()
    expect(page.get_by_label("An oval’s")).to_have_value("corner")
    wait_until(lambda: page.locator(".canvas").inner_html() == picture, 10)
