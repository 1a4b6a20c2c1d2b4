"""Reads pupils' names from text as a register or a spreadsheet has them. It uses no Django.

It guesses freely, but owns up to every guess and to every line that it leaves out, so that the teacher can check.
"""

import csv
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

Row = list[str]

# In the order of a name's parts. "Name" is the given name beside "Surname", and the family name beside "Vorname".
_HEADINGS = {
    "given": "first firstname given givenname forename vorname vornamen rufname prénom voornaam imię imiona jméno "
    "förnamn fornavn etunimi keresztnév prenume adi όνομα имя ім'я 名 이름 الاسمالأول שםפרטי",
    "name": "name names fullname displayname preferredname student pupil child learner nom nomcomplet élève nombre "
    "nombres nombrecompleto alumno estudiante nome nomecompleto aluno alunno naam leerling schüler schülerin uczeń "
    "alumna alumnos alumnas alumnado estudiantes nombreyapellidos nombreyapellido apellidosynombre apellidosynombres "
    "apellidoynombre nombresyapellidos apellidosnombre namen schülername schülerinnen nameundvorname vorundnachname "
    "namevorname nachnamevorname uczennica uczniowie imięinazwisko nazwiskoiimię nazwiskoiimiona "
    "namn navn elev nimi név nume adisoyadi ονοματεπώνυμο фио піб ученик 姓名 氏名 名前 성명 الاسم שם",
    "family": "last lastname surname familyname nachname familienname nomdefamille apellido apellidos primerapellido "
    "cognome sobrenome apelido achternaam nazwisko příjmení efternamn etternavn efternavn sukunimi vezetéknév soyad "
    "soyadi επώνυμο фамилия прізвище 姓 성 اسمالعائلة שםמשפחה",
}
# These are people's names too, so below the first line they make a heading only beside another.
_ALSO_NAMES = {"adi", "nev", "nimi", "child", "last", "first"}
_WHOSE = re.compile(
    r"\b(student|pupil|child|legal)(['’]?s)?\b|\bde l['’]élève|\bdel (alumno|estudiante)|\bdes (schülers|kindes)"
    r"|\bucznia\b|\(\w*\)|/(a|in)\b",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"^#|^sep=|:$|^\d\d?[a-z]$|\b(class|year|grade|form|period|room|school|register|roster|list|pupils|students|teacher"
    r"|mrs?|ms|total|exported|printed|klassen?(liste)?|classe|liste|clase|lista|curso|turma|klasa?|groep|класс?)\b",
    re.IGNORECASE,
)
_MARKER = re.compile(r"^ *(\d+ ?[.):–-] *(?!\d)|\d+ +(?=[^\W\d])|[-–—*+] +|[•·▪◦●] *)")
_DATE_OR_EMAIL = re.compile(r"(?<!\S)([^\s@]+@[^\s@.]+\.\S+|\(?\d{1,4}([./-]\d{1,4}){2}\)?(?!\S))")
_SEPARATORS = "\t;,|"
_WIDE_SEPARATORS = str.maketrans("；，、،", ";,,,")  # noqa: RUF001


@dataclass
class Reading:
    names: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # whole lines
    guesses: set[str] = field(default_factory=set)  # of "order", "columns", "several", "details" and "punctuation"

    @property
    def is_plain(self) -> bool:
        return not (self.left_out or self.guesses)


def read_names(text: str, swap: bool = False) -> Reading:
    """With `swap`, a name in two parts is put together the other way round."""
    reading = Reading()
    lines = [line for line in text.translate(_WIDE_SEPARATORS).split("\n") if line.strip(f"{_SEPARATORS} \xa0")]
    if _most(_MARKER.match(line) for line in lines):
        lines = [_MARKER.sub("", line) for line in lines]
    rows, separator = _split(lines)
    is_prose = separator == "," and _most(", " in line for line in lines)  # a spreadsheet writes no space there
    found = _name_parts(rows, is_prose, reading)
    has_commas = _most("".join(parts).count(",") == 1 for _, parts in found if parts)
    # Where most lines look like titles, they are what the teacher calls the pupils.
    has_titles = not _most(_TITLE.search(" ".join(parts)) for _, parts in found if parts)
    for row, parts in found:
        name = _join(parts, has_commas, swap, reading)
        if name.strip("-=_*.:` ") and not (has_titles and _is_title(name, rows, row)):
            reading.names.append(name)
        elif any(row):
            reading.left_out.append(", ".join(filter(None, row)))
    if any(mark in name for name in reading.names for mark in _SEPARATORS):
        reading.guesses.add("punctuation")
    return reading


def _most(tests: Iterable[object]) -> bool:
    results = [bool(each) for each in tests]
    return 2 * sum(results) > len(results)


def _split(lines: list[str]) -> tuple[list[Row], str]:
    """At the first separator that half of the lines have."""
    for separator in _SEPARATORS:
        rows = _cells(lines, separator)
        if 2 * sum(len(row) > 1 for row in rows) >= len(rows):
            return rows, separator
    return _cells([line.replace("\t", ", ") for line in map(str.strip, lines)], "\t"), ""


