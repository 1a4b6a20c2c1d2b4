"""Adding pupils to a class, and what its teachers may do to their card accounts."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.accounts.cards import create_pupils, lock_pupil, pupils_made_by_copy, replace_card
from core.accounts.models import Player, User
from core.accounts.visitor import COOKIE_AGE, AccountRequest
from core.forms import submission_hash
from core.guards.exceptions import RefusedError
from core.guards.models import RateLimit
from core.guards.origin import client_network
from core.submissions.models import note_sent
from leagues.membership import MAX_MEMBERS, create_league, lock_as_owned
from leagues.models import League, MembershipQuerySet

MAX_REAL_NAME = 60
MAX_PUPILS = 600  # of one teacher, in all their classes
CARDS_AN_HOUR = 400
_BY_TEACHER = RateLimit(
    "new-cards", gettext_lazy("There have been too many new cards: a teacher may make %(most)s an hour."), CARDS_AN_HOUR
)
# A whole school may be behind one address, but so may somebody who signs up as many teachers.
_BY_NETWORK = RateLimit(
    "new-cards-by-network", gettext_lazy("There have been too many new cards from your network."), 3000
)

Cards = list[tuple[User, str]]


@transaction.atomic
def create_class(request: AccountRequest, name: str, names: Sequence[str], **fields: str) -> tuple[League, Cards]:
    Player.lock_account(request.user)
    league = League.objects.filter(members__in=pupils_made_by_copy(request, request.user, names)).first()
    league = league or create_league(request.user, name, races=False, **fields)
    return league, add_pupils(request, league, names)


@transaction.atomic
def add_pupils(request: AccountRequest, league: League, names: Sequence[str]) -> Cards:
    """Adds all or none. A copy of the same POST gets the same cards."""
    teacher = request.user
    Player.lock_account(teacher)
    lock_as_owned(league)
    if not league.is_taught_by(teacher):
        raise RefusedError(409, _("Already made"), _("That class was made before, and you no longer teach it."))
    # The form decides the codes, so a reload would otherwise bring deleted pupils back, and their cards.
    if not note_sent(submission_hash(request), COOKIE_AGE):
        if pupils_made_by_copy(request, teacher, names).count() < len(names):
            reason = _(
                "Those pupils were added before, and some have gone since. To add them again, open the page anew."
            )
            raise RefusedError(409, _("Already made"), reason)
        return create_pupils(request, teacher, names)
    _check_room(league, teacher, len(names))
    _count_cards(request, len(names))
    cards = create_pupils(request, teacher, names)
    pupils = [pupil for pupil, _code in cards]
    for pupil, name in zip(pupils, _told_apart(names, real_names(league.memberships.all())), strict=True):
        pupil.pupil_name = name
    User.objects.bulk_update(pupils, ["pupil_name"])
    league.members.add(*pupils)
    league.refresh_from_db(fields=["language"])  # it may have changed before the lock was taken
    league.card_accounts().update(class_language=league.language)
    return cards


def real_names(memberships: MembershipQuerySet) -> list[str]:
    return [each.real_name for each in memberships.select_related("user") if each.real_name]


def _check_room(league: League, teacher: User, wanted: int) -> None:
    if wanted > (room := MAX_MEMBERS - league.members.count()):
        reason = _("A class has at most %(most)s members, its teachers included.") % {"most": MAX_MEMBERS}
    elif wanted > (room := max(0, MAX_PUPILS - teacher.pupils.filter(leagues__members=teacher).count())):
        reason = _("A teacher has at most %(most)s pupils. Deleting an old class makes room.") % {"most": MAX_PUPILS}
    else:
        return
    outcome = _("Nobody was added: that is %(wanted)s more, with room for %(room)s.") % {"wanted": wanted, "room": room}
    raise RefusedError(409, _("No room"), f"{outcome} {reason}")


def _count_cards(request: AccountRequest, cards: int) -> None:
    _BY_TEACHER.consume(str(request.user.pk), cards)
    _BY_NETWORK.consume(client_network(request), cards)


def _told_apart(names: Iterable[str], others: Iterable[str]) -> list[str]:
    """A second Sam Lee becomes "Sam Lee (2)", on the card and in every table."""
    taken, distinct = {name.casefold() for name in others}, []
    for name in names:
        endings = ("" if number == 1 else f" ({number})" for number in count(1))
        options = (name[: MAX_REAL_NAME - len(ending)] + ending for ending in endings)
        distinct.append(next(each for each in options if each.casefold() not in taken))
        taken.add(distinct[-1].casefold())
    return distinct


@transaction.atomic
def rename_pupil(league: League, pupil: User, name: str) -> None:
    lock_pupil(pupil)
    lock_as_owned(league)
    (pupil.pupil_name,) = _told_apart([name], real_names(league.memberships.exclude(user=pupil)))
    pupil.save(update_fields=["pupil_name"])


def card_stamp(pupil: User) -> str:
    """What a form sends to name a pupil and the card that it offered to replace."""
    return f"{pupil.pk}-{(pupil.card or '')[:6]}"


@transaction.atomic
def replace_cards(request: AccountRequest, stamps: Mapping[User, str]) -> Cards:
    """Replaces all or none. An old form must not cancel cards that were printed since."""
    Player.lock_account(request.user)
    Player.lock_existing(user__in=list(stamps))
    _count_cards(request, sum(card_stamp(pupil) == stamp for pupil, stamp in stamps.items()))
    cards = []
    for pupil, stamp in stamps.items():
        lock_pupil(pupil)
        before = card_stamp(pupil)
        cards.append((pupil, replace_card(request, pupil)))
        is_copy = card_stamp(pupil) == before
        if pupil.made_by_id != request.user.pk or not (is_copy or stamp == before):
            raise out_of_date()
    return cards


def out_of_date() -> RefusedError:
    reason = _("No card was replaced, because some have changed since that page was opened. Choose again.")
    return RefusedError(409, _("Out of date"), reason)
