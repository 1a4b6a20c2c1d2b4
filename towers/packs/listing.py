"""The page /packs, and how its public list is searched and ordered."""

import unicodedata
from collections import Counter
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.core.paginator import Paginator
from django.db.models import Case, Count, Exists, F, OuterRef, Q, Value, When
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.generic import FormView

from core.accounts.visitor import AccountRequest
from core.guards.origin import client_network
from core.guards.views import RefusalFormMixin
from core.submissions.models import create_once
from core.translation import translate_stored
from towers.packs.authoring import create_pack
from towers.packs.forms import PackForm
from towers.packs.models import MAX_PACKS, MAX_TOWERS, Pack, PackResult, PackTower

FINISHERS_MINUTES = 10

_ACCENTS = "".join(filter(unicodedata.combining, map(chr, range(0x10000))))
# Unicode does not take these letters apart.
_PLAIN_LETTERS = str.maketrans("øłđħ\u0131’", "oldhi'", _ACCENTS) | {ord("æ"): "ae", ord("œ"): "oe"}


class PackSearchForm(forms.Form):
    q = forms.CharField(
        label=gettext_lazy("Search for a pack or an author"),
        required=False,
        max_length=80,
        widget=forms.SearchInput({"placeholder": gettext_lazy("Up to 80 characters")}),
        error_messages={
            "max_length": gettext_lazy("A search can have up to %(limit_value)d characters. Shorten it, and try again.")
        },
    )
    sort = forms.ChoiceField(
        choices={"new": pgettext_lazy("packs", "New"), "finished": gettext_lazy("Most finished")},
        required=False,
        error_messages={"invalid_choice": gettext_lazy("Packs cannot be put in that order, so the newest come first.")},
    )


class PackListView(RefusalFormMixin, FormView[PackForm]):
    """The public list, the visitor's own packs, and the form that makes one."""

    request: AccountRequest
    template_name = "packs/index.html"
    form_class = PackForm
    extra_context = {"most_packs": MAX_PACKS, "most_towers": MAX_TOWERS, "minutes": FINISHERS_MINUTES}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        visitor, packs = self.request.visitor, Pack.objects.for_tiles()
        context = super().get_context_data(**kwargs) | _public_list(self.request.GET)
        if not context["is_browsing"]:  # or these would stand between a search and what it found
            context["own"] = packs.filter(author=visitor.user) if visitor.user else []
            context["played"] = packs.played_lately_by(visitor) if visitor.has_cookie else []
        return context

    def form_valid(self, form: PackForm) -> HttpResponse:
        """`?board=` brings a first tower from the workshop."""
        request, network = self.request, client_network(self.request)
        pack = create_once(request, Pack, lambda: create_pack(form.instance, [], request.user, network))
        if board := request.GET.get("board"):
            return redirect(reverse("packs:add_tower", args=[pack.id], query={"board": board}))
        return redirect(pack)


def _public_list(query: QueryDict) -> dict[str, Any]:
    search = PackSearchForm(query)
    ids = [] if search.has_error("q") else _find_packs(search.cleaned_data["q"])
    by_finishers = search.cleaned_data.get("sort") == "finished"
    finishers = _finishers() if by_finishers else Counter()
    page = Paginator(sorted(ids, key=lambda id: -finishers[id]), 24).get_page(query.get("page"))
    shown = Pack.objects.for_tiles().in_order(page[:])
    for pack in shown:
        pack.finishers = finishers[pack.id]
    is_browsing = any(name in query for name in ("q", "sort", "page"))
    return {"search": search, "by_finishers": by_finishers, "page": page, "shown": shown, "is_browsing": is_browsing}


def _find_packs(search: str) -> list[str]:
    """Returns the ids of the listed packs that hold every word, the newest first."""
    packs = Pack.objects.featured().order_by(F("first_featured").desc(nulls_last=True), "made", "id")
    words = _fold(search).split()
    if not words:
        return list(packs.values_list("id", flat=True))
    is_named = Q(author__player__private=False, author__player__hidden=False)
    byline = Case(When(is_named, then="author__username"), default=Value(""))
    found = []
    for id, built_in, *texts in packs.values_list("id", "built_in", "title", "story", byline):
        if built_in:
            texts += [translate_stored(text) for text in texts]
        folded = _fold(" ".join(texts))
        if all(word in folded for word in words):
            found.append(id)
    return found


def _fold(text: str) -> str:
    """Drops case and accents. It is done here because the databases each do it differently outside ASCII."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", plain)  # or a Korean syllable would match the start of a longer one


def _finishers() -> Counter[str]:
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
