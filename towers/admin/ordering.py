"""Putting things in order, and the inlines that do so for a campaign's streets and towers. Places count from 1."""

from collections.abc import Collection, Iterable, Mapping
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
from towers.models import Campaign, CampaignTower, Street

# Each row sends six fields, so the largest campaign needs pages to stay within Django's 1,000 fields in a request.
STREETS_A_PAGE, TOWERS_A_PAGE = 40, 100


def ids_in_order(rows: QuerySet[Any]) -> list[int]:
    return list(rows.values_list("pk", flat=True))


def moved(order: list[int], places: Mapping[int, int]) -> list[int]:
    """Each id in `places` goes to its place, or as near to it as there is room, and the others close up."""
    result = [pk for pk in order if pk not in places]
    earliest = 0
    for pk in sorted((pk for pk in order if pk in places), key=places.__getitem__):
        index = max(places[pk] - 1, earliest)
        result.insert(index, pk)
        earliest = index + 1
    return result


def joined_to_streets(order: list[int], streets: Mapping[int, int | None], newcomers: Collection[int]) -> list[int]:
    """Moves the towers that have changed street, if they must move for no street to be split."""
    result = [pk for pk in order if pk not in newcomers]
    for place, pk in enumerate(order):
        if pk in newcomers:
            following = [other for other in order[place:] if other not in newcomers]
            index = result.index(following[0]) if following else len(result)
            result.insert(_without_splitting([streets[other] for other in result], streets[pk], index), pk)
    return result


def _without_splitting(row: list[int | None], street: int | None, index: int) -> int:
    """Where a tower of this street goes in place of `index`. `row` has the street of each other tower."""
    neighbours = row[max(index - 1, 0) : index + 1]
    if street and street in row and street not in neighbours:
        return len(row) - row[::-1].index(street)  # after its street's last tower
    while 0 < index < len(row) and row[index - 1] == row[index] and row[index] not in (street, None):
        index += 1  # on to the end of the other street that it would split
    return index


def save_order(rows: QuerySet[Any], order: Iterable[int]) -> None:
    positions = dict(rows.values_list("pk", "position"))
    changed = [rows.model(pk=pk, position=place) for place, pk in enumerate(order, 1) if positions[pk] != place]
    rows.model.objects.bulk_update(changed, ["position"])


def save_tower_order(campaign: Campaign, order: list[int], newcomers: Collection[int]) -> None:
    streets = dict(campaign.towers.values_list("pk", "street"))
    save_order(campaign.towers.all(), joined_to_streets(order, streets, newcomers))


def save_street_order(campaign: Campaign, streets: list[int]) -> None:
    """Players meet streets in the order of their towers. A tower with no street stays behind the one before it."""
    ranks = {street: rank for rank, street in enumerate(streets)}
    rank, tower_ranks = -1, {}
    for tower, street in campaign.towers.values_list("pk", "street"):
        rank = ranks.get(street, rank)
        tower_ranks[tower] = rank
    save_order(campaign.towers.all(), sorted(tower_ranks, key=tower_ranks.__getitem__))


class OrderedForm(ChangesOnlyForm[Any]):
    place = forms.IntegerField(min_value=1, required=False)
    # After a drag, django-admin-sortable2's script numbers these from the top of the page.
    position = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput({"class": "_reorder_"}))


class OrderedFormSet(forms.BaseInlineFormSet[Any, Campaign, Any]):
    """One page of rows, which can be dragged within it, or sent to any place by number."""

    per_page: int
    queryset: QuerySet[Any]

    def __init__(self, *args: Any, page_number: str | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order = ids_in_order(self.queryset)
        self.page = Paginator(self.order, self.per_page).get_page(page_number)
        self.queryset = self.queryset.filter(pk__in=self.page.object_list)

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
        # Names that differ only in their spacing look alike on a page, so they count as the same.
        names = [street.name.split() for street in (*(form.instance for form in kept), *elsewhere)]
        typed = [form.cleaned_data["name"].split() for form in kept if form.cleaned_data.get("name")]
        if any(names.count(name) > 1 for name in typed):
            raise forms.ValidationError("Two streets have the same name.")

    def save(self, commit: bool = True) -> list[Street]:
        order = self.new_order()
        saved = super().save(commit)
        if order != self.order:
            save_street_order(self.instance, order)
        return saved


class TowerFormSet(OrderedFormSet):
    per_page = TOWERS_A_PAGE

    def save(self, commit: bool = True) -> list[CampaignTower]:
        saved = super().save(commit)
        if self.has_changed():
            changes = {form.instance.pk: form.changed_data for form in self.initial_forms}
            newcomers = {pk for pk, changed in changes.items() if "street" in changed and "place" not in changed}
            save_tower_order(self.instance, self.new_order(), newcomers)
        return saved


class OrderedInline(admin.TabularInline[ModelT, Campaign]):
    form = OrderedForm
    formfield_overrides = LINE_FIELDS
    template = "admin/towers/ordered_inline.html"
    classes = ("sortable",)
    view_on_site = False

    class Media:
        css = {"all": ("css/campaign-form.css",)}
        js = ("adminsortable2/js/adminsortable2.min.js",)


class StreetInline(OrderedInline[Street]):
    model = Street
    formset = StreetFormSet
    fields = ("position", "place", "name", "idea")
    extra = 1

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
