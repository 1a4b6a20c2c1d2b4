"""Recognising a POST that has been sent before, and encrypting its answer so that only the same POST can open it."""

import json
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from hashlib import sha256

from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from core.accounts.visitor import GUEST_COOKIE, without_stamp

ID_FIELD = "submission"
_PREVIEW_BUTTONS = ("preview", "_preview")  # these store nothing, and work while the database does not


@dataclass(frozen=True)
class Fingerprint:
    """Identifies a POST. The key leaves out cookies, because the first response may have changed them."""

    key: str
    cipher: Fernet
    cookies: list[str]  # the values that tell this browser from others

    @classmethod
    def of(cls, request: HttpRequest) -> "Fingerprint | None":
        """Returns None for a POST with no id, such as one from curl. On a game's buttons, the run token is the id."""
        has_id = request.POST.get(ID_FIELD) or request.GET.get("r")
        cookies = [without_stamp(value) for name in _identifying_cookies() if (value := request.COOKIES.get(name))]
        if not (has_id and cookies) or any(button in request.POST for button in _PREVIEW_BUTTONS):
            return None
        content = json.dumps([request.get_full_path(), sorted(request.POST.lists()), _file_hashes(request)])
        cipher = Fernet(urlsafe_b64encode(_keyed_hash("cipher", content)))
        return cls(_keyed_hash("key", content).hex(), cipher, cookies)

    @property
    def browser(self) -> str:
        return _keyed_hash("browser", self.cookies[0]).hex()

    def browser_after(self, redirect: HttpResponse) -> str:
        """Returns what `browser` will be on the next POST, which differs after a sign-in."""
        session = redirect.cookies.get(settings.SESSION_COOKIE_NAME)
        return _keyed_hash("browser", session.value).hex() if session and session.value else self.browser

    def encrypt_response(self, redirect: HttpResponse) -> str:
        """Encrypts a redirect for storage, because its cookies may hold a session or a recovery code."""
        given = [redirect.cookies[name].value for name in _identifying_cookies() if name in redirect.cookies]
        answer = {
            "status": redirect.status_code,
            "headers": dict(redirect.headers),
            "set_cookies": [cookie.OutputString() for cookie in redirect.cookies.values()],
            "for_cookies": [*self.cookies, *map(without_stamp, given)],
        }
        return self.cipher.encrypt(json.dumps(answer).encode()).decode()

    def decrypt_response(self, encrypted: str) -> HttpResponse | None:
        """Returns None for another browser. Otherwise a stranger's page could sign it in to the stranger's account."""
        answer = json.loads(self.cipher.decrypt(encrypted))
        if set(self.cookies).isdisjoint(answer["for_cookies"]):
            return None
        redirect = HttpResponse(status=answer["status"], headers=answer["headers"])
        for cookie in answer["set_cookies"]:
            redirect.cookies.load(cookie)
        return redirect


def _identifying_cookies() -> tuple[str, ...]:
    return settings.SESSION_COOKIE_NAME, GUEST_COOKIE, settings.CSRF_COOKIE_NAME


def _file_hashes(request: HttpRequest) -> list[str]:
    hashes = []
    for _, files in request.FILES.lists():
        for file in files:
            hashes.append(sha256(file.read()).hexdigest())
            file.seek(0)
    return hashes


def _keyed_hash(purpose: str, text: str) -> bytes:
    return salted_hmac(f"submission {purpose}", text, algorithm="sha256").digest()
