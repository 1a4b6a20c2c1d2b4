import re
import secrets
from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db import models, transaction
from django.http import Http404
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from albums.models import AlbumQuerySet, BaseReport, SavedAlbum
from core.accounts.models import User
from core.accounts.visitor import Visitor
from core.models import SiteState
from core.play.models import Result
from core.text import counted
from core.translation import translate_stored
from towers.models import BaseCampaign, BaseTower, Campaign
from towers.rules.formats import encode, read_plan
from towers.rules.plan import Plan

ID_PATTERN = "[0-9a-f]{20}"
MAX_PACKS = 20  # of one account
MAX_TOWERS = 50  # in one pack
# Translators: the title has to come last.
COPY_OF = gettext_noop("Copy of %(title)s")
RELATIVE_HIDDEN = ", which a curator has hidden."  # the end of a report that a take-down makes


def new_id() -> str:
    return secrets.token_hex(10)


def id_in_link(link: str) -> str | None:
    """Returns the pack's id from the address of a pack, or of one of its towers."""
    found = re.search(f"/pack/({ID_PATTERN})(?![0-9a-f])", link)
    return found[1] if found else None


def _without_copy_of(title: str) -> str:
    """In whichever of the site's languages the copies were made."""
    beginnings = []
    for language in dict(settings.LANGUAGES):
        with translation.override(language):
            beginnings.append(re.escape(_(COPY_OF) % {"title": ""}))
    return re.sub(f"^({'|'.join(beginnings)})+", "", title)


def _translated(contents: set[tuple[str, ...]], language: str) -> set[tuple[str, ...]]:
    with translation.override(language):
        return {tuple(map(translate_stored, texts)) for texts in contents}


def lock_removals() -> None:
    """Deleting and hiding reach across packs in no fixed order, so they take turns. Take it before any pack's lock."""
    SiteState.lock("pack removals")


class PackQuerySet(models.QuerySet["Pack"]):
    def present(self) -> "PackQuerySet":
        return self.exclude(author=None, built_in=False)

    def visible(self) -> "PackQuerySet":
        return self.present().filter(hidden=False)

    def featured(self) -> "PackQuerySet":
        """The public list: the only packs that a search, here or elsewhere, may find."""
        return self.filter(models.Q(author__is_active=True) | models.Q(built_in=True), featured=True, hidden=False)

    def waiting(self) -> "PackQuerySet":
        """The packs that are offered, and wait for a curator to look at them."""
        return self.visible().filter(offered=True, featured=False)

    def with_sizes(self) -> "PackQuerySet":
        """Annotates each pack with `size`, its number of towers, and puts the latest changed first."""
        size = models.Count("towers", filter=models.Q(towers__removed=False))
        return self.annotate(size=size).order_by("-changed", "id")

    def for_tiles(self) -> "PackQuerySet":
        return self.with_sizes().select_related("author__player")

    def in_order(self, ids: Sequence[str]) -> list["Pack"]:
        return sorted(self.filter(pk__in=ids), key=lambda pack: ids.index(pack.id))

    def played_lately_by(self, visitor: Visitor) -> list["Pack"]:
        """Other people's packs that the visitor has played, because their links are easily lost."""
        results = PackResult.objects.filter(player=visitor.player_id, tower__removed=False, tower__pack__hidden=False)
        if visitor.user:
            results = results.exclude(tower__pack__author=visitor.user)
        latest_first = results.values("tower__pack").annotate(latest=models.Max("touched")).order_by("-latest")
        return self.in_order([row["tower__pack"] for row in latest_first[:8]])


