"""The catalogs are whole, true to their messages, compiled, and up to date with the source."""

import re
import shutil

import polib
import pytest
from django.conf import settings

from harness.messages import ROOT, extract
from tests.programs import installed

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
each_language = pytest.mark.parametrize("language", LANGUAGES)


def catalog(language, root=ROOT):
    return polib.pofile(str(root / "locale" / language / "LC_MESSAGES" / "django.po"))


def texts(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural): forms(entry) for entry in entries}


def forms(entry):
    return [entry.msgstr_plural[number] for number in sorted(entry.msgstr_plural)] or [entry.msgstr]


def fixed_parts(text):
    """What a translation has to keep: placeholders, and markup."""
    return set(re.findall(r"%\(\w+\)\w|%[sd%]|\{\w*\}", text)), sorted(re.findall(r"<[^>]*>", text))


def faults(entry, plurals):
    if entry.fuzzy or not all(forms(entry)) or len(forms(entry)) != (plurals if entry.msgid_plural else 1):
        yield "is not translated"
    for number, form in enumerate(forms(entry)):
        sources = [entry.msgid_plural or entry.msgid, *([entry.msgid] if number == 0 else [])]
        if fixed_parts(form) not in map(fixed_parts, sources):
            yield "has other placeholders or markup"
        if form.count('"') > sources[0].count('"'):
            yield "has a straight quotation mark, which would end an attribute"


@each_language
def test_every_message_is_translated_with_its_placeholders_and_markup(language):
    entries = catalog(language)
    plurals = int(re.search(r"nplurals=(\d)", entries.metadata["Plural-Forms"])[1])
    assert len(entries) > 1000
    assert [f"“{entry.msgid}” {fault}" for entry in entries for fault in faults(entry, plurals)] == []


@pytest.mark.parametrize("translation", ["", "Hallo", "Hallo %(nome)s", "Hallo <b>%(name)s", 'Hallo "%(name)s"'])
def test_a_faulty_translation_would_be_found(translation):
    assert list(faults(polib.POEntry(msgid="Hello %(name)s", msgstr=translation), plurals=2))


@each_language
def test_the_compiled_catalog_is_the_written_one(language):
    written = catalog(language)
    assert texts(polib.mofile(written.fpath.replace(".po", ".mo"))) == texts(written), "Run `make messages`."


@pytest.mark.operations
def test_the_catalogs_hold_just_the_messages_of_the_source(tmp_path):
    installed("xgettext")
    left_out = shutil.ignore_patterns(".*", "__pycache__", "var", "tests", "docs")
    extract(copy := shutil.copytree(ROOT, tmp_path / "copy", ignore=left_out))
    for language in LANGUAGES:
        assert texts(catalog(language, copy)).keys() == texts(catalog(language)).keys(), "Run `make messages`."
