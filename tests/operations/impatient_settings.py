"""The site's settings, giving up on the database sooner."""

from config.settings import *  # noqa: F403

_options = DATABASES["default"]["OPTIONS"]  # noqa: F405
_options.get("pool", _options)["timeout"] = 1
