"""Card accounts, made without the teacher's pages."""

from django.test import RequestFactory

from core.accounts.cards import create_pupils
from tests.factories import MembershipFactory


def posted(submission):
    return RequestFactory().post("/", {"submission": submission})


def enrol(league, name):
    """The account, with its `code`."""
    ((pupil, pupil.code),) = create_pupils(posted(name), league.owner, [name])
    MembershipFactory(league=league, user=pupil)
    return pupil
