import os

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment


@pytest.fixture
def env(monkeypatch):
    """An empty environment."""
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(environment.Env, "ENVIRON", os.environ)
    return environment.Env()


@pytest.fixture
def load(env, tmp_path):
    def load_text(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        environment.load_env_file(tmp_path / ".env")
        return env

    return load_text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("NAME= # a comment", "unset"),
        ("NAME='/srv/x' # Ann's disk", "/srv/x"),
        ("NAME=/srv/x\t# a disk", "/srv/x"),
        ("NAME=first\nNAME=second", "second"),
        ('# mine\n\nexport NAME = "two words"', "two words"),
        ("NAME=a#b=c", "a#b=c"),
        ("NAME=#b", "#b"),
        ("NAME='a # b'", "a # b"),
        ("OTHER=x\nNAME=$OTHER", "$OTHER"),
        ('OTHER=x\nNAME="a${OTHER}b"', "a${OTHER}b"),
        ("NAME=it's\\n", "it's\\n"),
    ],
)
def test_a_line_gives_the_value_that_its_writer_meant(load, text, value):
    assert load(text).str("NAME", default="unset") == value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_reads_as_any_editor_saves_it(load, encoding):
    assert load("DATA_DIR=/srv/café\r\n", encoding).str("DATA_DIR") == "/srv/café"


def test_the_environment_wins_over_the_file(load):
    os.environ["NAME"] = "outside"
    assert load("NAME=inside").str("NAME") == "outside"


@pytest.mark.parametrize(
    "line",
    ["SITE_URL https://example.org", "DEBUG", "SECRET_KEY='open", "SITE-URL=x", "KEY='open\nNEXT=it'", 'KEY="a\\nb"'],
)
def test_a_line_that_is_no_setting_is_refused_by_its_number(load, line):
    with pytest.raises(ImproperlyConfigured, match=r"\.env:3: write each setting as NAME=value"):
        load(f"A=1\n\n{line}\nB=2\n")


def test_a_dollar_in_a_password_is_a_dollar(load, tmp_path):
    env = load("DATABASE_URL=postgres://lamp:$ecret$1@db/x\nEMAIL_URL=smtp+tls://lamp:$ecret@mail:587")
    assert environment.database(env, tmp_path)["PASSWORD"] == "$ecret$1"
    assert environment.email(env)["EMAIL_HOST_PASSWORD"] == "$ecret"


@pytest.mark.parametrize(("word", "value"), [("", False), ("Off", False), ("0", False), ("TRUE", True), ("yes", True)])
def test_a_switch_takes_the_usual_words(load, word, value):
    assert load(f"DEBUG={word}").bool("DEBUG", default=False) is value