class Pack(BaseCampaign):
    id = models.CharField(primary_key=True, max_length=20, default=new_id, editable=False)
    # None if the pack is built in, or `is_deleted`. A deleted account's go through `delete_packs`.
    author = models.ForeignKey(User, models.DO_NOTHING, null=True, related_name="packs", editable=False)
    built_in = models.BooleanField(default=False, db_default=False, editable=False)
    original = models.ForeignKey("self", models.SET_NULL, null=True, related_name="copies", editable=False)
    offered = models.BooleanField("offered for the public list", default=False, editable=False, db_index=True)
    featured = models.BooleanField("on the public list", default=False, editable=False, db_index=True)
    first_featured = models.DateTimeField(null=True, editable=False)  # so that no later change makes it new again
    # What has become of the latest offer: a curator said no, or a change took the pack off the list.
    declined = models.BooleanField(default=False, db_default=False, editable=False)
    revised = models.BooleanField(default=False, db_default=False, editable=False)
    hidden = models.BooleanField(default=False, editable=False)
    hidden_with = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", editable=False)
    last_number = models.PositiveIntegerField(default=0, editable=False)  # a removed tower's is never used again
    made = models.DateTimeField(default=timezone.now, editable=False)
    changed = models.DateTimeField(default=timezone.now, editable=False)

    finishers = 0  # filled in where a list is ordered by it

    objects = PackQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("packs:detail", args=[self.id])

    def get_thumbnail_url(self) -> str:
        """Browsers keep the picture, so its address changes with the pack."""
        return reverse("packs:preview", args=[self.id], query={"v": f"{self.changed.timestamp():.3f}"})

    def tower_id(self, number: int) -> str:
        return f"{self.id}-{number}"

    def shown(self, text: str) -> str:
        """A starter pack's words are translated, and a player's never are."""
        return translate_stored(text) if self.built_in else text

    @property
    def shown_title(self) -> str:
        return self.shown(self.title)

    @property
    def shown_story(self) -> str:
        return self.shown(self.story)

    @property
    def is_deleted(self) -> bool:
        """Its row stays while assignments hold any of its towers."""
        return self.author_id is None and not self.built_in

    @property
    def is_listed(self) -> bool:
        """Whether it is among `Pack.objects.featured()`."""
        return self.featured and not self.hidden and (self.author.is_active if self.author else self.built_in)

    @property
    def status(self) -> str:
        """Where its offer stands."""
        if self.hidden:
            return "hidden"
        if self.featured:
            return "featured"
        if self.offered:
            return "revised" if self.revised else "waiting"
        return "declined" if self.declined else "unlisted"

    def check_not_hidden_from(self, user: User | None) -> None:
        if self.hidden and not (user and (user.is_staff or user.pk == self.author_id)):
            raise Http404(_("A curator has hidden this pack."))

    @transaction.atomic
    def hide(self) -> tuple[list["Pack"], int, int]:
        """Hides the pack, the copies that hold all of it, and their albums.

        Any other copy may be its maker's own work by now, so it is reported, as is an original that holds all of it.
        Returns the copies that it hid, and the numbers of albums hidden and of packs reported.
        """
        lock_removals()
        pack = Pack.objects.select_for_update().filter(pk=self.pk).first()
        if pack is None:
            return [], 0, 0
        copies = [] if pack.hidden else [copy for copy in pack.all_copies(lock=True) if not copy.hidden]
        same = [copy for copy in copies if copy.holds_all_of(pack)]
        reasons = {copy: "It began as a copy of" for copy in copies if copy not in same}
        original = None if pack.hidden else pack.original
        if original and not original.hidden and (original.is_deleted or original.holds_all_of(pack)):
            reasons[original] = "It is the original of"
        for other, relation in reasons.items():
            other.reports.create(reason=f"{relation} “{pack}”{RELATIVE_HIDDEN}")
        albums = pack._hide(None) + sum(copy._hide(pack) for copy in same)
        return same, albums, len(reasons)

    def _hide(self, along_with: "Pack | None") -> int:
        Pack.objects.filter(pk=self.pk).update(hidden=True, hidden_with=along_with, offered=False, featured=False)
        self.reports.all().delete()
        return self._albums().hide_with_puzzle()

    @transaction.atomic
    def show(self) -> list["Pack"]:
        """Brings it back unlisted, with what was hidden along with it, and returns all of those.

        The reports that hiding it made are withdrawn, unless another hidden pack is a reason for them.
        """
        lock_removals()
        packs = list(Pack.objects.filter(models.Q(pk=self.pk) | models.Q(hidden_with=self), hidden=True))
        for pack in packs:
            pack._albums().show_with_puzzle()
            Pack.objects.filter(pk=pack.pk).update(hidden=False, hidden_with=None)
        for other in (*self.originals()[:1], *self.all_copies()) if packs else ():
            reports = other.reports.filter(reason__endswith=RELATIVE_HIDDEN)
            if reports and not any(each.hidden for each in (*other.originals(), *other.copies.all())):
                reports.delete()
        return packs

    def _albums(self) -> AlbumQuerySet:
        """Of every tower that it has ever had, because an album outlives its tower."""
        towers = [f"{self.get_absolute_url()}-{number}" for number in range(1, self.last_number + 1)]
        return SavedAlbum.objects.filter(puzzle__in=towers)

    def shown_towers(self) -> "PackTowerQuerySet":
        """Only staff can open a deleted pack, and they see what classes have kept of it."""
        return self.towers.all() if self.is_deleted else self.towers.present()

    def originals(self) -> list["Pack"]:
        """Its original, that one's original, and so on."""
        found, pack = [], self
        while original := Pack.objects.filter(copies=pack).first():
            found.append(pack := original)
        return found

    def all_copies(self, lock: bool = False) -> list["Pack"]:
        """Copies of copies too."""
        packs = Pack.objects.select_for_update() if lock else Pack.objects.all()
        found, latest = [], [self]
        while latest := list(packs.filter(original__in=latest).order_by("made")):
            found += latest
        return found

    def holds_all_of(self, other: "Pack") -> bool:
        """A copy of a starter pack has its words in the language of whoever made it."""
        held, wanted = self.contents(), other.contents()
        if other.built_in:
            return any(held >= _translated(wanted, language) for language in dict(settings.LANGUAGES))
        if self.built_in:
            return any(_translated(held, language) >= wanted for language in dict(settings.LANGUAGES))
        return held >= wanted

    def contents(self, towers: "Iterable[PackTower] | None" = None) -> set[tuple[str, ...]]:
        """Its words and plans, as a copy would have them. An unsaved pack is given its `towers`."""
        title = _without_copy_of(self.title)
        designs = {(each.name, each.story, each.plan) for each in (self.shown_towers() if towers is None else towers)}
        is_deleted = towers is None and self.is_deleted  # and so has no words of its own
        return {*designs} if is_deleted else {(title, self.story), *designs}

    def campaigns(self) -> models.QuerySet[Campaign]:
        """Those that were made from a pack, and have this one's title or one of its plans."""
        alike = models.Q(title=self.title) | models.Q(towers__plan__in=self.towers.values("plan"))
        return Campaign.objects.filter(alike, from_pack=True).distinct()

    @property
    def byline(self) -> str:
        """The author's name, or "" if they keep it off public pages."""
        return self.author.username if self.author and self.author.player.listed else ""

    def loss(self) -> str:
        """What deleting it would take, for the admin's pages that delete it or its author."""
        results = PackResult.objects.filter(tower__pack=self, tower__set_as=None).count()
        kept = self.towers.exclude(set_as=None).count()
        staying = f" Assignments keep {counted(kept, 'tower')} of it." if kept else ""
        return f"Pack: {self}, with {counted(results, 'result')}.{staying}"


