"""What every app's admin pages build on."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.contrib.admin.utils import unquote
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse

from core.accounts.models import Player
from core.accounts.names import fold_name
from core.forms import send_back_initial
from core.guards.exceptions import RefusedError
from core.submissions.models import already_created, create_once
from core.text import counted

ModelT = TypeVar("ModelT", bound=Model)
ALL_PERMISSIONS = ("view", "add", "change", "delete")
_SESSION_CLASSES_KEY = "classes to delete"


class CappedPaginator(Paginator[Any]):
    """Counts no further than anybody pages. Search reaches the rest."""

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:10_000].count()


class ChangesOnlyForm(forms.ModelForm[ModelT]):
    """A field that its user left alone keeps its stored value, and is in neither `cleaned_data` nor `errors`."""

    def clean(self) -> dict[str, Any] | None:
        if not self.instance._state.adding:
            for field in self.visible_fields():
                if field.name not in self.changed_data:
                    self.cleaned_data.pop(field.name, None)
                    self.errors.pop(field.name, None)
        return super().clean()


class ChangesOnlyAdmin(admin.ModelAdmin[ModelT]):
    """Its form saves only what was changed on the page, so one that was opened long ago undoes nothing.

    A second tap on Save or Delete changes nothing more, and gets the answer of the first.
    """

    def get_form(self, request: HttpRequest, obj: ModelT | None = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change=change, **kwargs)

        class ChangeForm(ChangesOnlyForm[Any], form):  # type: ignore[misc]
            def __init__(self, *args: Any, **kwargs: Any) -> None:
                super().__init__(*args, **kwargs)
                send_back_initial(self)

        return ChangeForm if change else form

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[ModelT], search_term: str
    ) -> tuple[QuerySet[ModelT], bool]:
        """Accounts are searched by `folded_name`, since SQLite ignores case only in ASCII."""
        found, has_duplicates = super().get_search_results(request, queryset, search_term)
        if not search_term.isascii():
            found |= super().get_search_results(request, queryset, fold_name(search_term))[0]
        return found, has_duplicates

    def save_model(self, request: HttpRequest, obj: ModelT, form: Any, change: bool) -> None:
        changed = [field.name for field in self.opts.fields if field.name in form.changed_data]
        obj.save(update_fields=changed if change else None)

    def changeform_view(self, request: Any, object_id: str | None = None, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, *args, **kwargs)
        with transaction.atomic():
            Player.lock_account(request.user)  # a second tap waits here for the first
            if saved := already_created(request, self.model):
                return self.response_change(request, saved) if object_id else self.response_add(request, saved)
            return super().changeform_view(request, object_id, *args, **kwargs)

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        """The form's id is noted after a change too, because its inlines may have created rows."""
        super().save_related(request, form, formsets, change)
        create_once(request, self.model, lambda: form.instance)

    def delete_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return super().delete_view(request, object_id, *args, **kwargs)
        pk: Any = unquote(object_id)
        deletions = LogEntry.objects.filter(user=request.user, action_flag=DELETION, object_id=pk)
        with transaction.atomic():
            Player.lock_account(request.user)
            deleted = deletions.filter(content_type=get_content_type_for_model(self.model)).first()
            if deleted and self.get_object(request, pk) is None:
                return self.response_delete(request, deleted.object_repr, pk)
            return super().delete_view(request, object_id, *args, **kwargs)

    def response_action(self, request: HttpRequest, queryset: QuerySet[ModelT]) -> Any:
        """The first of two taps may have taken the rows out of the list."""
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if request.POST.get("select_across") != "1" and not queryset.filter(pk__in=ticked).exists():
            return self.message_user(request, "What you ticked is no longer in this list.")
        return super().response_action(request, queryset)

    def change_each(
        self, request: HttpRequest, rows: QuerySet[ModelT], done: str, change: Callable[[ModelT], object]
    ) -> None:
        """For a list action. `change` says whether it changed the row, and `done` goes into the history if it did."""
        chosen, changed = list(rows), 0
        for row in chosen:
            with transaction.atomic():
                if change(row):
                    self.log_change(request, row, f"{done}.")
                    changed += 1
        if changed:
            self.message_user(request, f"{done}: {changed:,}.")
        if unchanged := len(chosen) - changed:
            what = counted(unchanged, str(self.opts.verbose_name), str(self.opts.verbose_name_plural))
            self.message_user(request, f"{what} needed no change.", messages.WARNING)

    def update_each(self, request: HttpRequest, rows: QuerySet[ModelT], done: str, **values: object) -> None:
        """`change_each`, where the change is only to give fields these values."""
        differing = self.model._default_manager.exclude(**values)
        self.change_each(request, rows, done, lambda row: differing.filter(pk=row.pk).update(**values))


def pupils_lost(request: HttpRequest, leagues: Iterable[Any]) -> dict[str, int]:
    """A line for the summary of a deletion that takes these leagues. It is refused if its page told of less.

    The session notes what was told, because Django's form has no place for another field.
    """
    classes = {league.fingerprint(): count for league in leagues if (count := league.card_accounts().count())}
    if not classes:
        return {}
    if not request.POST.get("post"):
        request.session[_SESSION_CLASSES_KEY] = list(classes)
    elif classes.keys() - request.session.get(_SESSION_CLASSES_KEY, []):
        reason = "A class has changed since that page was opened. Open it again, to see which pupils would go."
        raise RefusedError(409, "Nothing was deleted", reason)
    return {"pupils’ card accounts, with all their results": sum(classes.values())}


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(ChangesOnlyAdmin[Group], auth_admin.GroupAdmin):
    pass


class ModerationAdmin(ChangesOnlyAdmin[ModelT]):
    """For rows that players make, of which there may be millions."""

    curator_permissions: tuple[str, ...] = ("view", "change")
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
