"""Everything that the site stores about one player, for /me.json and for a teacher's export of their pupils."""

from collections import defaultdict
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from albums.models import SavedAlbum
from assignments.models import Assignment, Start
from core.accounts.models import Player, User
from core.accounts.visitor import AccountRequest, SiteRequest
from core.clock import from_microseconds
from core.daily.game import DAILY, daily_games
from core.daily.models import Entry
from core.daily.scores import count_in
from core.play.game import GAMES
from core.stats.models import PlayDay
from leagues.models import KeptLabel, League, Membership, Win
from leagues.views.access import league_view
from towers.models import Campaign
from towers.packs.models import Pack


@never_cache
@require_safe
def me_json(request: SiteRequest) -> HttpResponse:
    visitor = request.visitor
    download = request.GET.get("download")
    if download == "account" and not visitor.user:
        messages.warning(request, _("You are no longer signed in, so nothing was downloaded. Sign in, and ask again."))
        return redirect_to_login(reverse("accounts:settings"))
    if download:
        visitor.check_has_cookie()
    response = JsonResponse(export_data(visitor.player_id))
    if download:
        name = slugify(settings.SITE_NAME) or "data"  # a name in another script leaves no slug
        response["Content-Disposition"] = f'attachment; filename="{name}.json"'
    return response


@require_safe
@league_view(as_teacher=True, even_closed=True)
def pupils_json(request: AccountRequest, league: League) -> HttpResponse:
    """What each card account's own /me.json holds. An ordinary account's data is its owner's alone."""
    members = league.memberships.filter(user__in=league.card_accounts()).select_related("user__player").by_name()
    if chosen := request.GET.get("pupil"):
        members = [each for each in members if str(each.user_id) == chosen]
        if not members:
            raise Http404(_("This class has no such pupil with a card."))
    data = {"class": league.name, "pupils": [export_data(each.user.player.id) for each in members]}
    return JsonResponse(data, headers={"Content-Disposition": 'attachment; filename="pupils.json"'})


def export_data(player: UUID) -> dict[str, object]:
    packs = Pack.objects.filter(author__player=player).prefetch_related("towers").order_by("made")
    return {
        **_account(player),
        "active_days": list(PlayDay.objects.filter(player=player).order_by("day").values_list("day", flat=True)),
        "daily": _entries(player),
        "results": [
            {"game": game.slug, **result.exported()}
            for game in GAMES.values()
            for result in game.results.objects.filter(player=player).order_by("pk")
        ],
        **_leagues(player),
        "albums": [_album(album) for album in SavedAlbum.objects.filter(owner=player).order_by("made")],
        "designed_campaigns": list(Campaign.objects.filter(designer__player=player).values("slug", "title")),
        "packs": [_pack(pack) for pack in packs],
        "assignments": _assignments(player),
    }


def _fields(row: object, *names: str) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}


def _account(id: UUID) -> dict[str, object]:
    player = Player.objects.select_related("user__made_by").filter(pk=id).first()
    if player is None or player.user is None:
        return {"name": None}
    return {
        "name": player.user.username,
        "real_name": player.user.pupil_name or None,
        "made_by": player.user.made_by.username if player.user.made_by else None,
        "has_card": player.user.card is not None,
        "may_keep_account": player.user.may_keep,
        "pupils_made": player.user.pupils.count(),
        "removed_names": list(player.user.removed_names.order_by("pk").values("name", "removed")),
        "email": player.user.email,
        "email_confirmed": player.user.email_confirmed,
        "joined": player.user.date_joined,
        "last_sign_in": player.user.last_login,
        "last_played": player.seen,
        "staff": player.user.is_staff,
        "private": player.private,
        "hidden": player.hidden,
    }


def _entries(player: UUID) -> list[dict[str, object]]:
    contenders = {
        (game.slug, result.puzzle): result.contenders
        for game in daily_games()
        for result in game.results.objects.filter(player=player, series=DAILY)
    }
    return [
        {
            **_fields(entry, "game", "day", "started", "finished", "presses", "seconds", "helped", "stars", "voided"),
            "contenders": [
                {"finished": from_microseconds(finish.ended), "presses": finish.presses, "helped": not finish.unaided}
                for finish in contenders.get((entry.game, f"daily-{entry.day}"), [])
            ],
        }
        for entry in Entry.objects.filter(player=player).order_by("day", "game")
    ]


def _leagues(player: UUID) -> dict[str, object]:
    memberships = Membership.objects.filter(user__player=player).select_related("league").order_by("pk")
    wins = Win.objects.filter(user__player=player).order_by("week", "league")
    labelled = (
        Membership.objects.filter(league__owner__player=player).exclude(label="").others().select_related("league")
    )
    kept = KeptLabel.objects.filter(league__owner__player=player).select_related("league").order_by("pk")
    # A league that they have left may have been renamed since.
    names = {each.league_id: each.league.name for each in memberships}
    return {
        "leagues": [
            {
                **_fields(each.league, "name", "time_zone"),
                "owner": each.league.owner_id == each.user_id,
                "teaches": each.teaches or each.league.owner_id == each.user_id,
                "joined": each.joined,
            }
            for each in memberships
        ],
        "league_labels": [
            *({"league": each.league.name, "member": each.user.username, "label": each.label} for each in labelled),
            *({"league": each.league.name, "member": None, "label": each.label} for each in kept),
        ],
        "league_wins": [
            {"league": names.get(win.league_id), "week": win.week, "stars": count_in(win.score)} for win in wins
        ],
    }


def _album(album: SavedAlbum) -> dict[str, object]:
    return {
        **_fields(album, "id", "title", "width", "height", "ovals", "snapshots", "made", "opened", "text"),
        **_fields(album, "featured", "hidden", "hidden_with_puzzle"),
        # Only the game, as in "/pack". The rest would give an unlisted pack's link to anybody who copies its album.
        "puzzle": album.puzzle.rpartition("/")[0],
    }


def _pack(pack: Pack) -> dict[str, object]:
    return {
        **_fields(pack, "id", "title", "story", "made", "changed", "offered", "featured", "hidden"),
        **_fields(pack, "declined", "revised", "first_featured"),
        "is_copy": pack.original_id is not None,
        "towers": [
            _fields(tower, "id", "name", "story", "look", "plan", "par", "grade", "removed")
            for tower in pack.towers.all()
        ],
    }


def _assignments(player: UUID) -> list[dict[str, object]]:
    """Those of the player's leagues, with the puzzles that were set for them. How they did is among their results."""
    user = User.objects.filter(player=player).first()
    if user is None:
        return []
    extensions = dict(user.extensions.values_list("assignment", "deadline"))
    starts = defaultdict(list)
    for start in Start.objects.filter(member__user=user).order_by("when", "pk"):
        starts[start.assignment_id].append(_fields(start, "puzzle", "when"))
    return [
        {
            "league": each.league.name,
            **_fields(each, "title", "note", "game", "due", "deadline"),
            "extension": extensions.get(each.pk),
            "starts": starts[each.pk],
            "puzzles": [each.name_for(name, user.pk) for name in each.puzzles],
        }
        for each in Assignment.objects.filter(league__members=user).select_related("league")
    ]
