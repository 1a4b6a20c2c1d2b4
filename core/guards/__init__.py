"""Checks on requests (size, origin and rate limits), and the handling of database outages."""
