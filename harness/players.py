"""A scripted player, who knows the site only by its documented markup."""

import json
import re
import ssl
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from html import unescape
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

PASSWORD = "a long lamp post"
Headers = Mapping[str, str]
FROM_HERE: Headers = {"Sec-Fetch-Site": "same-origin"}
# The templates' markup is regular enough for these, and html.parser takes longer over a page than the site does.
_MARKUP = re.compile(r"""<(?:([a-zA-Z][^\s/>]*+)((?:[^>"']++|"[^"]*+"|'[^']*+')*+)|!--.*?--|[/!?][^>]*+)>""", re.DOTALL)
_ATTRIBUTE = re.compile(r"""([^\s/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")


class Page:
    def __init__(self, url: str, status: int, headers: Headers, body: bytes) -> None:
        self.url, self.status, self.body = url, status, body
        self.headers = {name.lower(): value for name, value in headers.items()}

    def __contains__(self, words: str) -> bool:
        return words in self._words

    def __repr__(self) -> str:
        return f"<{self.status} {self.url}: {self._words[-700:]}>"

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")

    def json(self) -> Any:
        return json.loads(self.body)

    def having(self, attribute: str, tag: str = "") -> list[dict[str, str]]:
        likely = (_attributes(rest) for name, rest in self._tags if attribute in rest and tag in ("", name))
        return [found for found in likely if attribute in found]

    def marked(self, attribute: str) -> list[int]:
        return [int(cell["data-cell"]) for cell in self.having(attribute)]

    @property
    def links(self) -> dict[int, str]:
        return {int(cell["data-cell"]): cell["href"] for cell in self.having("data-cell", "a")}

    @property
    def hidden_fields(self) -> dict[str, str]:
        fields = self.having("name", "input")
        return {field["name"]: field.get("value", "") for field in fields if field.get("type") == "hidden"}

    @property
    def table_rows(self) -> list[list[str]]:
        """The words in each cell, for every row in the body of a table."""
        bodies = "".join(re.findall(r"<tbody.*?</tbody>", self.text, re.DOTALL))
        rows = [re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.DOTALL) for row in bodies.split("</tr>")[:-1]]
        return [[" ".join(unescape(re.sub("<[^>]*>", " ", cell)).split()) for cell in row] for row in rows]

    @property
    def state(self) -> str:
        return self.having("data-game")[0]["data-state"]

    @property
    def presses(self) -> int:
        return int(self.having("data-game")[0]["data-presses"])

    @property
    def hints(self) -> int:
        return int(self.having("data-game")[0]["data-hints"])

    @property
    def undo_link(self) -> str | None:
        return next(link for link in self.having("data-step", "a") if link["data-step"] == "u").get("href")

    def action(self, button: str) -> str:
        return next(form["action"] for form in self.having("action") if urlsplit(form["action"]).path.endswith(button))

    @cached_property
    def _tags(self) -> list[tuple[str, str]]:
        return _MARKUP.findall(self.text)

    @cached_property
    def _words(self) -> str:
        return " ".join(unescape("".join(_MARKUP.split(self.text)[::3])).split())


def _attributes(text: str) -> dict[str, str]:
    return {name.lower(): unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(text)}


class Player(ABC):
    page: Page

    @abstractmethod
    def send(self, method: str, url: str, data: Mapping[str, Any] | None = None, headers: Headers = FROM_HERE) -> Page:
        """One request, with no redirect followed."""

    def open(self, url: str, headers: Headers = FROM_HERE) -> Page:
        return self._land(self.send("GET", url, None, headers))

    def post(self, url: str, /, **data: Any) -> Page:
        return self._land(self.send("POST", url, data))

    def press(self, *cells: int) -> Page:
        for cell in cells:
            self.open(self.page.links[cell])
        return self.page

    def play(self, url: str, *cells: int) -> Page:
        if self.open(url).state == "covered":
            self.push("start")
        return self.press(*cells)

    def push(self, button: str) -> Page:
        return self.post(self.page.action(button))

    def submit(self, url: str, form_at: str = "", /, **data: Any) -> Page:
        """With the hidden fields of the form's page."""
        return self.post(url, **self.open(form_at or url).hidden_fields | data)

    def sign_up(self, name: str, /, **more: Any) -> Page:
        return self.submit("/account/signup", username=name, **{"password1": PASSWORD, "password2": PASSWORD} | more)

    def sign_in(self, name: str, /, **more: Any) -> Page:
        return self.submit("/account/login", username=name, **{"password": PASSWORD} | more)

    def data(self) -> Any:
        return self.send("GET", "/me.json").json()

    def results(self) -> dict[str, dict[str, Any]]:
        return {result["puzzle"]: result for result in self.data()["results"]}

    def _land(self, page: Page) -> Page:
        while "location" in page.headers:
            page = self.send("GET", urljoin(page.url, page.headers["location"]))
        self.page = page
        return page


class RemotePlayer(Player):
    """Over HTTP. `source` is the loopback address to call from."""

    def __init__(self, root: str, tls: ssl.SSLContext | None = None, source: str = "127.0.0.1") -> None:
        self.root, self.tls, self.source = root, tls, source
        self.cookies = SimpleCookie()
        self.extra: dict[str, str] = {}

    def send(self, method: str, url: str, data: Mapping[str, Any] | None = None, headers: Headers = FROM_HERE) -> Page:
        url, host, source = url.partition("#")[0].removeprefix(self.root), urlsplit(self.root).netloc, (self.source, 0)
        sent = {"Cookie": self.cookie_header, **self.extra, **headers}
        body = None
        if data is not None:
            content_type, body = _encoded(data)
            sent |= {"Content-Type": content_type, "Origin": self.root}
        if self.tls:
            link: HTTPConnection = HTTPSConnection(host, timeout=60, source_address=source, context=self.tls)
        else:
            link = HTTPConnection(host, timeout=60, source_address=source)
        try:
            link.request(method, url, body, sent)
            response = link.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Page(url, response.status, dict(response.headers), response.read())
        finally:
            link.close()

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items() if cookie.value)


def files_in(data: Mapping[str, Any]) -> dict[str, SimpleUploadedFile]:
    """A value that is bytes is sent as a file."""
    return {name: SimpleUploadedFile(name, value) for name, value in data.items() if isinstance(value, bytes)}


def _encoded(data: Mapping[str, Any]) -> tuple[str, bytes]:
    """A form's content type and body."""
    if files := files_in(data):
        return MULTIPART_CONTENT, encode_multipart(BOUNDARY, {**data, **files})
    return "application/x-www-form-urlencoded", urlencode(data, doseq=True).encode()
