import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from harness.site import wait_until
from tests.browser.driving import click, faults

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
    held = []
    page.route("**/albums/new", lambda route: held.append(route))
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
