"""Checks on requests (size, origin and rate limits), and the error pages."""
