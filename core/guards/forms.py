"""The life of a form, written once: show it, check it, act on it, and never lose what was typed."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from core.guards.exceptions import RefusedError
from core.guards.outage import OUTAGE_ERRORS, report_outage

F = TypeVar("F", bound=BaseForm)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def form_page(
    request: HttpRequest, template: str, form: F, act: Callable[[F], HttpResponse | None], **context: Any
) -> HttpResponse:
    """`act` gets the valid form. It may raise a refusal, or return None to show the form again."""
    refusal = None
    try:
        if form.is_valid() and (response := act(form)):
            return response
    except RefusedError as error:
        refusal = error
    except OUTAGE_ERRORS as error:
        refusal = report_outage(error)
    if refusal:
        form.add_error(None, refusal.reason)
    form.label_suffix = ""
    response = render(request, template, {"form": form, **context})
    return refusal.apply_to(response) if refusal else response
