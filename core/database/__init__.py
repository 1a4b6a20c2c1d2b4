"""Django's two backends, changed so that a request never waits long for the database."""
