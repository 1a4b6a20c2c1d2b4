"""The whole URL table, held to the contract and fed rubbish."""

import random
import re
from urllib.parse import quote

import pytest
from django.contrib import admin
from django.core.management import call_command

from harness.players import FROM_HERE
from tests.config.routes import PARAMETER, ROUTES, patterns
from tests.factories import (
    PackTowerFactory,
)
from tests.sampling import sampled
from towers.packs.models import Pack, PackTower

PATTERNS = dict(patterns())
FIELDS = """username password password1 password2 old_password new_password1 new_password2 email code next name
member commands title width height ovals preview reason text private r board brush paint rows columns wiring goal page
year kind step quiet pressed play q o p e copy day campaign race action plan slug look submission sent m on
layout grade story place offered what link count per_member due file order live
public_name league fingerprint card names zone pupil pupils
size switches states first wanted changes watch table notes number"""
GAMES = ("towers", "pack_towers", "grid", "lanterns", "logic")
WITH_SCRIPT = {
    *(f"{game}:{page}" for game in GAMES for page in ("puzzle", "position", "offline", "embed", "album_edit")),
    "pages:home",
    "pages:today",
    "pages:offline",
    "pages:service_worker",
    "pages:leaderboard",
    *(f"{game}:challenge" for game in ("towers", "lanterns", "logic")),
    "accounts:logout",
    "accounts:card",
    "pages:me",
    "towers:workshop",
    "towers:solver",
    "towers:solver_preset",
    "packs:detail",
    "leagues:detail",
    "leagues:week",
    "leagues:manage",
    *(f"leagues:{name}" for name in ("new_class", "pupils", "cards")),
    "assignments:index",
    "assignments:live",
    "assignments:time_zone",
    "albums:new",
    "albums:album_edit",
}
RUBBISH = [
    "",
    " ",
    "0",
    "-1",
    "9" * 30,
    "9" * 5000,
    "é☃𝄞",
    "²",
    "\0",
    "a\0b",
    "\x7f\x01",
    "<script>",
    "'\"%s{}",
    "../..",
    "\n",
    "nan",
]


def test_every_route_has_a_name_and_stated_answers():
    assert sorted(name for name, _ in patterns()) == sorted(ROUTES)


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_answers_as_stated_and_with_the_security_headers(ada, guest, fill, name, settings):
    path = fill(PATTERNS[name])
    ada.user.email = "ada@example.org"
    ada.user.save()
    ada.cookies["csrftoken"] = token = "t" * 32
    # On plain HTTP, private pages also load a script for Back.
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    here = {**FROM_HERE, "Host": "localhost", "Origin": "https://localhost", "X-Forwarded-Proto": "https"}
    form = {"csrfmiddlewaretoken": token}
    guest.open("/")  # for a cookie, without which no puzzle is kept
    pages = [guest.send("GET", path, None, here), ada.send("GET", path, None, here), ada.send("POST", path, form, here)]
    assert tuple(page.status for page in pages) == ROUTES[name]
    for page in pages:
        policy = dict(rule.split(" ", 1) for rule in page.headers["content-security-policy"].split("; "))
        assert policy["default-src"] == "'none'"
        framing = (policy.get("frame-ancestors"), page.headers.get("x-frame-options"))
        assert framing == ((None, None) if name.endswith(":embed") else ("'none'", "DENY"))
        assert set(policy.values()) == {"'self'", "'none'"}
        if page.status != 405:
            assert ("script-src" in policy) == (name in WITH_SCRIPT)
        assert (page.headers["x-content-type-options"], page.headers["referrer-policy"]) == ("nosniff", "same-origin")
        if not name.endswith((":preview", ":manifest")):
            assert {"private", "no-cache"} <= set(page.headers["cache-control"].split(", "))
        if any(
            secret in page.text
            for secret in ('type="password"', "/leagues/join/", "ada@example.org", "/account/logout")
        ):
            assert "no-store" in page.headers["cache-control"]
        if name.endswith((":puzzle", ":position")):
            assert (page.headers["cache-control"] == "private, no-cache") == (page is pages[0] or page.status == 405)
        if "html" in page.headers["content-type"] and "content-disposition" not in page.headers:
            assert not page.having("style")
            assert "<style" not in page.text
            assert all(element[link] for link in ("href", "action") for element in page.having(link))


def test_a_guest_is_sent_from_the_accounts_pages_to_sign_in(guest, fill):
    closed = [name for name, answers in ROUTES.items() if answers[:2] == (302, 200)]
    assert closed
    for path in (fill(PATTERNS[name]) for name in closed):
        assert guest.send("GET", path).headers["location"] == f"/account/login?next={path}"


