"""Campaigns: what players see of them, and how they are published, exported and imported."""