def _cells(lines: list[str], separator: str) -> list[Row]:
    rows = [line.split(separator) for line in lines]
    with suppress(csv.Error):  # then its quotes are part of a name, and not a spreadsheet's
        rows = list(
            csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
        )
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def _name_parts(rows: list[Row], is_prose: bool, reading: Reading) -> list[tuple[Row, list[str]]]:
    """Each row with those of its cells that make a name, in the order in which it is said."""
    # Far down a list, a lone "Nome" is likelier a pupil than a heading.
    possible = (row for number, row in enumerate(rows) if len(row) > 1 or number <= min(5, len(rows) // 2))
    header = next((row for row in possible if _headed_columns(row) and (row is rows[0] or not _is_person(row))), None)
    if header:
        columns, start = _headed_columns(header), rows.index(header) + 1
        if is_prose and len(header) == 1:  # one heading over "Lovelace, Ada"
            columns = _likely_columns(rows[start:])[::-1]
    elif _is_run_of_names(rows, is_prose):
        reading.guesses.add("several")
        return [([cell], [cell]) for row in rows for cell in row]
    else:
        columns = _likely_columns(rows)
        # Above a table, a cell that stands alone is its title.
        start = next((number for number, row in enumerate(rows) if sum(map(bool, row)) >= len(columns)), 0)
        if is_prose:
            columns.reverse()

    def parts_of(row: Row) -> list[str]:
        parts = [row[column] for column in columns if column < len(row) and row[column]]
        return _as_said(parts) if header or is_prose else parts

    found = [(row, parts_of(row) if number >= start and row != header else []) for number, row in enumerate(rows)]
    if any(parts and len(parts) < sum(map(bool, row)) for row, parts in found):
        reading.guesses.add("columns")
    return found


def _fold(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading[:40].upper().casefold())))


_ROLES = {_fold(word): role for role, words in _HEADINGS.items() for word in words.split()}


def _headed_columns(row: Row) -> list[int]:
    roles = [_ROLES.get(_fold(_WHOSE.sub("", cell)) or _fold(cell)) for cell in row]
    wanted = ["given", "family"] if {"given", "family"} <= set(roles) else _HEADINGS
    return [roles.index(role) for role in wanted if role in roles]


def _is_person(row: Row) -> bool:
    columns = _headed_columns(row)
    return len(columns) == 1 and row[columns[0]].lower() in _ALSO_NAMES


def _as_said(given_first: list[str]) -> list[str]:
    """In Chinese, Japanese and Korean the family name comes first."""
    is_east_asian = all(unicodedata.east_asian_width(letter) == "W" for letter in "".join("".join(given_first).split()))
    return given_first[::-1] if is_east_asian else given_first


def _is_run_of_names(rows: list[Row], is_prose: bool) -> bool:
    """As in "Ada, Ben, Cy". A lone "Lovelace, Ada" is one pupil."""
    cells = [cell for row in rows for cell in row if cell]
    if len(rows) == 1 and len(cells) == 2:
        return all(" " in cell for cell in cells)
    if len(rows) == 1:
        return len(cells) > 2
    return is_prose and len(cells) > 2 * len(rows) + 1 and all(map(_is_wordy, cells))


def _is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@]", cell)


def _likely_columns(rows: list[Row]) -> list[int]:
    """The first two that hold words, and too many different ones for a class or a gender."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for number, cell in enumerate(row):
            if cell:
                columns.setdefault(number, []).append(cell)
    full = {number: cells for number, cells in sorted(columns.items()) if 2 * len(cells) >= len(rows)}
    varied = [number for number, cells in full.items() if len(set(cells)) > min(3, len(rows) // 4)]
    wordy = [number for number in varied if _most(map(_is_wordy, full[number]))]
    lettered = [number for number in full if _most(any(map(str.isalpha, cell)) for cell in full[number])]
    return wordy[:2] or lettered[:1] or [0]


def _join(parts: list[str], has_commas: bool, swap: bool, reading: Reading) -> str:
    if any(map(_DATE_OR_EMAIL.search, parts)):
        reading.guesses.add("details")
        parts = [_DATE_OR_EMAIL.sub("", part).strip() for part in parts]
    if has_commas and len(parts) == 1:
        parts = _as_said(parts[0].split(",", 1)[::-1])
    if len(parts) > 1:
        reading.guesses.add("order")
    return " ".join(" ".join(reversed(parts) if swap else parts).split())


def _is_title(name: str, rows: list[Row], row: Row) -> bool:
    """By its words, or as a first line such as "Owls 2026" above lines that have no number."""
    is_numbered_top = row is rows[0] and len(rows) > 2 and " " in name and not _is_wordy(name)
    return bool(_TITLE.search(name)) or (is_numbered_top and all(_is_wordy("".join(each)) for each in rows[1:]))
