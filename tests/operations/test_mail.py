"""Reset mail from the real server to a real SMTP server, encrypted and with a login."""

import gc
import ssl
from contextlib import contextmanager

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from harness.site import free_port, wait_until

# aiosmtpd warns about its own attribute, and does not count a connection that was encrypted from its start.
pytestmark = [
    pytest.mark.operations,
    pytest.mark.filterwarnings("ignore:Session.login_data is deprecated", "ignore:Requiring AUTH while not"),
    pytest.mark.filterwarnings("ignore::ResourceWarning"),
]
CONFIRM = "from core.accounts.models import User; User.objects.update(email_confirmed=True)"


@pytest.fixture(autouse=True)
def collect_sockets():
    """aiosmtpd stops without closing a connection that is just ending, and a later test would be blamed for it."""
    yield
    gc.collect()


@contextmanager
def mail_server(authority, port, starttls):
    letters, tls = [], ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)

    class Handler:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            letters.append(envelope)
            return "250 OK"

    def check_login(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"lamp@example.org", b"se/cret"), handled=False)

    security = {"tls_context": tls, "require_starttls": True} if starttls else {"ssl_context": tls}
    options = {"authenticator": check_login, "auth_required": True, "auth_require_tls": starttls, **security}
    server = Controller(Handler(), hostname="127.0.0.1", port=port, **options)
    server.start()
    try:
        yield letters
    finally:
        server.stop()


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_a_failed_send_is_owned_up_to_and_not_counted_and_a_later_one_arrives(migrated_site, tmp_path, scheme):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    url = f"{scheme}://lamp%40example.org:se%2Fcret@127.0.0.1:{port}"
    site = migrated_site(EMAIL_URL=url, SSL_CERT_FILE=str(tmp_path / "ca.pem")).start()
    assert "cannot send mail" in site.player().sign_up("Ada", email="ada@example.org")
    site.ask(CONFIRM)
    lost = site.player()
    for address in ["ada@example.org", "nobody@example.org"] * 4:
        page = lost.submit("/account/reset", email=address)
        assert ("cannot send mail" in page, "being sent a link" in page) == (True, False)
    with mail_server(authority, port, starttls=scheme == "smtp+tls") as letters:
        assert "being sent a link" in lost.submit("/account/reset", email="ada@example.org")
        wait_until(lambda: letters, seconds=10)
    assert [letter.rcpt_tos for letter in letters] == [["ada@example.org"]]
    assert "cret" not in site.log


def test_a_server_that_wants_a_login_fails_known_and_unknown_addresses_alike(migrated_site, tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    site = migrated_site(EMAIL_URL=f"smtp+tls://127.0.0.1:{port}", SSL_CERT_FILE=str(tmp_path / "ca.pem")).start()
    site.player().sign_up("Ada", email="ada@example.org")
    site.ask(CONFIRM)
    with mail_server(authority, port, starttls=True):
        for address in ("ada@example.org", "nobody@example.org"):
            assert "cannot send mail" in site.player().submit("/account/reset", email=address)
