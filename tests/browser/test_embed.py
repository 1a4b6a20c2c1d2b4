"""A blog on another site of the loopback frames a puzzle, and can frame nothing else."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from harness.chromium import DESKTOP
from tests.browser.driving import cell, control, expect_game, faults, press, settled
from tests.playing import WALK_UP, WALK_UP_PAR, answer

NARROW = {"width": 320, "height": 600}
KEPT_IN_BROWSER = """async () => localStorage.length + sessionStorage.length + (await caches.keys()).length
  + (await navigator.serviceWorker.getRegistrations()).length"""
FITS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth <= innerWidth && scrollHeight <= innerHeight;
}"""


class Blog(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f'<!DOCTYPE html><body style="padding: 100px 0 2000px">{self.server.post}'.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def publish():
    """Puts the HTML on a blog, and returns its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Blog) as server:

        def post(html):
            server.post = html
            return f"http://localhost:{server.server_port}/"

        Thread(target=server.serve_forever, args=[0.01]).start()
        yield post
        server.shutdown()


@pytest.fixture
def snippet(browse):
    author = browse()
    author.goto(WALK_UP)
    author.get_by_text("Put this puzzle on your own page").click()
    expect(author.locator("#snippet")).to_be_visible()
    return author.locator("#snippet").input_value()


def open_frame(page, address, scripts=True):
    page.goto(address)
    expect(page.frame_locator("iframe").locator("html[data-instant] #footer" if scripts else "#footer")).to_be_visible()
    page.frames[1].wait_for_load_state()
    return page.frames[1]


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_a_blogs_reader_wins_an_embedded_tower_and_nothing_is_kept(browse, live, publish, snippet, scripts):
    page = browse(scripts=scripts)
    frame = open_frame(page, publish(snippet), scripts)
    page.evaluate("scrollTo(0, 40)")
    board, history = frame.locator(".board").bounding_box(), page.evaluate("history.length")

    press(frame, 1, 3)
    control(frame, "Undo").click()
    expect_game(frame, presses=1)
    control(frame, "Restart").click()
    expect_game(frame, presses=0)
    press(frame, *WALK_UP_PAR)
    expect_game(frame, state="won")
    expect(frame.get_by_text("That is par")).to_be_visible()
    frame.wait_for_load_state()
    assert (page.evaluate("scrollY"), frame.locator(".board").bounding_box()) == (40, board)

    control(frame, "Restart").click()
    expect_game(frame, state="playing", presses=0)
    press(frame, 4)
    settled(frame)
    expect(frame.locator("[data-pressed]")).to_have_count(1)
    assert page.context.cookies() == []
    if scripts:
        assert (page.evaluate("history.length"), frame.evaluate(KEPT_IN_BROWSER)) == (history, 0)

    with page.context.expect_page() as opened:
        control(frame, "Open on Lamplighter").click()
    expect(opened.value).to_have_url(live.root + WALK_UP)


def test_the_blog_can_frame_no_other_page(browse, live, publish):
    # A tab of its own, because `browse` takes each of these refusals for a fault.
    page = browse().context.new_page()
    others = ["/", WALK_UP, f"{WALK_UP}/1", "/account/login", "/admin/login/", "/nowhere/embed", "/player/embed"]
    paths = [f"{WALK_UP}/embed", "/tower/daily/embed", *others]
    page.goto(publish("".join(f'<iframe src="{live.root}{path}"></iframe>' for path in paths)))
    puzzle, refusal, *blocked = (each.content_frame() for each in page.query_selector_all("iframe"))
    expect_game(puzzle, state="playing")
    expect(refusal.get_by_role("heading")).to_have_text("Not until its race is over")
    assert [frame.url for frame in blocked] == ["chrome-error://chromewebdata/"] * len(others)


def test_a_sandbox_with_no_origin_still_hears_of_the_win(browse, publish, snippet):
    frame = open_frame(browse(scripts=True), publish(snippet.replace("<iframe", '<iframe sandbox="allow-scripts"')))
    press(frame, *WALK_UP_PAR)
    expect_game(frame, state="won")


def test_moves_and_the_win_do_not_wait_for_the_site(browse, publish, snippet):
    page = browse(scripts=True)
    frame = open_frame(page, publish(snippet))
    page.route("**/embed?*", lambda route: route.abort())
    press(frame, *WALK_UP_PAR)
    expect(frame.locator(".note").get_by_text("Solved!")).to_be_visible()


@pytest.mark.parametrize("path", ["/tower/random-7", "/logic/plus-2-1", "/grid/7-easy-1", "/lanterns/row-4-0"])
def test_each_game_fits_the_frame_and_its_board_stays_put(browse, path):
    page = browse(scripts=True, viewport=NARROW)
    page.goto(f"{path}/embed")
    board = page.locator(".board").bounding_box()
    assert faults(page) == []
    press(page, *answer(path))
    expect_game(page, state="won")
    assert page.locator(".board").bounding_box() == board
    for viewport in (NARROW, {"width": 420, "height": 600}, {"width": 700, "height": 400}, DESKTOP):
        page.set_viewport_size(viewport)
        assert page.evaluate(FITS), viewport


def test_the_longest_product_does_not_shrink_the_lanterns(browse):
    page = browse(viewport=NARROW)
    page.goto("/lanterns/row-4-0/embed")
    board = page.locator(".board").bounding_box()
    page.goto("/lanterns/row-4-0/embed?p=1fff")
    assert page.locator(".board").bounding_box() == board


def test_the_snippet_is_copied_and_stays_open_through_a_move(browse):
    page = browse(scripts=True, permissions=["clipboard-read", "clipboard-write"])
    page.goto(WALK_UP)
    page.get_by_text("Put this puzzle on your own page").click()
    cell(page, 0).click()
    expect_game(page, presses=1)
    settled(page)
    control(page, "Copy").click()
    expect(control(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.locator("#snippet").input_value()
