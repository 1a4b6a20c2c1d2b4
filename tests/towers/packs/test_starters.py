import pytest
from django.core.management import call_command

from core import gf2
from core.accounts.models import User
from core.signals import site_migrated
from tests.factories import LeagueFactory
from tests.languages.pseudo import speaking
from tests.playing import TODAY
from towers.models import CampaignTower, phone_warnings, tower_from_text
from towers.packs.models import Pack, PackTower
from towers.rules.formats import read_plan
from towers.rules.plan import canonical_form

TITLES = ["Bedtime", "The Big Sign", "Five Electricians", "One Last Window"]


@pytest.fixture
def starter(db):
    return Pack.objects.get(title="Bedtime")


@pytest.fixture
def act(curator, starter):
    Pack.objects.update(changed="2026-01-01T00:00Z")  # they were loaded by the real clock
    User.objects.filter(pk=curator.user.pk).update(is_superuser=True)  # to delete
    return lambda action, **more: curator.submit(
        "/admin/packs/pack/", action=action, _selected_action=starter.pk, **more
    )


def test_a_new_site_lists_them_easiest_first_and_leads_to_them(guest):
    page = guest.open("/packs").text
    assert sorted(TITLES, key=page.index) == TITLES
    assert all('href="/packs"' in guest.open(path).text for path in ("/", "/towers"))
    assert not Pack.objects.waiting().exists()


def test_each_climbs_in_par_fits_a_phone_and_repeats_no_tower_of_the_site(db):
    seen = {canonical_form(read_plan(tower.plan)) for tower in CampaignTower.objects.all()}
    for pack in Pack.objects.all():
        pack.full_clean()
        pars = [tower.par for tower in pack.towers.all()]
        assert pars == sorted(set(pars))
    for tower in PackTower.objects.all():
        tower.full_clean(exclude=["grade"])
        assert not list(phone_warnings(tower.drawn_plan))
        assert canonical_form(tower.drawn_plan) not in seen, tower
        seen.add(canonical_form(tower.drawn_plan))


def test_a_guest_can_finish_one_at_par(guest, starter):
    for tower in starter.towers.all():
        guest.play(tower.get_absolute_url(), *gf2.bits(tower_from_text(tower.plan).remaining(0)))
    assert "every tower at par" in guest.open(starter.get_absolute_url())


def test_it_is_credited_to_the_site_and_is_nobodys_to_change(guest, ada, starter, settings):
    url = starter.get_absolute_url()
    page = guest.open(url)
    assert f"comes with {settings.SITE_NAME}" in page
    assert ("deleted" in page, "noindex" in page.text, "x-robots-tag" in page.headers) == (False, False, False)
    assert {ada.open(f"{url}/{action}").status for action in ("edit", "delete", "add")} == {404}
    assert "Your packs" not in ada.open("/packs")


def test_it_can_be_copied_downloaded_and_reported(ada, guest, starter):
    url = starter.get_absolute_url()
    assert len(ada.submit(f"{url}/copy", url).having("data-tower")) == 5
    assert guest.open(f"{url}.toml").text.count("[[towers]]") == 5
    assert "Thank you" in guest.submit(f"{url}/report", reason="Too easy")


@pytest.mark.parametrize("action", ["decline", "hide", "delete_selected"])
def test_a_restart_does_not_undo_a_curators_removal(act, guest, action):
    act(action, post="yes")
    site_migrated.send(None)
    page = guest.open("/packs")
    assert [title for title in TITLES if title in page] == TITLES[1:]


def test_a_curator_can_feature_it_again(act, guest):
    act("decline")
    assert "Featured: 1." in act("feature")
    assert "Bedtime" in guest.open("/packs")


def test_a_class_keeps_one_that_is_deleted_until_its_assignment_goes(act, ada, guest, starter):
    url, league = starter.get_absolute_url(), LeagueFactory(owner=ada.user).get_absolute_url()
    assignment = ada.submit(f"{league}/assignments", what=url, due=TODAY).url
    act("delete_selected", post="yes")
    assert (guest.open(url).status, guest.open(f"{url}-1").status, ada.open(f"{url}-1").status) == (404, 404, 200)
    ada.submit(f"{assignment}/delete")
    assert sorted(Pack.objects.values_list("title", flat=True)) == sorted(TITLES[1:])


def test_prune_leaves_them(db):
    call_command("prune", verbosity=0)
    assert Pack.objects.featured().count() == len(TITLES)


@pytest.mark.parametrize("language", ["en", "de"])
def test_hiding_one_hides_an_unchanged_copy_in_any_language(act, ada, guest, starter, language):
    url = starter.get_absolute_url()
    copy = speaking(language, ada).submit(f"{url}/copy", url).url
    act("hide")
    assert guest.open(copy).status == 404


@pytest.mark.parametrize("language", ["en", "de"])
def test_hiding_an_unchanged_copy_in_any_language_reports_it(ada, starter, language):
    url = starter.get_absolute_url()
    speaking(language, ada).submit(f"{url}/copy", url)
    Pack.objects.get(author=ada.user).hide()
    assert starter.reports.count() == 1
