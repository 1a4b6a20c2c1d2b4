from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from core import clock
from core.accounts.models import User
from core.accounts.own import for_accounts
from core.daily.game import daily_games
from core.guards.forms import form_page, posted
from core.guards.origin import site_root
from core.leaderboards import keys, scores
from core.leaderboards.models import Standing
from core.leaderboards.ranking import RankedRow, rank_scores
from core.leagues import membership
from core.leagues.models import League, new_code

_UNKNOWN = "There is no such league, or you are not in it."


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ["name"]
        labels = {"name": "Name of the league"}

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


def index(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" or request.user.is_authenticated:
        return _own_leagues(request)
    return render(request, "leagues/index.html")


@for_accounts
def _own_leagues(request: HttpRequest, user: User) -> HttpResponse:
    leagues = League.objects.filter(pk__in=user.leagues.all(), closed=False).annotate(size=Count("members"))
    return form_page(
        request,
        "leagues/index.html",
        LeagueForm(posted(request)),
        lambda form: redirect(membership.create_league(user, form.cleaned_data["name"]).path),
        leagues=leagues.order_by("name"),
    )


def join(request: HttpRequest, invite: str) -> HttpResponse:
    league = League.objects.filter(invite=invite, closed=False).first()
    if league is None:
        raise Http404("That invitation is not valid any more. Ask the league’s owner for a new link.")
    user = request.user
    if user.is_authenticated and request.method == "POST":
        membership.join_league(league, user)
    if user.is_authenticated and league.members.filter(pk=user.pk).exists():
        return redirect(league.path)
    return render(request, "leagues/join.html", {"league": league, "size": league.members.count()})


@require_safe
def table(request: HttpRequest, slug: str) -> HttpResponse:
    league, user = _entered(request, slug)
    today, games = clock.today(), daily_games()
    names = dict(league.members.values_list("player", "username"))
    boards = [*(keys.race(game.slug, today) for game in games), keys.week(today), keys.CAMPAIGN_STARS]
    scored: dict[str, list[tuple[int, str]]] = {board: [] for board in boards}
    standings = Standing.objects.filter(player__in=names, leaderboard__in=boards)
    for board, score, player in standings.values_list("leaderboard", "score", "player"):
        scored[board].append((score, names[player]))
    starless = set(names.values()) - {name for _, name in scored[keys.CAMPAIGN_STARS]}
    scored[keys.CAMPAIGN_STARS] += [(scores.count_score(0), name) for name in starless]
    rows: list[list[RankedRow]] = [list(rank_scores(sorted(each), user.username)) for each in scored.values()]
    context = {"races": zip(games, rows, strict=False), "week": rows[-2], "campaign": rows[-1], "size": len(names)}
    context |= {"league": league, "owns": league.owner_id == user.pk, "root": site_root(request)}
    return render(request, "leagues/table.html", context)


def manage(request: HttpRequest, slug: str) -> HttpResponse:
    def rename(form: LeagueForm) -> HttpResponse:
        League.objects.filter(pk=league.pk).update(name=form.cleaned_data["name"])
        return _done(request, league, "The league is renamed.")

    league, user = _entered(request, slug, as_owner=True)
    form = LeagueForm(posted(request), initial={"name": league.name})
    members = league.members.exclude(pk=user.pk).order_by("username")
    return form_page(
        request, "leagues/manage.html", form, rename, league=league, members=members, root=site_root(request)
    )


@require_POST
def renew(request: HttpRequest, slug: str) -> HttpResponse:
    league, _ = _entered(request, slug, as_owner=True)
    League.objects.filter(pk=league.pk).update(invite=new_code())
    return _done(request, league, "The old link has stopped working. Share the new one.")


@require_POST
def remove(request: HttpRequest, slug: str) -> HttpResponse:
    league, user = _entered(request, slug, as_owner=True)
    league.members.remove(*User.objects.named(request.POST.get("member", "")).exclude(pk=user.pk))
    return _done(request, league, "They are out of the league. Renew the link if they should not come back.")


def leave(request: HttpRequest, slug: str) -> HttpResponse:
    """For the owner, leaving deletes the league."""
    league, user = _entered(request, slug)
    owns = league.owner_id == user.pk
    if request.method != "POST":
        return render(request, "leagues/leave.html", {"league": league, "owns": owns})
    if owns:
        league.delete()
    else:
        league.members.remove(user)
    messages.success(request, f"{league} is deleted." if owns else f"You have left {league}.")
    return redirect("/leagues")


def _entered(request: HttpRequest, slug: str, as_owner: bool = False) -> tuple[League, User]:
    """The one place that decides who may see or change a league."""
    user = request.user
    if not user.is_authenticated:
        raise Http404(f"{_UNKNOWN} Members have to sign in to see it.")
    league = user.leagues.filter(slug=slug).first()
    if league is None or (as_owner and league.owner_id != user.pk):
        raise Http404(_UNKNOWN)
    if league.closed:
        raise Http404("A curator has closed this league.")
    return league, user


def _done(request: HttpRequest, league: League, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(f"{league.path}/manage")
