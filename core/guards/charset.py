from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


def utf8_only(application: WSGIApplication) -> WSGIApplication:
    """Drops the charset from a request's Content-Type. An odd one would crash Django before any middleware ran."""

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        media_type, *parameters = environ.get("CONTENT_TYPE", "").split(";")
        if parameters:
            boundary = [each for each in parameters if each.strip().lower().startswith("boundary=")]
            environ["CONTENT_TYPE"] = ";".join([media_type, *boundary])
        return application(environ, start_response)

    return guarded