class PackTowerQuerySet(models.QuerySet["PackTower"]):
    def present(self) -> "PackTowerQuerySet":
        return self.filter(removed=False)


class PackTower(BaseTower):
    id = models.CharField(primary_key=True, max_length=40, editable=False)  # its name as a puzzle: PACK-NUMBER
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="towers")
    # Stored, because a hard plan takes seconds to solve.
    par = models.PositiveSmallIntegerField()
    grade = models.PositiveSmallIntegerField(null=True)
    frozen = models.BooleanField(default=False)  # somebody other than the author has a result on this plan
    # It has left its pack, and stays only for the assignments that hold it. `set_as` leads to those.
    removed = models.BooleanField(default=False, db_default=False, db_index=True)

    objects = PackTowerQuerySet.as_manager()

    class Meta:
        verbose_name = "tower"
        ordering = ["position", "id"]

    def get_absolute_url(self) -> str:
        return reverse("pack_towers:puzzle", args=[self.id])

    @property
    def number(self) -> int:
        return int(self.id.rpartition("-")[2])

    @property
    def shown_name(self) -> str:
        return self.pack.shown(self.name)

    @property
    def shown_story(self) -> str:
        return self.pack.shown(self.story)

    @property
    def why_fixed(self) -> str:
        """Why its plan cannot change, or "" if it can."""
        if self.set_as.exists():
            return _("This tower is set for a class, so its plan is fixed.")
        return _("Somebody else has played this tower, so its plan is fixed.") if self.frozen else ""

    @property
    def drawn_plan(self) -> Plan:
        return read_plan(self.plan)

    @property
    def code(self) -> str:
        return encode(self.drawn_plan)


class PackResult(Result):
    tower = models.ForeignKey(PackTower, models.CASCADE, related_name="results")  # so that it goes with its tower


class PackReport(BaseReport):
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="reports")
