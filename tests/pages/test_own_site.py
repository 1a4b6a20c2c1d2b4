"""A site under its owner's name, with the owner's own words."""

import threading
from email.utils import getaddresses
from io import BytesIO

import pytest
from django.contrib.staticfiles import finders
from PIL import Image

from core.accounts.models import User
from harness.players import PASSWORD
from harness.site import wait_until
from pages.models import OwnerText
from tests.playing import DAILY, WALK_UP, answer

NAME, OPERATOR = 'Świetlik, <b>"& Co"', "Szkoła <i>nr 5</i>"
ADD = "/admin/pages/ownertext/add/"


@pytest.fixture
def renamed(settings):
    settings.SITE_NAME, settings.OPERATOR_NAME = NAME, OPERATOR


@pytest.fixture
def owner(new_player):
    player = new_player()
    player.client.force_login(User.objects.create_superuser("boss"))
    return player


@pytest.mark.parametrize("path", ["/", WALK_UP, f"{WALK_UP}/1", DAILY, "/album/owl", "/account", "/terms", "/nowhere"])
def test_a_page_has_the_new_names_as_text(renamed, ada, path):
    page = ada.open(path)
    assert f"{NAME} is run by {OPERATOR}." in page
    assert "· Świetlik, &lt;b&gt;" in page.text
    assert not [old for old in ("Lamplighter", NAME, OPERATOR) if old in page.text]


def test_a_mail_comes_from_the_site_and_names_its_operator(renamed, ada, settings, mailoutbox):
    settings.SENDS_MAIL = True
    ada.submit("/account/email", email="ada@example.org", password=PASSWORD)
    wait_until(lambda: mailoutbox and not any(thread.name == "mail" for thread in threading.enumerate()))
    (mail,) = mailoutbox
    assert mail.subject == f"Confirm your address for {NAME}"
    assert mail.body.rstrip().endswith(f"{NAME}, run by {OPERATOR}")
    assert getaddresses([mail.from_email]) == [(NAME, settings.DEFAULT_FROM_EMAIL)]
    assert "Lamplighter" not in mail.message().as_string()


def test_a_shared_result_names_the_site(renamed, ada):
    assert f"{NAME}: Daily tower" in ada.play(DAILY, *answer(DAILY))


def test_the_manifest_names_the_site_and_has_icons_of_the_sizes_that_it_gives(renamed, guest):
    (link,) = [link for link in guest.open("/").having("rel", "link") if link["rel"] == "manifest"]
    manifest = guest.open(link["href"]).json()
    assert manifest["name"] == manifest["short_name"] == NAME
    assert OPERATOR in manifest["description"]
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as picture:
            assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_a_picture_has_the_name_in_any_letters_that_its_font_has_and_never_boxes(guest, settings):
    def picture(name):
        settings.SITE_NAME = name
        return Image.open(BytesIO(guest.open("/previews/home.png").body)).tobytes()

    assert len({picture(name) for name in ("Ś", "Ł", "Ж", "Ω", "")}) == 5
    assert picture("灯り") == picture("")


def test_nobody_can_sign_up_as_the_site(guest, settings):
    settings.SITE_NAME = "Night Owls"
    guest.sign_up("nightowls")
    assert not User.objects.exists()


@pytest.mark.parametrize(("page", "other"), [("privacy", "terms"), ("terms", "privacy")])
def test_the_owners_words_are_added_to_their_page_and_stay_text(owner, guest, page, other):
    owner.submit(ADD, page=page, text="Write to <script>us</script> & {{ site_name }}.\r\n\r\nSecond paragraph.")
    shown = guest.open(f"/{page}").text
    assert "<p>Write to &lt;script&gt;us&lt;/script&gt; &amp; {{ site_name }}.</p>" in shown
    assert "<p>Second paragraph.</p>" in shown
    assert "Second paragraph" not in guest.open(f"/{other}")


def test_a_curator_cannot_speak_for_the_owner(curator):
    assert curator.submit(ADD, "/account", page="terms", text="Mine").status == 403
    assert not OwnerText.objects.exists()
