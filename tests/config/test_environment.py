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


@pytest.mark.parametrize(
    ("url", "port", "ssl", "starttls"),
    [
        ("smtps://u:p@mail", 465, True, False),
        ("smtps://u:p@mail:2465", 2465, True, False),
        ("smtps://u:p@mail:587", 587, False, True),
        ("smtps://u:p@mail:2525", 2525, False, True),
        ("smtp+ssl://u:p@mail", 465, True, False),
        ("smtp+tls://u:p@mail", 587, False, True),
        ("smtp+tls://u:p@mail:25", 25, False, True),
    ],
)
def test_a_mail_scheme_gives_its_usual_port_and_encryption(load, url, port, ssl, starttls):
    mail = environment.email(load(f"EMAIL_URL={url}"))
    assert mail["EMAIL_PORT"] == port
    assert (mail.get("EMAIL_USE_SSL", False), mail.get("EMAIL_USE_TLS", False)) == (ssl, starttls)


@pytest.mark.parametrize("password", ["se/cret", "12/secret", "/secret", "se?cret", "s@e:c/ret"])
def test_a_password_that_breaks_its_address_is_named_as_the_cause_and_not_shown(load, tmp_path, password):
    env = load(f"DATABASE_URL=postgres://lamp:{password}@db/x\nEMAIL_URL=smtp+tls://lamp:{password}@mail")
    for read in (lambda: environment.database(env, tmp_path), lambda: environment.email(env)):
        with pytest.raises(ImproperlyConfigured, match="percent-encode the password") as refusal:
            read()
        assert "cret" not in str(refusal.value)


def test_a_password_may_be_encoded_and_an_option_may_hold_an_at_sign(load, tmp_path):
    env = load("DATABASE_URL=postgres://lamp:a#b@db:5432/x?application_name=a@b\nEMAIL_URL=smtp://a%40b:c%2Fd@mail")
    assert environment.database(env, tmp_path)["PASSWORD"] == "a#b"
    assert environment.email(env).items() >= {"EMAIL_HOST_USER": "a@b", "EMAIL_HOST_PASSWORD": "c/d"}.items()


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("https://Bücher.example/", "https://xn--bcher-kva.example"),
        ("http://bücher.example:8080", "http://xn--bcher-kva.example:8080"),
        ("https://example.org:443", "https://example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_sites_address_is_held_as_a_browser_sends_it(load, given, url):
    assert environment.site_url(load(f"SITE_URL={given}")) == url


def test_a_name_that_browsers_encode_differently_is_asked_for_in_ascii(load):
    with pytest.raises(ImproperlyConfigured, match="xn--"):
        environment.site_url(load("SITE_URL=https://straße.example"))


def test_more_hosts_are_a_list_with_any_spacing(load):
    env = load("ALLOWED_HOSTS=WWW.example.org, bücher.example,,192.0.2.7,[2001:db8::1],.example.net")
    expected = ["www.example.org", "xn--bcher-kva.example", "192.0.2.7", "[2001:db8::1]", ".example.net"]
    assert environment.more_hosts(env) == expected


@pytest.mark.parametrize("host", ["https://example.org", "example.org:8000", "*.example.org"])
def test_a_host_that_could_never_match_is_refused(load, host):
    with pytest.raises(ImproperlyConfigured, match="list names alone"):
        environment.more_hosts(load(f"ALLOWED_HOSTS={host}"))


@pytest.mark.parametrize("host", ["mail.example.org", "192.0.2.7:587", "[2001:db8::1]", "localhost.example.org"])
@pytest.mark.parametrize("query", ["", "?EMAIL_USE_TLS=0"])
def test_a_mail_password_leaves_this_machine_only_encrypted(load, host, query):
    assert environment.email(load(f"EMAIL_URL=smtp://user:password@{host}{query}"))["EMAIL_USE_TLS"]


@pytest.mark.parametrize("place", ["u:p@localhost", "u:p@127.0.0.1:1025", "u:p@[::1]", "mail.example.org"])
def test_plain_mail_is_for_this_machine_or_a_server_that_needs_no_password(load, place):
    assert not environment.email(load(f"EMAIL_URL=smtp://{place}")).get("EMAIL_USE_TLS")


def test_a_value_that_compose_passes_with_an_open_quote_is_refused(env):
    os.environ.update(RAW_ENV_FILE="true", SECRET_KEY="'open")
    with pytest.raises(ImproperlyConfigured, match="SECRET_KEY cannot be read"):
        env.str("SECRET_KEY")


def test_the_sites_name_is_one_short_line(env):
    os.environ["SITE_NAME"] = " Night\r\n  Owls "
    assert environment.display_name(env, "SITE_NAME", longest=10) == "Night Owls"
    with pytest.raises(ImproperlyConfigured, match="SITE_NAME has 10 characters; shorten it to 9"):
        environment.display_name(env, "SITE_NAME", longest=9)