@pytest.mark.parametrize("path", ["/albums/new", "/album/owl/report"])
def test_a_guests_form_takes_no_put_which_the_origin_check_would_miss(guest, path):
    assert guest.send("PUT", path, None, {"Sec-Fetch-Site": "cross-site"}).status == 405


def stored():
    return list(PackTower.objects.order_by("pk").values()), list(Pack.objects.filter(author__username="Ada").values())


# What somebody other than Ada may open. Whatever is not listed has to refuse them, new routes included.
FOR_ANYBODY = {"packs:index", "packs:detail", "packs:export", "packs:preview", "packs:report"}
FOR_ACCOUNTS = FOR_ANYBODY | {"packs:import", "packs:copy"}


@pytest.mark.parametrize(("who", "allowed"), [("", FOR_ANYBODY), ("Eve", FOR_ACCOUNTS)])
def test_nobody_changes_a_pack_that_is_not_theirs(new_player, fill, who, allowed):
    player = new_player(who)
    if who:
        PackTowerFactory(pack__author=player.user)
    player.open("/")
    player.cookies["csrftoken"] = token = "t" * 32
    # It would be valid on each of these forms.
    form = {"csrfmiddlewaretoken": token, "title": "Mine", "name": "Mine", "board": ".", "place": "2", "offered": "1"}
    before = stored()
    for name in (name for name in ROUTES if name.startswith("packs:")):
        path = fill(PATTERNS[name])
        if name in allowed:
            assert player.send("GET", path).status in (200, 405), name
        else:
            for page in (player.send("GET", path), player.send("POST", path, form)):
                assert page.status in (404, 405) or page.headers["location"].startswith("/account/login?"), name
        assert stored() == before, name


def test_the_admin_may_load_its_own_scripts(curator, guest):
    for page in (curator.open("/admin/"), curator.open("/admin/towers/campaign/import/"), guest.open("/admin/login/")):
        assert "script-src 'self'" in page.headers["content-security-policy"]


def test_every_post_from_elsewhere_is_refused(ada, fill):
    elsewhere = {"Sec-Fetch-Site": "cross-site", "Origin": "https://example.org"}
    assert {
        path for path in map(fill, PATTERNS.values()) if ada.send("POST", path, {}, elsewhere).status != 403
    } == set()


def test_every_admin_page_is_closed_to_a_player(ada):
    for model, pages in admin.site._registry.items():
        for url in pages.get_urls():
            path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/" + re.sub(
                "<[^>]+>", "1", str(url.pattern)
            )
            assert ada.open(path).url.startswith("/admin/login/"), path


@pytest.mark.parametrize("seed", sampled(*range(16), quick=2))
def test_no_rubbish_anywhere_gives_a_500(ada, guest, fill, seed):
    rng = random.Random(seed)
    call_command("curator", "ada")
    lists = [f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry]
    inside = [path + ending for path in lists for ending in ("", "add/", "<id>/change/")]
    ada.open("/account")  # for its CSRF cookie
    player = ada if seed % 2 else guest
    for pattern in [*PATTERNS.values(), *inside, "/admin/login/", "/admin/towers/campaigntower/suggest/"]:
        if pattern == "/account/logout":
            continue
        spoiled = {name: quote(rng.choice(RUBBISH)) for name in re.findall(PARAMETER, pattern) if rng.random() < 0.3}
        mild = rng.random() < 0.7
        values = [value for value in RUBBISH if not mild or "\0" not in value]
        form = {name: rng.choice(values) for name in FIELDS.split() if rng.random() < 0.6}
        query = "&".join(
            f"{name}={quote(rng.choice(values))}" for name in rng.sample(FIELDS.split(), rng.choice((0, 3, 20)))
        )
        headers = dict(FROM_HERE)
        junk = rng.choice(RUBBISH).encode().decode("latin-1")
        spoil = rng.choice(
            ["Referer", "Origin", "X-Forwarded-For", "Host", "Sec-Purpose", "Accept", "Cookie", *[""] * 7]
        )
        if spoil:
            headers[spoil] = f"guest={junk}; sessionid=abcdefgh{junk}; csrftoken={junk}" if spoil == "Cookie" else junk
        if "csrftoken" in player.cookies:
            form["csrfmiddlewaretoken"] = player.cookies["csrftoken"].value
        method = rng.choice(["GET", "GET", "POST", "POST", "POST", "HEAD", "PUT", "DELETE", "OPTIONS"])
        kept = {name: cookie.value for name, cookie in player.cookies.items()}
        assert player.send(method, f"{fill(pattern, **spoiled)}?{query}", form, headers).status < 500
        player.cookies.load(kept)


def test_no_migration_is_missing(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
