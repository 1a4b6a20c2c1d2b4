"""The curator's pages for campaigns, towers and the daily schedule."""

from towers.admin import campaigns, schedule, towers

__all__ = ["campaigns", "schedule", "towers"]
