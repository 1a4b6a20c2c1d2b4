from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from core.text import NotTextError, read_text
from harness.site import ROOT

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("words", ["é", "Привет, мир", "你好世界", "☃ and 😀", "C++ +AGE- ~{ab~}"])
def test_any_script_reads_the_same_in_every_form_of_unicode(encoding, words):
    assert read_text(f"snapshot {words}\r\n".encode(encoding)) == f"snapshot {words}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_is_read_right(encoding):
    text = "# padding\n" * 40_000 + "snapshot é\n"
    assert read_text(text.encode(encoding)) == text


LEGACY = [
    ("cp1251", "Закат над морем"),
    ("cp1251", "Місяць над містом"),
    ("cp1250", "Měsíc nad řekou"),
    ("cp1250", "Księżyc świeci nad rzeką"),
    ("shift_jis", "夜の列車が走る"),
    ("gbk", "夜晚的火车"),
    ("cp1252", "Über den Dächern"),
    ("cp1252", "São João"),
    ("cp1252", "Città è bella"),
    ("cp1252", "Noël à Paris"),
    ("cp1252", "L’allumeur éclaire chaque fenêtre"),
    ("cp1252", "“Dusk” – 5 €"),
]
FILES = {
    "short album": "shape moon oval 200 700 70 70 246 240 214\nsnapshot {}\n",
    "long album": "".join(f"shape star{n} oval {n * 7} {n * 3} 2 2 246 240 214\n" for n in range(900)) + "snapshot {}",
    "board": "; {}\n.o.\no.o\n.o.\n",
    "pack": 'format = 1\ntitle = "Towers"\n\n[[towers]]\nname = "{}"\nplan = """\n...\n...\n"""\n',
}


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize(("encoding", "words"), LEGACY)
def test_a_few_words_in_a_windows_code_page_are_read_right(encoding, words, file):
    text = FILES[file].format(words)
    assert read_text(text.replace("\n", "\r\n").encode(encoding)) == text


def test_the_end_mark_of_a_dos_file_is_dropped():
    assert read_text(b"snapshot\r\n\x1a") == "snapshot\n"


@pytest.mark.parametrize("file", ["static/icon.png", "tests/releases/8a8dba4/backup-sqlite.zip"])
def test_a_file_that_is_not_text_is_called_so(file):
    with pytest.raises(NotTextError, match="not a text file"):
        read_text(Path(ROOT, file).read_bytes())


def test_a_control_character_is_named_with_its_line():
    with pytest.raises(NotTextError, match=r"line 2 holds an invisible control character \(U\+0007\)"):
        read_text(b"snapshot\nsnapshot \x07\n")


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_board_of_dots_reads_in_every_form_of_unicode(tmp_path, capsys, encoding):
    (tmp_path / "board").write_bytes("...\r\n...\r\n...\r\n".encode(encoding))
    call_command("solve", tmp_path / "board")
    assert "9 windows, nullity 0: par 5" in capsys.readouterr().out


def test_solve_calls_a_picture_no_text_file():
    with pytest.raises(CommandError, match="not a text file"):
        call_command("solve", ROOT / "static/icon.png")


@pytest.mark.parametrize("words", ["Modèle", "Mañana", "£5", "Déjà vu", "El año nuevo", "Crème brûlée", "Året"])
def test_words_that_two_code_pages_could_hold_are_read_right_or_refused(words):
    text = f"snapshot {words}\n"
    try:
        outcome = read_text(text.encode("cp1252"))
    except NotTextError as error:
        outcome = str(error)
    assert outcome == text or "save it as UTF-8" in outcome


def test_a_board_is_solved_whatever_alphabet_its_title_is_in(tmp_path, capsys):
    (tmp_path / "board").write_bytes("Modèle\n010\n111\n010\n".encode("cp1252"))
    call_command("solve", tmp_path / "board", "--classic")
    assert "par 1" in capsys.readouterr().out
