import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from core.accounts.forms import ChangeNameForm, NameField
from core.accounts.models import Player, RemovedName, User, delete_accounts, rename_by_curator, set_visibility
from core.accounts.names import MAX_NAME, fold_name, validate_name
from core.admin import CappedPaginator, ChangesOnlyAdmin, ModerationAdmin, pupils_lost
from core.text import isolate

CURATORS = "Curators"
_CARD_ACCOUNT = "A teacher made it for a pupil. It has a made-up name, no password and no rights."


@admin.register(User)
class AccountAdmin(ChangesOnlyAdmin[User], auth_admin.UserAdmin):  # type: ignore[type-arg]
    """For superusers. Curators work on players, which show no address, password or right."""

    fieldsets = (
        (None, {"fields": ("username", "password", "email", "email_confirmed", "is_active")}),
        ("Rights", {"fields": ("is_staff", "groups", "is_superuser")}),
    )
    readonly_fields = ("email_confirmed", "made_by")
    list_display = ("username", "email", "is_staff", "card_account", "date_joined")
    search_fields = ("folded_name", "email")
    ordering = ("-id",)  # the databases differ on the order of names
    paginator = CappedPaginator
    show_full_result_count = False

    @admin.display(boolean=True)
    def card_account(self, user: User) -> bool:
        return user.is_pupil

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj and obj.is_pupil:
            return [("Card account", {"description": _CARD_ACCOUNT, "fields": ("made_by", "is_active")})]
        return super().get_fieldsets(request, obj)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        user = self.get_object(request, unquote(id))
        if user and user.is_pupil:
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    def save_model(self, request: HttpRequest, obj: User, form: forms.ModelForm[User], change: bool) -> None:
        if change and "username" in form.changed_data and obj != request.user:
            rename_by_curator(obj.pk, obj.username)
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            User.objects.filter(pk=obj.pk).update(email_confirmed=False)

    def get_deleted_objects(self, objs: Sequence[User] | QuerySet[User], request: HttpRequest) -> Any:
        """Django lists what goes by a foreign key, and an account's leagues and packs do not."""
        listed, counts, *rest = super().get_deleted_objects(objs, request)
        heirs = {league: league.heir(objs) for user in objs for league in user.owned_leagues.by_name()}
        leagues = [
            render_to_string("leagues/without_its_owner.html", {"league": league, "heir": heir})
            for league, heir in heirs.items()
        ]
        counts |= pupils_lost(request, [league for league, heir in heirs.items() if heir is None])
        packs = [pack.loss() for user in objs for pack in user.packs.order_by("made")]
        more = {"packs, with everybody’s results on them": len(packs), "leagues that lose their owner": len(leagues)}
        listed = leagues + packs + _without_nameless(listed)
        return listed, counts | {what: count for what, count in more.items() if count}, *rest

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_accounts(User.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        delete_accounts(queryset)


def _without_nameless(listed: Sequence[Any]) -> list[Any]:
    """A line such as "User_sessions object (52)" adds nothing to the summary, which counts those rows."""
    kept = [each for each in listed if not (isinstance(each, str) and re.search(r" object \(\d+\)$", each))]
    return [each if isinstance(each, str) else _without_nameless(each) for each in kept]


class PlayerForm(forms.ModelForm[Player]):
    name = NameField(
        max_length=MAX_NAME,
        validators=[validate_name],
        help_text="Replace an offensive name. The player is told, and nobody can take the old name again.",
    )
    replaced_name = ""  # once it is saved

    class Meta:
        model = Player
        fields = ["name", "hidden"]
        help_texts = {"hidden": "They leave the public leaderboards and lose their public page, but can still play."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["name"] = self.instance.user.username if self.instance.user else ""

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        user = User.objects.get(player=self.instance)
        if "name" not in self.changed_data:
            return name
        if user.removed_names.filter(name=fold_name(name)).exists():  # it is being given back
            if problem := user.name_problem(name, RemovedName.objects.none()):
                raise forms.ValidationError(problem)
            return name
        naming = ChangeNameForm({"username": name}, instance=user)
        if not naming.is_valid():
            raise forms.ValidationError(list(naming.errors["username"]))
        return naming.instance.username


@admin.register(Player)
class PlayerAdmin(ModerationAdmin[Player]):
    form = PlayerForm
    list_display = ("__str__", "seen", "state")
    readonly_fields = ("seen",)
    list_filter = ("hidden",)
    list_select_related = ("user",)
    search_fields = ("user__folded_name",)
    search_help_text = "A player’s name, or part of it."
    ordering = ("-user",)
    actions = ("hide", "show")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """Guests and card accounts have no public name to moderate, and only a superuser may rename staff."""
        pupils = User.objects.filter(card__isnull=False)  # as a join, SQLite would sort every account
        players = super().get_queryset(request).filter(user__isnull=False).exclude(user__in=pupils)
        return players if request.user.is_superuser else players.filter(user__is_staff=False)

    def save_model(self, request: HttpRequest, obj: Player, form: PlayerForm, change: bool) -> None:
        if obj.user_id and "name" in form.changed_data:
            form.replaced_name = rename_by_curator(obj.user_id, form.cleaned_data["name"])
        if "hidden" in form.changed_data:
            set_visibility(obj.pk, hidden=obj.hidden)
        obj.refresh_from_db()

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        done = [f"Renamed from {isolate(form.replaced_name)} to {form.instance}."] if form.replaced_name else []
        if "hidden" in form.changed_data:
            done.append("Hidden." if form.instance.hidden else "Shown again.")
        return " ".join(done) or []

    def get_deleted_objects(self, objs: Sequence[Player] | QuerySet[Player], request: HttpRequest) -> Any:
        """A player goes with their account."""
        users = User.objects.filter(player__in=objs)
        return self.admin_site.get_model_admin(User).get_deleted_objects(users, request)

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        delete_accounts(User.objects.filter(player=obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        delete_accounts(User.objects.filter(player__in=queryset))

    @admin.display(description="On the leaderboards")
    def state(self, player: Player) -> str:
        if player.hidden:
            return "Hidden by a curator"
        if player.private:
            return "Private by choice"
        return "Shown" if player.listed else "Account switched off"

    @admin.action(description="Hide from the leaderboards", permissions=["change"])
    def hide(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.change_each(request, players, "Hidden", lambda player: set_visibility(player.pk, hidden=True))

    @admin.action(description="Show on the leaderboards again", permissions=["change"])
    def show(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.change_each(request, players, "Shown again", lambda player: set_visibility(player.pk, hidden=False))


@admin.register(RemovedName)
class RemovedNameAdmin(ModerationAdmin[RemovedName]):
    """Deleting one lets anybody take it again."""

    curator_permissions = ("view", "delete")
    fields = readonly_fields = list_display = ("name", "now_called", "removed")
    list_select_related = ("user",)
    search_fields = ("name", "user__folded_name")
    ordering = ("-id",)

    @admin.display(description="Now called")
    def now_called(self, removed: RemovedName) -> str:
        return str(removed.user) if removed.user else "(account deleted)"


def update_curator_group() -> Group:
    """Each model's admin says what curators may do with it. Accounts and groups say nothing, so they stay closed."""
    group, _ = Group.objects.get_or_create(name=CURATORS)
    for model, model_admin in admin.site._registry.items():
        names = [f"{action}_{model._meta.model_name}" for action in getattr(model_admin, "curator_permissions", ())]
        group.permissions.add(
            *Permission.objects.filter(content_type__app_label=model._meta.app_label, codename__in=names)
        )
    return group
