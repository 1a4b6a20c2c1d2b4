"""The streets and towers on a campaign's page.

They come a page at a time, so that the largest campaign stays within Django's limit of 1,000 fields in a request.
"""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import F, Min, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from core.admin import ChangesOnlyForm, ModelT
from towers.admin.base import LINE_FIELDS, TowerColumns
from towers.admin.ordering import ids_in_order, joined_to_streets, moved, save_order, save_street_order
from towers.models import Campaign, CampaignTower, Street

STREETS_A_PAGE, TOWERS_A_PAGE = 40, 100  # each sends six fields


class OrderedForm(ChangesOnlyForm[Any]):
    place = forms.IntegerField(min_value=1, required=False)
    # After a drag, django-admin-sortable2's script numbers these from the top of the page.
    position = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput({"class": "_reorder_"}))


class OrderedFormSet(forms.BaseInlineFormSet[Any, Campaign, Any]):
    """One page of rows, which can be dragged within it, or sent to any place by number."""

    per_page: int

    def __init__(self, *args: Any, page_number: str | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rows = super().get_queryset()
        self.order = ids_in_order(rows)
        self.page = Paginator(self.order, self.per_page).get_page(page_number)
        self.rows = rows.filter(pk__in=self.page.object_list)

    def get_queryset(self) -> QuerySet[Any]:
        return self.rows

    def add_fields(self, form: OrderedForm, index: int | None) -> None:
        super().add_fields(form, index)
        row = form.instance
        if index is not None and row.pk:
            form.initial.update(place=self.order.index(row.pk) + 1, position=index + 1)
        for name, field in form.fields.items():
            field.widget.attrs["aria-label"] = f"{form[name].label}: {row if row.pk else 'a new one'}"

    def new_order(self) -> list[int]:
        """Dragging comes first, and then the places that were typed."""
        rows = {form.instance.pk: form for form in self.initial_forms if form.instance.pk in self.order}
        dragged = iter(sorted(rows, key=lambda pk: rows[pk].cleaned_data.get("position") or 0))
        typed = {pk: form.cleaned_data.get("place") for pk, form in rows.items() if "place" in form.changed_data}
        order = [next(dragged) if pk in rows else pk for pk in self.order]
        return moved(order, {pk: place for pk, place in typed.items() if place})


class StreetFormSet(OrderedFormSet):
    per_page = STREETS_A_PAGE

    def add_fields(self, form: OrderedForm, index: int | None) -> None:
        super().add_fields(form, index)
        if getattr(form.instance, "first_position", None) is None:  # its towers are what give a street a place
            form.initial["place"] = None
            form.fields["place"].disabled = True

    def clean(self) -> None:
        """Only a name that was just typed has to be unlike the others, because a file may hold ones that are alike."""
        kept = [form for form in self.forms if not form.cleaned_data.get("DELETE")]
        elsewhere = Street.objects.filter(pk__in=self.order).exclude(pk__in=self.page.object_list)
        names = [
            _same_name_key(street.name) for street in (*(form.instance for form in kept), *elsewhere) if street.name
        ]
        typed = [_same_name_key(form.cleaned_data["name"]) for form in kept if "name" in form.cleaned_data]
        if any(names.count(name) > 1 for name in typed):
            raise forms.ValidationError("Two streets have the same name.")

    def save(self, commit: bool = True) -> list[Street]:
        order = self.new_order()
        saved = super().save(commit)
        if order != self.order:
            save_street_order(self.instance, order)
        return saved


def _same_name_key(name: str) -> str:
    """Names that differ only in their spacing look alike on a page, so they count as the same."""
    return " ".join(name.split())


class TowerFormSet(OrderedFormSet):
    per_page = TOWERS_A_PAGE

    def save(self, commit: bool = True) -> list[CampaignTower]:
        saved = super().save(commit)
        if self.has_changed():
            changes = {form.instance.pk: form.changed_data for form in self.initial_forms}
            newcomers = {pk for pk, changed in changes.items() if "street" in changed and "place" not in changed}
            streets = dict(self.instance.towers.values_list("pk", "street"))
            save_order(self.instance.towers.all(), joined_to_streets(self.new_order(), streets, newcomers))
        return saved


class OrderedInline(admin.TabularInline[ModelT, Campaign]):
    form = OrderedForm
    formfield_overrides = LINE_FIELDS
    template = "admin/towers/ordered_inline.html"
    classes = ("sortable",)
    view_on_site = False
    advice: str

    class Media:
        css = {"all": ("css/campaign-form.css",)}
        js = ("adminsortable2/js/adminsortable2.min.js",)


class StreetInline(OrderedInline[Street]):
    model = Street
    formset = StreetFormSet
    fields = ("position", "place", "name", "idea")
    extra = 1
    advice = (
        "A street groups towers. To move one with all its towers, type its new place or drag it, and save. "
        "A street has no place until a tower is in it."
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Street]:
        streets = Street.objects.annotate(first_position=Min("campaigntower__position"))
        return streets.order_by(F("first_position").asc(nulls_last=True), "id")

    # A street is part of its campaign, and has no rights of its own.
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("towers.change_campaign")

    has_add_permission = has_delete_permission = has_change_permission


class TowerInline(TowerColumns, OrderedInline[CampaignTower]):
    model = CampaignTower
    formset = TowerFormSet
    fields = ("position", "place", "shape", "tower", "street", "retired")
    readonly_fields = ("shape", "tower")
    extra = max_num = 0
    can_delete = False
    advice = (
        "Players meet the towers in this order. To move one, type its new place or drag it, and save. "
        "If you choose another street for a tower, it moves there."
    )

    def get_formset(self, request: HttpRequest, obj: Campaign | None = None, **kwargs: Any) -> Any:
        formset = super().get_formset(request, obj, **kwargs)
        if isinstance(field := formset.form.base_fields.get("street"), forms.ModelChoiceField):
            field.widget = forms.Select()  # the admin's own shares its attributes, and so its label, between rows
            field.queryset = streets = Street.objects.filter(campaign=obj)
            # Listed once, or each row would ask for them again.
            field.choices = [("", "No street"), *streets.values_list("pk", "name")]
        return formset

    @admin.display(description="Tower")
    def tower(self, tower: CampaignTower) -> str:
        if tower.pk is None:  # the admin's hidden blank row
            return "-"
        return format_html(
            '<a href="{}">{}</a><br>Par {} · <a href="{}">Play</a>',
            reverse("admin:towers_campaigntower_change", args=[tower.pk]),
            tower,
            self.par(tower),
            tower.get_absolute_url(),
        )
