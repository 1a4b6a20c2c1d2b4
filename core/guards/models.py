"""Rate limits, counted in the database so that they are exact across processes and machines."""

from dataclasses import dataclass, field
from datetime import timedelta
from math import ceil

from django.conf import settings
from django.db import models, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_stubs_ext import StrOrPromise

from core.guards.exceptions import RateLimitError


class RateCounter(models.Model):
    """Uses of one limit by one client in its current window. The key is a keyed hash: no address is stored."""

    key = models.CharField(primary_key=True, max_length=32)
    count = models.PositiveIntegerField(default=0)
    ends = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "guards_counter"

    def __str__(self) -> str:
        return self.key


@dataclass(frozen=True)
class RateLimit:
    key: str  # stored counters are found by it, so it never changes
    reason: StrOrPromise = field(compare=False)  # a whole sentence, which may name %(most)s
    most: int | str  # a number, or the name of the setting that holds it
    window: timedelta = timedelta(hours=1)

    def consume(self, who: str, uses: int = 1) -> None:
        """Counts the uses, or raises RateLimitError. If the caller's transaction rolls back, so does the count."""
        now = timezone.now()
        most = getattr(settings, self.most) if isinstance(self.most, str) else self.most
        with transaction.atomic():
            locked = RateCounter.objects.select_for_update()
            counter, _ = locked.get_or_create(key=self._counter_key(who), defaults={"ends": now + self.window})
            if counter.ends <= now:
                counter.count, counter.ends = 0, now + self.window
            if counter.count + uses > most:
                wait = min(counter.ends - now, self.window)
                raise RateLimitError(self.reason % {"most": most}, ceil(wait.total_seconds()))
            counter.count += uses
            counter.save(force_update=True)

    def refund(self, who: str) -> None:
        RateCounter.objects.filter(key=self._counter_key(who), count__gt=0).update(count=F("count") - 1)

    def clear(self, who: str) -> None:
        RateCounter.objects.filter(key=self._counter_key(who)).update(count=0)

    def _counter_key(self, who: str) -> str:
        return salted_hmac(f"limit {self.key}", who, algorithm="sha256").hexdigest()[:32]
