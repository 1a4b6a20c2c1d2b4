from config.settings import *  # noqa: F403

INSTALLED_APPS.append("tests.releases.tiny_game.apps.TinyGameConfig")  # noqa: F405
ROOT_URLCONF = "tests.releases.tiny_game.urls"
