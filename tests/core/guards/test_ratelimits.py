import sys
from dataclasses import replace

import pytest
from django.urls import reverse

from core.guards.exceptions import RateLimitError
from core.guards.models import RateCounter, RateLimit

pytestmark = pytest.mark.django_db
ONCE = RateLimit("knocks", "There have been too many knocks at the door.", 1)


def test_rewording_a_limit_keeps_its_counts():
    ONCE.consume("192.0.2.1")
    with pytest.raises(RateLimitError, match="too many taps on the door"):
        replace(ONCE, reason="There have been too many taps on the door.").consume("192.0.2.1")


def test_no_two_limits_share_a_counter():
    reverse("pages:home")  # which imports every view
    modules = [module for name, module in list(sys.modules.items()) if not name.startswith("test")]
    limits = {
        each for module in modules for each in getattr(module, "__dict__", {}).values() if type(each) is RateLimit
    }
    keys = sorted(limit.key for limit in limits)
    assert "signups" in keys
    assert keys == sorted(set(keys))


def test_two_limits_in_the_same_words_count_apart():
    limits = [ONCE, replace(ONCE, key="rings")]
    for limit in limits:
        limit.consume("192.0.2.1")
    assert list(RateCounter.objects.values_list("count", flat=True)) == [1, 1]
