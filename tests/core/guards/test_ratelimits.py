from dataclasses import replace

import pytest

from core.guards.exceptions import RateLimitError
from core.guards.models import RateCounter, RateLimit

pytestmark = pytest.mark.django_db
ONCE = RateLimit("knocks", "knocks at the door", 1)


def test_rewording_a_limit_keeps_its_counts():
    ONCE.consume("192.0.2.1")
    with pytest.raises(RateLimitError, match="too many taps on the door"):
        replace(ONCE, what="taps on the door").consume("192.0.2.1")


def test_two_limits_in_the_same_words_count_apart():
    limits = [ONCE, replace(ONCE, key="rings")]
    for limit in limits:
        limit.consume("192.0.2.1")
    assert list(RateCounter.objects.values_list("count", flat=True)) == [1, 1]
