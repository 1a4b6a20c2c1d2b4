# ruff: noqa: RUF001 (letters that look like others are the subject)
import re
import unicodedata
from urllib.parse import quote

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from core.accounts.models import User, rename_by_curator
from core.accounts.names import fold_name, skeleton, validate_name
from core.text import sort_key
from harness.players import PASSWORD
from tests.factories import EntryFactory, LeagueFactory, UserFactory

NAMES = ["Michał", "Zoë", "Li", "mary-jane", "O'Brien", "李明", "Αθηνά", "Мария", "محمد", "प्रिया", "Nguyễn"]
REGISTER = ["ada", "Ada", "Álvarez", "Lena", "Łukasz", "Maja", "Øst", "Pupil 2", "pupil 3", "Pupil 10", "Zimmer"]
REGISTER += ["Αθηνά", "Ёж", "Жора", "Іван", "Яна", "محمد", "李明"]
LOOKS_TAKEN = "looks just like"


def typed_otherwise(name):
    return unicodedata.normalize("NFD", name.upper()).replace("'", "’")


@pytest.fixture
def boss(new_player):
    player = new_player("Boss")
    User.objects.named("boss").update(is_staff=True, is_superuser=True)
    return player


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_works_however_it_is_typed(new_player, name):
    signed_up = new_player().sign_up(unicodedata.normalize("NFD", name).replace("'", "’"))
    code = re.search(r'id="recovery-code">([^<]+)', signed_up.text)[1]
    phone, lost, other = new_player(), new_player(), typed_otherwise(name)
    phone.sign_in(other)
    assert phone.data()["name"] == name
    assert name in new_player().open(f"/player/{quote(other)}")
    assert "Somebody has that name" in new_player().sign_up(other)
    lost.submit("/account/recover", username=other, code=code, new_password1=PASSWORD, new_password2=PASSWORD)
    lost.submit("/account/name", username=f"{name}2")
    assert lost.data()["name"] == f"{name}2"


@pytest.mark.parametrize("name", ["လျှို့", "น้ำฝน", "ג׳ורג׳", "Gal·la", "Oʻahu", "Ọlọ́run", "さくら", "민준", "தமிழ்", "___"])
def test_marks_and_signs_that_belong_to_a_language_are_taken(name):
    validate_name(name)
    assert User.normalize_username(name) == name


def test_length_is_counted_in_whole_letters(new_player):
    new_player().sign_up(unicodedata.normalize("NFD", "ễ" * 20))
    guest = new_player()
    guest.sign_in(typed_otherwise("ễ" * 20))
    assert guest.data()["name"] == "ễ" * 20


@pytest.mark.parametrize("pair", ["Işık IŞIK", "İpek ipek", "Αθηνά ΑΘΗΝΑ", "Νίκος ΝΙΚΟΣ", "Groß GROSS", "Ａｄａ ada"])
def test_each_language_has_its_own_capitals(pair):
    assert len({fold_name(name) for name in pair.split()}) == 1


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (["A", "\ufb03" * 7], "20"),
        (["Mary Jane", "Mary\u00a0Jane"], "no spaces"),
        (["A\u200bb", "A\u202eb", "A\u200db", "A\u3164b", "A\ufe0fb", "A\u034fb", "A\nb"], "invisible character"),
        (["Ze\u0300\u0301\u0302", "Zoe\u0308\u0308", "ก\u0e49\u0e49"], "too many marks"),
        (["a/b", "..", "a?b", "a#b", "a%2F", "a\\b", "a／b", "<b>", "a😀", "مـحمد"], "cannot hold"),
        (["-ab", "'ab", "\u0301ab"], "begins with"),
        (["аdmin", "ADMlN", "R00T", "уоu", "pupil_abcde23456"], "reserved"),
    ],
)
def test_a_name_is_refused_with_the_cause(guest, names, why):
    for name in names:
        assert why in " ".join(re.findall(r'class="errorlist.*?</ul>', guest.sign_up(name).text, re.DOTALL)), name
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "pair",
    [
        *("Ada Аda", "Ada аdа", "Аda Ada", "PayPal раураl", "paypal раураӏ", "Alice AIice", "Ian lan", "Bob B0b"),
        *("Lisa lisа", "ALICE Аlice", "Tom Τom", "Zoë Zoё", "علي علی", "力子 カ子"),
    ],
)
def test_a_look_alike_of_a_name_in_use_or_removed_is_refused(guest, new_player, pair):
    first, second = pair.split()
    user = UserFactory(username=first)
    assert LOOKS_TAKEN in guest.sign_up(second)
    assert LOOKS_TAKEN in new_player("Other").submit("/account/name", username=second)
    rename_by_curator(user.pk, "Polite")
    assert "out of use" in guest.sign_up(second)


