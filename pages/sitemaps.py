"""The pages that search engines are invited to. Dailies are left to their archives, and players to the leaderboard."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from albums.models import SavedAlbum
from core.daily.game import daily_games
from towers.campaigns.catalog import catalog
from towers.packs.models import Pack
from towers.solver.presets import GRID, PRESETS

_ROUTES = (
    "pages:home",
    "pages:today",
    "towers:index",
    "logic:index",
    "grid:index",
    "lanterns:index",
    "towers:solver",
    "towers:workshop",
    "packs:index",
    "albums:gallery",
    "pages:how_it_works",
    "pages:teachers",
    "pages:leaderboard",
    "pages:leaderboard_week",
    "pages:leaderboard_month",
    "pages:leaderboard_stars",
    "pages:leaderboard_streaks",
    "pages:privacy",
    "pages:terms",
)


class PublicSitemap(Sitemap[str]):
    def items(self) -> list[str]:
        campaigns = catalog().public
        return [
            *map(reverse, _ROUTES),
            *(reverse("towers:solver_preset", args=[name]) for name in PRESETS if name != GRID.name),
            *(game.reverse("archive") for game in daily_games()),
            *(reverse("towers:campaign", args=[listing.campaign.slug]) for listing in campaigns),
            *(deal.path for listing in campaigns for deal in listing.deals),
            *(reverse("packs:detail", args=[id]) for id in Pack.objects.featured().values_list("id", flat=True)),
            *(reverse("albums:album", args=[id]) for id in SavedAlbum.objects.gallery().values_list("id", flat=True)),
        ]

    def location(self, item: str) -> str:
        return item

    def get_domain(self, site: Any = None) -> str:
        """The one that canonical addresses have, under whichever name the site was asked."""
        return urlsplit(settings.SITE_URL).netloc or super().get_domain(site)
