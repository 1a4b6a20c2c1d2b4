"""Preparing, serving and backing up a site, and the code that the management commands share."""
