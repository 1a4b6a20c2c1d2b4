from django.contrib.sitemaps.views import sitemap
from django.templatetags.static import static
from django.urls import path
from django.utils.functional import lazy
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView, TemplateView

from pages.sitemaps import PublicSitemap
from pages.views import about, export, home, how_it_works, leaderboards, offline, previews, profile

robots = TemplateView.as_view(template_name="pages/robots.txt", content_type="text/plain")
favicon = RedirectView.as_view(url=lazy(static, str)("icon.png"))  # lazy, as the files may not be collected yet

app_name = "pages"
urlpatterns = [
    path("", home.home, name="home"),
    path("today", home.today, name="today"),
    path("me", profile.me, name="me"),
    path("me.json", export.me_json, name="me_json"),
    path("leagues/<slug>/pupils.json", export.pupils_json, name="pupils_json"),
    path("player/<name>", profile.player, name="player"),
    path("leaderboard", leaderboards.today, name="leaderboard"),
    path("leaderboard/week", leaderboards.week, name="leaderboard_week"),
    path("leaderboard/week/<when>", leaderboards.week, name="leaderboard_week_of"),
    path("leaderboard/month", leaderboards.month, name="leaderboard_month"),
    path("leaderboard/month/<when>", leaderboards.month, name="leaderboard_month_of"),
    path("leaderboard/stars", leaderboards.campaign_stars, name="leaderboard_stars"),
    path("leaderboard/streaks", leaderboards.streaks, name="leaderboard_streaks"),
    path("leaderboard/<slug>/<when>.json", leaderboards.race_json, name="race_json"),
    path("leaderboard/<slug>/<when>", leaderboards.race, name="race"),
    path("how-it-works", how_it_works.how_it_works, name="how_it_works"),
    path("offline", offline.puzzle_list, name="offline"),
    path("offline.json", offline.plan, name="offline_plan"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("teachers", about.teachers, name="teachers"),
    path("privacy", about.policy, {"page": "privacy"}, name="privacy"),
    path("terms", about.policy, {"page": "terms"}, name="terms"),
    path("manifest.json", about.manifest, name="manifest"),
    path("sitemap.xml", require_safe(sitemap), {"sitemaps": {"public": PublicSitemap}}, name="sitemap"),
    path("previews/<name>.png", previews.preview, name="preview"),
    path("robots.txt", require_safe(robots), name="robots"),
    path("favicon.ico", require_safe(favicon), name="favicon"),
]