@pytest.mark.parametrize(
    "names", ["Zoe Zoë Zoé", "Ana Anna", "Michal Michał", "Ian Lan", "Lisa Ilsa", "Maria Мария", "Hà Há Hả Hã Hạ"]
)
def test_names_that_are_only_similar_are_all_taken(new_player, names):
    for name in names.split():
        assert "recovery code" in new_player().sign_up(name).text.lower()
    assert User.objects.count() == len(names.split())


@pytest.mark.parametrize("second", ["ZOË", "Zоë"])
def test_the_database_refuses_whoever_loses_a_race_for_a_name(db, second):
    UserFactory(username="Zoë")
    with pytest.raises(IntegrityError):
        UserFactory(username=second)


def test_stored_keys_stay_as_they_are():
    """If a library's update changes one, the stored keys need a migration."""
    assert [fold_name(name) for name in ("O’Brien", "Αθηνά", "NGUYỄN")] == ["o'brien", "αθηνα", "nguyễn"]
    assert [skeleton(name) for name in ("Liam10", "Мария", "Michał")] == ["Liarnlo", "rnapᴎᴙ", "rnichal\u0338"]


def test_commands_take_any_script_and_refuse_a_look_alike(db, capsys):
    call_command("createsuperuser", username="Zoe\u0308", interactive=False)
    call_command("curator", "ZOË")
    assert User.objects.get(groups__name="Curators").username == "Zoë"
    with pytest.raises(CommandError, match=LOOKS_TAKEN):
        call_command("createsuperuser", username="Zоë", interactive=False)


def test_the_admin_finds_and_renames_in_any_script(boss, ada):
    user = UserFactory(username="Мария")
    EntryFactory(player=user.player)
    LeagueFactory(owner=user)
    for rows in ("accounts/user", "accounts/player", "daily/entry", "leagues/league"):
        assert len(boss.open(f"/admin/{rows}/?q={quote('мАРИ')}").table_rows) == 1
    form = f"/admin/accounts/player/{user.player.pk}/change/"
    assert LOOKS_TAKEN in boss.submit(form, name="Аda")
    boss.submit(form, name="Αθηνά")
    assert User.objects.named("ΑΘΗΝΑ").get() == User.objects.known_as("МАРИЯ") == user
    boss.submit(form, name="Мария")
    assert User.objects.named("мария").get() == user


def test_the_admin_can_neither_read_nor_open_a_card_account(boss, ada):
    pupil = UserFactory(
        username="pupil_abcde23456", pupil_name="Real Child", card="hash", made_by=ada.user, password=None
    )
    LeagueFactory(owner=ada.user, members=[pupil])
    account, player = f"/admin/accounts/user/{pupil.pk}/", f"/admin/accounts/player/{pupil.player.pk}/"
    for path in ("/admin/accounts/user/", f"{account}change/"):
        page = boss.open(path)
        assert "card account" in page.text.lower()
        assert "Real Child" not in page.text
    assert "Real Child" not in boss.open(f"{account}delete/").text
    form = f"{account}change/"
    boss.submit(form, username="Mine", is_staff="on", is_superuser="on", is_active="on", email="a@example.org")
    assert boss.submit(f"{account}password/", form, password1=PASSWORD, password2=PASSWORD).status == 403
    assert boss.submit(f"{player}change/", form, name="Mine").url == "/admin/"
    pupil.refresh_from_db()
    assert (pupil.username, pupil.email) == ("pupil_abcde23456", "")
    assert (pupil.is_staff, pupil.is_superuser, pupil.has_usable_password()) == (False, False, False)
    assert ada.open("/player/pupil_abcde23456").status == 404


def test_names_are_sorted_as_a_register_is():
    assert sorted(set(REGISTER), key=sort_key) == REGISTER


def test_ties_in_a_league_are_in_the_order_of_a_register(ada):
    names = ["Ada", "Álvarez", "Łukasz", "p2", "P10", "Zimmer"]
    league = LeagueFactory(owner=ada.user, members=[UserFactory(username=name) for name in names[:0:-1]])
    rows = ada.open(f"{league.get_absolute_url()}/stars").table_rows
    assert [row[1].split()[0] for row in rows] == names


def test_right_to_left_names_keep_their_places_in_a_sentence(ada):
    league = LeagueFactory(owner=ada.user, members=[UserFactory(username=name) for name in ("محمد", "דוד")])
    assert "\u2068דוד\u2069 and \u2068محمد\u2069" in ada.open(f"{league.get_absolute_url()}/today")
