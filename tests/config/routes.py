"""Every route of the site by name, with what it answers, and a working address for each."""

from typing import NamedTuple

from django.urls import URLResolver, get_resolver

PARAMETER = r"<(?:\w+:)?(\w+)>"


class Answers(NamedTuple):
    guest_get: int
    owner_get: int  # signed in, and the owner of the league, the album and the pack
    owner_post: int  # from this site, with an empty form


PAGE = Answers(200, 200, 405)
REDIRECT = Answers(302, 302, 405)
BUTTON = Answers(405, 405, 302)
OPEN_FORM = Answers(200, 200, 200)
ACCOUNT_PAGE = Answers(302, 200, 405)
ACCOUNT_FORM = Answers(302, 200, 200)

ALBUM_ROUTES = dict.fromkeys(
    [
        "album",
        "album_snapshot",
        "album_all",
        "album_source",
        "album_edit",
        "album_txt",
        "album_html",
        "album_gif",
        "album_svg",
        "album_png",
        "album_preview",
    ],
    PAGE,
)
GAME_ALBUM_ROUTES = ALBUM_ROUTES | {"album_keep": BUTTON}
GAME_ROUTES = dict.fromkeys(["index", "puzzle", "position", "preview", "offline", "embed"], PAGE)
GAME_ROUTES |= dict.fromkeys(["hint", "restart", "compare"], BUTTON)
DAILY_ROUTES = {"today": REDIRECT, "start": BUTTON, "archive": PAGE, "challenge": PAGE, "challenge_preview": REDIRECT}
BY_NAMESPACE = {
    "towers": GAME_ROUTES
    | DAILY_ROUTES
    | GAME_ALBUM_ROUTES
    | {"campaign": PAGE, "random": REDIRECT, "workshop": OPEN_FORM, "solver": OPEN_FORM, "solver_preset": OPEN_FORM},
    "grid": GAME_ROUTES | GAME_ALBUM_ROUTES | {"solution": BUTTON, "new": REDIRECT},
    "lanterns": GAME_ROUTES | DAILY_ROUTES | GAME_ALBUM_ROUTES | {"solution": BUTTON, "layout": Answers(405, 405, 400)},
    "logic": GAME_ROUTES | DAILY_ROUTES | GAME_ALBUM_ROUTES,
    "pack_towers": {name: answers for name, answers in GAME_ROUTES.items() if name != "index"} | GAME_ALBUM_ROUTES,
    "packs": {
        **dict.fromkeys(["detail", "export", "preview"], PAGE),
        **dict.fromkeys(["index", "report"], OPEN_FORM),
        **dict.fromkeys(["import", "edit", "add_tower", "change_tower"], ACCOUNT_FORM),
        **dict.fromkeys(["delete", "remove_tower"], Answers(302, 200, 302)),
        **dict.fromkeys(["copy", "offer"], BUTTON),
        "move_tower": Answers(405, 405, 400),
    },
    "assignments": {
        **dict.fromkeys(["gradebook_csv", "gradebook_xlsx"], ACCOUNT_PAGE),
        **dict.fromkeys(["table", "spreadsheet", "worksheet", "answers"], ACCOUNT_PAGE),
        **dict.fromkeys(["index", "change", "time_zone", "extensions"], ACCOUNT_FORM),
        "delete": Answers(302, 200, 302),
        "begin": REDIRECT,
        "live": ACCOUNT_PAGE,
    },
    "albums": {
        **ALBUM_ROUTES,
        "gallery": PAGE,
        "new": OPEN_FORM,
        "report": OPEN_FORM,
        "delete": Answers(404, 200, 302),
        "keep_ovals": BUTTON,
    },
    "pages": {
        "home": PAGE,
        "today": PAGE,
        "me": PAGE,
        "me_json": PAGE,
        "player": PAGE,
        "leaderboard": PAGE,
        "leaderboard_week": PAGE,
        "leaderboard_week_of": PAGE,
        "leaderboard_month": PAGE,
        "leaderboard_month_of": PAGE,
        "leaderboard_stars": PAGE,
        "leaderboard_streaks": PAGE,
        "race": PAGE,
        "race_json": PAGE,
        "how_it_works": PAGE,
        "offline": PAGE,
        "offline_plan": PAGE,
        "service_worker": PAGE,
        "privacy": PAGE,
        "teachers": PAGE,
        "pupils_json": ACCOUNT_PAGE,
        "robots": PAGE,
        "terms": PAGE,
        "manifest": PAGE,
        "sitemap": PAGE,
        "preview": PAGE,
        "favicon": REDIRECT,
    },
    "accounts": {
        "signup": Answers(200, 302, 200),
        "login": OPEN_FORM,
        "card": OPEN_FORM,
        "not_you": BUTTON,
        "keep": Answers(302, 302, 302),
        "merged": ACCOUNT_PAGE,
        "logout": Answers(200, 200, 302),
        "recover": OPEN_FORM,
        "password_reset": Answers(302, 302, 302),  # to the recovery code, as this site sends no mail
        "password_reset_confirm": OPEN_FORM,
        "settings": Answers(302, 200, 302),
        "recovery_code": ACCOUNT_FORM,
        "change_name": ACCOUNT_FORM,
        "change_email": ACCOUNT_FORM,
        "send_confirmation": BUTTON,
        "confirm_email": ACCOUNT_FORM,
        "change_password": ACCOUNT_FORM,
        "delete": ACCOUNT_FORM,
    },
    "leagues": {
        "index": OPEN_FORM,
        "join": Answers(200, 302, 302),
        **dict.fromkeys(["detail", "week", "today", "race", "stars", "winners"], ACCOUNT_PAGE),
        "manage": ACCOUNT_FORM,
        **dict.fromkeys(["new_class", "pupils", "pupil", "cards"], ACCOUNT_FORM),
        "delete_pupils": Answers(302, 200, 302),
        "keep_pupil": BUTTON,
        "labels": Answers(302, 200, 302),
        **dict.fromkeys(["language", "races", "teachers", "teacher_invite"], Answers(405, 405, 400)),
        "leave": Answers(302, 200, 302),
        "hand_over": BUTTON,
        "renew_invite": BUTTON,
        "remove_member": Answers(302, 302, 302),
    },
}
ROUTES = {"healthz": PAGE, "set_language": BUTTON, "instant": Answers(405, 405, 400)} | {
    f"{namespace}:{name}": answers for namespace, routes in BY_NAMESPACE.items() for name, answers in routes.items()
}


def patterns(resolver=None, prefix="/", namespace=""):
    """(name, pattern) for each route outside the admin."""
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(entry.pattern)
        if not isinstance(entry, URLResolver):
            yield f"{namespace}:{entry.name}".removeprefix(":"), pattern
        elif entry.namespace != "admin":
            yield from patterns(entry, pattern, entry.namespace or namespace)
