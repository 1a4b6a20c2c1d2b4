"""The whole URL table, held to the contract and fed rubbish."""

import random
import re
from urllib.parse import quote

import pytest
from django.contrib import admin
from django.core.management import call_command
from django.urls import URLResolver, get_resolver

from core.leagues.models import League
from harness.players import FROM_HERE
from tests.playing import TODAY

PRIVATE = re.compile(r"/account(/(name|email|password|code|delete))?|/leagues/\w+(/(manage|leave))?|/album/\w+/delete")
FIELDS = """username password password1 password2 old_password new_password1 new_password2 email code next name
member commands title width height ovals preview reason text private r board brush paint rows columns wiring goal page
year kind step quiet pressed play q o p e copy day campaign race action plan slug look"""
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


def patterns(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(entry.pattern).removeprefix("^").removesuffix(r"\Z")
        if not isinstance(entry, URLResolver):
            yield "/" + re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", pattern).replace("\\", "")
        elif entry.namespace != "admin":
            yield from patterns(entry, pattern)


@pytest.fixture
def fill(ada):
    """A pattern as a working address of Ada's, except where `given` says otherwise."""
    ada.submit("/leagues", name="Owls")
    league, album = League.objects.get(), ada.save_album().url.split("/")[-1]
    names = {"tower": "daily-2026-01-05", "grid": "3-easy-1", "lanterns": "daily-2026-01-05", "player": "ada"}

    def address(pattern, **given):
        area = pattern.split("/")[1]
        values = {
            "name": names.get(area),
            "position": "1",
            "number": "1",
            "id": album,
            "when": TODAY,
            "invite": league.invite,
        }
        values |= {"slug": league.slug if area == "leagues" else "towers", "uidb64": "MQ", "token": "x"}
        return re.sub(r"<(\w+)>", lambda group: str((values | given)[group[1]]), pattern)

    return address


def test_every_page_answers_with_the_security_headers(ada, fill):
    for path in map(fill, patterns()):
        page = ada.send("GET", path)
        policy = dict(rule.split(" ", 1) for rule in page.headers["content-security-policy"].split("; "))
        assert page.status in (200, 302, 405), page
        assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
        assert set(policy.values()) == {"'self'", "'none'"}
        assert "script-src" not in policy or path.startswith("/grid")
        assert (page.headers["x-content-type-options"], page.headers["referrer-policy"]) == ("nosniff", "same-origin")
        assert path.endswith("/preview.png") or {"private", "no-cache"} <= set(
            page.headers["cache-control"].split(", ")
        )
        if "html" in page.headers["content-type"] and "content-disposition" not in page.headers:
            assert not page.having("style")
            assert "<style" not in page.text


def test_every_post_from_elsewhere_is_refused(ada, fill):
    elsewhere = {"Sec-Fetch-Site": "cross-site", "Origin": "https://example.org"}
    assert {path for path in map(fill, patterns()) if ada.send("POST", path, {}, elsewhere).status != 403} == set()


def test_every_private_page_is_closed_to_a_guest(guest, fill):
    private = [path for path in map(fill, patterns()) if PRIVATE.fullmatch(path)]
    assert len(private) == 10
    for path in private:
        page = guest.open(path)
        assert page.status == 404 or page.url.startswith("/account/login"), page


def test_every_admin_page_is_closed_to_a_player(ada):
    for model, pages in admin.site._registry.items():
        for url in pages.get_urls():
            path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/" + re.sub(
                "<[^>]+>", "1", str(url.pattern)
            )
            assert ada.open(path).url.startswith("/admin/login/"), path


@pytest.mark.parametrize("seed", range(4))
def test_no_rubbish_anywhere_gives_a_500(ada, guest, fill, seed):
    rng = random.Random(seed)
    call_command("curator", "ada")
    lists = [f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry]
    inside = [path + ending for path in lists for ending in ("", "add/", "<id>/change/")]
    player = ada if seed % 2 else guest
    for pattern in [*patterns(), *inside, "/admin/login/", "/admin/towers/campaigntower/suggest/"] * 4:
        if pattern == "/account/logout":
            continue
        spoiled = {name: quote(rng.choice(RUBBISH)) for name in re.findall(r"<(\w+)>", pattern) if rng.random() < 0.3}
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
