"""A pseudo-locale, in which every translated letter is ringed, so that any plain word was never marked."""

import re
from html.parser import HTMLParser

from tests.playing import LocalPlayer

_RINGED = {ord("a") + n: 0x24D0 + n for n in range(26)} | {ord("A") + n: 0x24B6 + n for n in range(26)}
_NOT_WORDS = re.compile(r"(%\(\w+\)[\w.]*?[sdfr]|%[sd]|\{\w*\}|<[^>]*>|&#?\w+;)")
_DATE_FORMAT = re.compile(r"[jFYMDlHi:, ]+")
_SPOKEN = ("alt", "aria-label", "aria-description", "placeholder", "title", "label")
_VERBATIM = ("code", "kbd", "pre", "samp", "script", "style", "template")
_VOID = ("br", "col", "hr", "img", "input", "link", "meta", "wbr")
_ADDRESS = re.compile(r"\S+://\S+|\S+@\S+")
_SAME_EVERYWHERE = {"Lamplighter", "UTC"}


def ringed(message):
    if _DATE_FORMAT.fullmatch(message):
        return message
    parts = _NOT_WORDS.split(message)
    parts[::2] = [part.translate(_RINGED) for part in parts[::2]]
    return "".join(parts)


def speaking(language, player=None):
    """The player, or a new guest, with a browser that asks for this language."""
    player = player or LocalPlayer()
    player.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return player


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.open = [], []

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        is_verbatim = tag in _VERBATIM or given.get("translate") == "no" or any(skips for _, skips in self.open)
        if not is_verbatim:
            self.texts += [given[name] for name in _SPOKEN if given.get(name)]
            if given.get("property") in ("og:title", "og:description"):
                self.texts.append(given["content"])
        if tag not in _VOID:
            self.open.append((tag, is_verbatim))

    def handle_endtag(self, tag):
        while any(name == tag for name, _ in self.open) and self.open.pop()[0] != tag:
            pass

    def handle_data(self, data):
        if not any(skips for _, skips in self.open):
            self.texts.append(data)


def texts_in(html):
    """All that a person sees or hears of the markup, without code and what is marked `translate="no"`."""
    reader = _Reader()
    reader.feed(html)
    return [_ADDRESS.sub("", text) for text in reader.texts]


def plain_words(page, but=""):
    """The page's words that went through no translation. `but` has those that users wrote, such as their names."""
    words = {word for text in texts_in(page.text) for word in re.findall("[A-Za-z]{2,}", text)}
    return words - _SAME_EVERYWHERE - set(re.findall("[A-Za-z]+", but))
