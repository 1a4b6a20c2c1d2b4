"""The one place that decides who may see or change a pack."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.generic import FormView

from core.accounts.visitor import SiteRequest
from core.guards.origin import View
from core.guards.views import RefusalFormMixin
from towers.packs.models import Pack, PackTower


def pack_view(signed_in: bool = False, as_author: bool = False) -> Callable[[View], View]:
    """Gives the view the `pack` in place of its id, and a `tower` in place of a number."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: SiteRequest, id: str, number: int | None = None) -> HttpResponseBase:
            user = request.visitor.user
            if user is None and (signed_in or as_author):
                is_page = request.method in ("GET", "HEAD")
                return redirect_to_login(request.get_full_path() if is_page else reverse("packs:detail", args=[id]))
            pack = Pack.objects.select_related("author__player").filter(pk=id).first()
            if pack is None or (pack.author is None and not request.visitor.is_staff):
                raise Http404("There is no such pack. The link may be mistyped, or its author has deleted it.")
            if pack.hidden and pack.author != user and not request.visitor.is_staff:
                raise Http404("A curator has hidden this pack.")
            if as_author and pack.author != user:
                raise Http404("That is for the pack’s author. You can make a copy of your own from the pack’s page.")
            kwargs: dict[str, Any] = {} if number is None else {"tower": _tower_or_404(pack, number)}
            response = view(request, pack=pack, **kwargs)
            if pack.hidden or not pack.featured:
                response["X-Robots-Tag"] = "noindex"
            return response

        return checked

    return decorate


@method_decorator(pack_view(as_author=True), name="dispatch")
class AuthorFormView(RefusalFormMixin, FormView[Any]):
    """A form about a pack, for its author."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.kwargs = kwargs
        self.pack: Pack = kwargs["pack"]
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**self.kwargs, **kwargs)


def _tower_or_404(pack: Pack, number: int) -> PackTower:
    tower = pack.towers.present().filter(pk=f"{pack.id}-{number}").first()
    if tower is None:
        raise Http404("That tower is not in the pack any more.")
    return tower
