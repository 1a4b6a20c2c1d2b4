"""Everything that the site stores about one player, for /me.json."""

from uuid import UUID

from albums.models import SavedAlbum
from assignments.models import Assignment
from core.accounts.models import Player, User
from core.clock import from_microseconds
from core.daily.game import DAILY, daily_games
from core.daily.models import Entry
from core.figures.models import PlayDay
from core.leaderboards.scores import count_in
from core.play.game import GAMES
from core.play.models import Finish
from leagues.models import KeptLabel, Membership, Win
from towers.models import Campaign
from towers.packs.models import Pack


def export_data(player: UUID) -> dict[str, object]:
    return {
        **_player(player),
        **_play_days(player),
        **_entries(player),
        **_results(player),
        **_leagues(player),
        **_albums(player),
        **_credits(player),
        **_packs(player),
        **_assignments(player),
    }


def _player(id: UUID) -> dict[str, object]:
    player = Player.objects.select_related("user").filter(pk=id).first()
    if player is None or player.user is None:
        return {"name": None}
    return {
        "name": player.user.username,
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


def _play_days(player: UUID) -> dict[str, object]:
    return {"active_days": list(PlayDay.objects.filter(player=player).order_by("day").values_list("day", flat=True))}


def _entries(player: UUID) -> dict[str, object]:
    fields = ("game", "day", "started", "finished", "presses", "seconds", "helped", "stars", "voided")
    contenders = {
        (game.slug, result.puzzle): [_export_finish(finish) for finish in result.contenders]
        for game in daily_games()
        for result in game.results.objects.filter(player=player, series=DAILY)
    }
    daily = [
        {name: getattr(entry, name) for name in fields}
        | {"contenders": contenders.get((entry.game, f"daily-{entry.day}"), [])}
        for entry in Entry.objects.filter(player=player).order_by("day", "game")
    ]
    return {"daily": daily}


def _export_finish(finish: Finish) -> dict[str, object]:
    return {"finished": from_microseconds(finish.ended), "presses": finish.presses, "helped": not finish.unaided}


def _results(player: UUID) -> dict[str, object]:
    results = [
        {"game": game.slug, **result.exported()}
        for game in GAMES.values()
        for result in game.results.objects.filter(player=player).order_by("pk")
    ]
    return {"results": results}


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
            {"name": each.league.name, "owner": each.league.owner_id == each.user_id, "joined": each.joined}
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


def _albums(player: UUID) -> dict[str, object]:
    albums = SavedAlbum.objects.filter(owner=player).order_by("made")
    fields = ("id", "title", "width", "height", "ovals", "snapshots", "made", "opened", "featured", "hidden", "text")
    rows = list(albums.values(*fields, "puzzle", "hidden_with_puzzle"))
    for row in rows:
        # Only the game, as in "/pack". The rest would give an unlisted pack's link to anybody who copies its album.
        row["puzzle"] = row["puzzle"].rpartition("/")[0]
    return {"albums": rows}


def _credits(player: UUID) -> dict[str, object]:
    return {"designed_campaigns": list(Campaign.objects.filter(designer__player=player).values("slug", "title"))}


def _packs(player: UUID) -> dict[str, object]:
    packs = Pack.objects.filter(author__player=player).prefetch_related("towers").order_by("made")
    return {"packs": [_export_pack(pack) for pack in packs]}


def _export_pack(pack: Pack) -> dict[str, object]:
    fields = ("id", "title", "story", "made", "changed", "offered", "featured", "hidden")
    tower_fields = ("id", "name", "story", "look", "plan", "par", "grade", "removed")
    towers = [{field: getattr(tower, field) for field in tower_fields} for tower in pack.towers.all()]
    return {field: getattr(pack, field) for field in fields} | {
        "is_copy": pack.original_id is not None,
        "towers": towers,
    }


def _assignments(player: UUID) -> dict[str, object]:
    """Those of the player's leagues, with the puzzles that were set for them. How they did is among their results."""
    user = User.objects.filter(player=player).first()
    if user is None:
        return {"assignments": []}
    assignments = Assignment.objects.filter(league__members=user).select_related("league")
    return {
        "assignments": [
            {
                "league": each.league.name,
                "title": each.title,
                "game": each.game,
                "puzzles": [each.name_for(name, user.pk) for name in each.puzzles],
                "due": each.due,
            }
            for each in assignments
        ]
    }
