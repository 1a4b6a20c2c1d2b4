"""Reading names as registers and spreadsheets have them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.roster import read_names

TWO = ["Ada Lovelace", "Zoë O’Neil"]
CLASS = [
    "Michał",
    "Li",
    "mary-jane",
    "李明",
    "محمد علي",
    "Sam Lee",
    "Sam Lee",
    "Pupil 100",
    "007",
    "1E5",
    "3/4",
    "=1+1",
]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("\n".join(CLASS), CLASS),
        ("\n  Ada   Lovelace \n\n\xa0\nZoë O’Neil\n\n", TWO),
        ("1. Ada Lovelace\n2) Zoë O’Neil", TWO),
        ("1 Ada Lovelace\n2 Zoë O’Neil", TWO),
        ("- Ada Lovelace\n•\tZoë O’Neil", TWO),
        ('"Ada Lovelace"\n"Zoë O’Neil"', TWO),
        ("Ada Lovelace;;\n;;\nZoë O’Neil;;", TWO),
        ('"Bo" Li\n"Ada\nBen', ['"Bo" Li', '"Ada', "Ben"]),
        ("Ada\nBen\nNimi", ["Ada", "Ben", "Nimi"]),
        ("Aaron\nAdi\nBen\nCara\nNev\nZoë", ["Aaron", "Adi", "Ben", "Cara", "Nev", "Zoë"]),
        ("Class 1 owl\nClass 1 bat", ["Class 1 owl", "Class 1 bat"]),
    ],
)
def test_a_plain_list_is_read_without_a_guess(text, names):
    reading = read_names(text)
    assert (reading.names, reading.is_plain) == (names, True)


@pytest.mark.parametrize(
    "text",
    [
        "Ada,Lovelace\nZoë,O’Neil",
        "Ada\tLovelace\nZoë\tO’Neil",
        "Lovelace, Ada\nO’Neil, Zoë",
        '"Lovelace, Ada"\n"O’Neil, Zoë"',
        "1. Lovelace, Ada\n2. O’Neil, Zoë",
        "Lovelace, Ada; O’Neil, Zoë",
        "Ada Lovelace, Zoë O’Neil",
        "Ada Lovelace <ada@example.org>; Zoë O’Neil <zoe@example.org>",
        "Ada Lovelace 10/12/2015\nZoë O’Neil 2016-01-02",
        "17;Ada;Lovelace;10.12.2015;ada@example.org\n18;Zoë;O’Neil;2.1.2016;",
        "Class 4B\nAda Lovelace\nZoë O’Neil\nTotal: 2",
        'Owls\nAda,Lovelace\nZoë,"O’Neil\n"',
        "Owls 2026\nAda Lovelace\nZoë O’Neil",
        "Girls:\nAda Lovelace\n-----\nZoë O’Neil",
        "Student name\nAda Lovelace\nZoë O’Neil",
        "Owls,,\n\nSurname,Parent name,First name\nLovelace,Anne,Ada\nO’Neil,Pat,Zoë",
        'Student ID,Student,Address\n1,"Lovelace, Ada","1 Mill Lane\nLeeds"\n2,"O’Neil, Zoë",',
        "sep=;\nNr.;Name;Vorname\n1;Lovelace;Ada\nNr.;Name;Vorname\n2;O’Neil;Zoë",
        "NOM\tPRENOM\nLovelace\tAda\nO’Neil\tZoë",
        "Apellidos,Nombre\nLovelace,Ada\nO’Neil,Zoë",
        "Фамилия;Имя\nLovelace;Ada\nO’Neil;Zoë",
        "| last_name | first_name |\n|---|---|\n| Lovelace | Ada |\n| O’Neil | Zoë |",
    ],
)
def test_a_register_gives_its_names_to_be_checked(text):
    reading = read_names(text)
    assert (reading.names, reading.is_plain) == (TWO, False)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Lovelace, Ada", ["Ada Lovelace"]),
        ("Ada, Ben, Cy", ["Ada", "Ben", "Cy"]),
        ("Ada, Ben, Cy,\nDi, Eve, Fay", ["Ada", "Ben", "Cy", "Di", "Eve", "Fay"]),
        ("Ada\nBen, Cy\nDi", ["Ada", "Ben, Cy", "Di"]),
        ("Lovelace, Ada\nCher\nLi, Bo", ["Ada Lovelace", "Cher", "Bo Li"]),
        ("Owls,Ada,F\nOwls,Ben,M\nOwls,Cy,M\nOwls,Di,F\n" * 2, ["Ada", "Ben", "Cy", "Di"] * 2),
        ('"Mary\nJane",Li\nBo,Xu', ["Mary Jane Li", "Bo Xu"]),
        ("姓,名\n山田,太郎", ["山田 太郎"]),
        ("Surname,Forename\n王,小明\nLi,Bo", ["王 小明", "Bo Li"]),
        ("王, 小明\nLi, Bo", ["王 小明", "Bo Li"]),
        ("Bo,Li\nAdi,Cohen\nJames,Last", ["Bo Li", "Adi Cohen", "James Last"]),
        ("5A\nAdı,Soyadı\nAda,Kaya", ["Ada Kaya"]),  # noqa: RUF001
        ("李明、王芳、张伟", ["李明", "王芳", "张伟"]),
    ],
)
def test_an_ambiguous_list_is_never_taken_for_plain(text, names):
    reading = read_names(text)
    assert (reading.names, reading.is_plain) == (names, False)


def test_the_two_parts_of_a_name_can_be_swapped():
    assert read_names("Lovelace\tAda\nO’Neil\tZoë", swap=True).names == TWO


def test_every_line_that_is_left_out_is_listed():
    assert read_names("Owls\nId,Name\n1,Ada\n2,\n3,Ben").left_out == ["Owls", "Id, Name", "2"]


@given(st.lists(st.sampled_from(["Ada", "Ben", "Name", "Class", "4", "1. ", "a@b.c", *'\n\n\t,;|" :'])).map("".join))
def test_a_plain_reading_drops_and_invents_nobody(text):
    reading = read_names(text)
    if reading.is_plain:
        assert [" ".join(reading.names).count(name) for name in ("Ada", "Ben")] == [
            text.count("Ada"),
            text.count("Ben"),
        ]
