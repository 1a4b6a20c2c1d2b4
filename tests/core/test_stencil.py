import pytest
from django.template import TemplateSyntaxError
from django.template.autoreload import reset_loaders
from django.template.loader import render_to_string

from core.play.stencil import HoleMisuseError, render_with_holes
from tests.playing import DAILY, WALK_UP, answer


@pytest.fixture
def write(settings, tmp_path):
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]
    return lambda source: (tmp_path / "page.html").write_text("{% load stencil %}" + source)


def render(**context):
    return render_with_holes("page.html", context, ["presses"]).decode()


def test_holes_are_filled_as_text_and_other_values_choose_the_stencil(write):
    write("{% if helped %}Helped: {% endif %}{% hole presses %}")
    pages = [render(presses=1, helped=False), render(presses="<b>", helped=False), render(presses=3, helped=True)]
    assert pages == ["1", "&lt;b&gt;", "Helped: 3"]


@pytest.mark.parametrize(
    "source",
    [
        '{% if presses == "1" %}One{% endif %}',
        "{% if 1 < presses %}Many{% endif %}",
        "{% if presses %}Some{% endif %}",
        '{% if presses in "12" %}Few{% endif %}',
        "{% for digit in presses %}{% endfor %}",
        "{{ presses }}",
        "{{ presses.real }}",
        "{{ presses|pluralize }}",
        "{{ presses|add:1 }}",
        "{{ presses|upper }}",
        "{{ presses|length }}",
    ],
)
def test_any_other_use_of_a_hole_fails_and_names_it(write, source):
    write(source)
    with pytest.raises(HoleMisuseError, match=r"page\.html can use “presses” only as"):
        render(presses="1")


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("{% hole presses as p %}", TemplateSyntaxError),
        ("{% hole presses|upper %}", TemplateSyntaxError),
        ("{% hole presess %}", KeyError),
    ],
)
def test_a_hole_cannot_be_kept_filtered_or_misspelt(write, source, error):
    write(source)
    with pytest.raises(error):
        render(presses=1)


def test_an_edited_template_shows_when_django_reloads_it(write):
    write("Before {% hole presses %}")
    assert render(presses=1) == "Before 1"
    write("After {% hole presses %}")
    reset_loaders()
    assert render(presses=1) == "After 1"


@pytest.mark.parametrize("path", [WALK_UP, DAILY, "/grid/5-normal-1", "/lanterns/row-4-0"])
def test_a_moves_page_is_what_its_template_renders(ada, guest, monkeypatch, path):
    same = []

    def compared(template, context, holes):
        page = render_with_holes(template, context, holes)
        same.append(page.decode() == render_to_string(template, context))
        return page

    monkeypatch.setattr("core.play.views.render_with_holes", compared)
    for player in (guest, ada):
        player.play(path, *answer(path)[:-1])
        player.push("hint")
        player.open(f"{path}/1?<b>='")
    assert set(same) == {True}
