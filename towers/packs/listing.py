"""Searching and ordering the public list."""

import unicodedata
from collections import Counter

from django.core.cache import cache
from django.db.models import Case, Count, Exists, F, OuterRef, Q, Value, When

from core.translation import translate_stored
from towers.packs.models import Pack, PackResult, PackTower

FINISHERS_MINUTES = 10

_ACCENTS = "".join(filter(unicodedata.combining, map(chr, range(0x10000))))
# Unicode does not take these letters apart.
_PLAIN_LETTERS = str.maketrans("øłđħ\u0131’", "oldhi'", _ACCENTS)


def fold(text: str) -> str:
    """Drops case and accents. It is done here because the databases each do it differently outside ASCII."""
    plain = (
        unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS).replace("æ", "ae").replace("œ", "oe")
    )
    return unicodedata.normalize("NFC", plain)  # or a Korean syllable would match the start of a longer one


def find_packs(search: str) -> list[str]:
    """Returns the ids of the listed packs that hold every word, the newest first."""
    packs = Pack.objects.featured().order_by(F("first_featured").desc(nulls_last=True), "made", "id")
    words = fold(search).split()
    if not words:
        return list(packs.values_list("id", flat=True))
    is_named = Q(author__player__private=False, author__player__hidden=False)
    byline = Case(When(is_named, then="author__username"), default=Value(""))
    texts = {id: fold(" ".join(parts)) for id, *parts in packs.values_list("id", "title", "story", byline)}
    for id, *parts in packs.filter(built_in=True).values_list("id", "title", "story"):
        texts[id] = fold(" ".join([*parts, *map(translate_stored, parts)]))
    return [id for id, text in texts.items() if all(word in text for word in words)]


def finishers() -> Counter[str]:
    """How many accounts have finished every tower of each listed pack. On a busy site that is slow, so it is kept."""
    return Counter(cache.get_or_set("pack-finishers", _count_finishers, 60 * FINISHERS_MINUTES))


def _count_finishers() -> dict[str, int]:
    towers, finished = PackTower.objects.present(), PackResult.objects.filter(stars__gt=0)
    # Fewest get as far as the last tower, so beginning with them leaves most results unread.
    last_tower = towers.filter(pack=OuterRef("pk")).reverse().values("pk")[:1]
    candidates = finished.filter(tower__in=Pack.objects.featured().values(last=last_tower))
    # An author can be any number of guests or card accounts.
    accounts = candidates.filter(player__user__pupil_name="").exclude(player__user=F("tower__pack__author"))
    their_finish = finished.filter(player=OuterRef(OuterRef("player")), puzzle=OuterRef("pk"))
    unfinished = towers.filter(~Exists(their_finish), pack=OuterRef("tower__pack"))
    return dict(accounts.exclude(Exists(unfinished)).values_list("tower__pack").annotate(Count("id")))
