"""What an account's name may be, when two names are the same, and when they only look so."""

import json
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from confusable_homoglyphs.utils import path
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.text import is_visible

MAX_NAME = 20
MAX_TYPED = 4 * MAX_NAME  # a keyboard may send each accent apart from its letter
NAME_RULE = format_lazy(
    gettext_lazy("2 to {most} letters of any alphabet, digits, hyphens, apostrophes or underscores."), most=MAX_NAME
)

_RESERVED = (
    *("account", "admin", "administrator", "anonymous", "curator", "guest", "lamplighter", "moderator"),
    *("nobody", "operator", "root", "staff", "support", "system", "you"),
)
_CARD_ACCOUNT = re.compile("pupil_[a-z0-9]{10}")
_PLAIN_PUNCTUATION = str.maketrans("’\u2018\u2010–", "''--")
_APOSTROPHE_LETTERS = re.compile("[\u02bb\u02bc]")
# The rest are parts of names in Catalan, Japanese, Hebrew and Tibetan.
_JOINERS = "-'·\u30fb\u05f3\u0f0b"
# Unicode files these as marks, but they draw nothing: variation selectors and the like.
_INVISIBLE_MARK = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Vietnamese has two accents on a letter. A Burmese syllable has up to five marks, but they have places of their own.
_ACCENTS = re.compile("[\u0300-\u0344\u0346-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]{3}")
_MOST_MARKS = 5
# Capitals lose a Greek accent, and Turkish pairs its dotted and dotless i in its own way.
_LOST_WITH_CASE = re.compile("(?<=[\u03b1-\u03c9])\u0301|(?<=\u0308)\u0301|(?<=i)\u0307")


def normalize_name(typed: str) -> str:
    """The spelling that is stored, whichever keyboard it came from."""
    name = unicodedata.normalize("NFKC", typed[: MAX_TYPED + 1].replace("\u00b4", "'")).translate(_PLAIN_PUNCTUATION)
    return name.replace("\u0e4d\u0e32", "\u0e33")  # a Thai vowel, which NFKC takes apart


def fold_name(name: str) -> str:
    """Equal for every way to type one name. It is stored, so a change here needs a migration."""
    folded = unicodedata.normalize("NFD", normalize_name(name).casefold()).replace("\u0131", "i")
    return unicodedata.normalize("NFC", _APOSTROPHE_LETTERS.sub("'", _LOST_WITH_CASE.sub("", folded)))


def skeleton(name: str) -> str:
    """Equal for names that look alike, as Unicode's UTS #39 has it, but in any case. It is stored too.

    Only L keeps its case. I looks like l, so Ian would otherwise be taken for Lan.
    """
    parts = _prototypes_of(normalize_name(name)).split("L")
    return "L".join(_prototypes_of(fold_name(part)).lower() for part in parts)


def read_as(name: str) -> str:
    """The folded name that a reader takes this one for, if its letters imitate those of ASCII."""
    letters = unicodedata.normalize("NFD", name)
    return fold_name("".join(each if each.isascii() else _prototypes_of(each) for each in letters))


def is_reserved(name: str) -> bool:
    words = (*_RESERVED, fold_name(settings.SITE_NAME.replace(" ", "")))
    spellings = (each for word in words for each in (word, word.title(), word.upper()))
    plain = read_as(name)
    return plain in words or bool(_CARD_ACCOUNT.fullmatch(plain)) or skeleton(name) in map(skeleton, spellings)


def validate_name(typed: str) -> None:
    name = normalize_name(typed)
    for character in name:
        _check_character(character)
    if not 2 <= len(name) <= MAX_NAME:
        rule = _("A name is 2 to %(most)s letters of any alphabet, digits, hyphens, apostrophes or underscores.")
        raise ValidationError(rule % {"most": MAX_NAME})
    if name[0] in _JOINERS or _is_mark(name[0]):
        raise ValidationError(_("A name begins with a letter, a digit or an underscore."))
    letters, marks = unicodedata.normalize("NFD", name), ""
    for character in letters:
        marks = marks + character if _is_mark(character) else ""
        if len(marks) > _MOST_MARKS or len(set(marks)) < len(marks) or _ACCENTS.search(marks):
            raise ValidationError(_("That name piles too many marks on one letter."))


def _check_character(character: str) -> None:
    category = unicodedata.category(character)
    if character == " ":
        raise ValidationError(_("A name has no spaces. Join its parts with a hyphen, as in Mary-Jane."))
    is_blank = category[0] in "LSZ" and not is_visible(character)
    if is_blank or category in ("Cc", "Cf") or _INVISIBLE_MARK.match(character):
        reason = _("That name holds an invisible character (%(code)s). Type it again.")
        raise ValidationError(reason % {"code": f"U+{ord(character):04X}"})
    is_letter = category[0] == "L" and character != "\N{ARABIC TATWEEL}"  # which only stretches its neighbours
    if not (is_letter or category in ("Mn", "Mc", "Nd") or character in f"_{_JOINERS}"):
        rule = _(
            "A name cannot hold “%(character)s”. "
            "It is 2 to %(most)s letters of any alphabet, digits, hyphens, apostrophes or underscores."
        )
        raise ValidationError(rule % {"character": character, "most": MAX_NAME})


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def _prototypes_of(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """What each character may be taken for. The library's own reading of its table would keep 7 MB in every worker."""

    def without_names(entry: dict[str, Any]) -> Any:
        # Right-to-left letters are listed between two marks of direction.
        return entry["c"].strip("\u200e") if entry.keys() == {"c", "n"} else entry

    table = json.loads(Path(path("confusables.json")).read_bytes(), object_hook=without_names)
    alike = {text.strip("\u200e"): others for text, others in table.items()}
    # The table goes both ways. A prototype is the side that has more look-alikes, or else more characters.
    prototypes = {
        ord(text): max(text, others[0], key=lambda each: (len(alike[each]), len(each), each))
        for text, others in alike.items()
        if len(text) == 1
    }
    return prototypes | {ord("\N{CYRILLIC SMALL LETTER PALOCHKA}"): "l"}  # the table has i, and most fonts draw l
