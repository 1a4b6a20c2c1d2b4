"""Stylesheets and scripts are written as small files that import each other, and served joined, in one request.

The sources work as they are, which is how DEBUG serves them.
"""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from whitenoise.storage import CompressedManifestStaticFilesStorage

Sources = dict[str, tuple[Storage, str]]  # by name, where `collectstatic` found each file

_OUR_FOLDERS = ("css/", "js/")  # the admin's files are left as they are
_IMPORT = re.compile(
    r'^(?:@import "|import (?:\{(?:\s*\w+,)*\s*\w*\s*\} from )?"\./)(?P<file>[\w-]+\.(?:css|js))";\n', re.MULTILINE
)
_EXPORT = re.compile(r"^export (?=(?:async|class|const|function|let) )", re.MULTILINE)
_CANNOT_BE_JOINED = re.compile(r"^(?:@?import|export)\b.*|^.*\bimport(?:\(|\.meta).*", re.MULTILINE)


class StaticFilesStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: Sources, dry_run: bool = False, **options: Any) -> Iterator[Any]:
        """Joins first, so that a file's hash covers all that it imports."""
        joined: Sources = {}
        for name in paths:
            if name.startswith(_OUR_FOLDERS) and not dry_run:
                self.delete(name)
                self.save(name, ContentFile(_join(name, paths, set()).encode()))
                joined[name] = (self, name)
        yield from super().post_process(paths | joined, dry_run, **options)


def _join(name: str, sources: Sources, included: set[str]) -> str:
    """The file's text after that of its imports, each once, which is the order in which a browser runs them."""
    if name in included:
        return ""
    included.add(name)
    storage, path = sources[name]
    with storage.open(path) as file:
        text = file.read().decode().replace("\r\n", "\n")
    own_text = _EXPORT.sub("", _IMPORT.sub("", text))
    if line := _CANNOT_BE_JOINED.search(own_text):
        raise ImproperlyConfigured(f"{name} cannot be joined at `{line[0]}`. Import by plain name, from one folder.")
    imports = [posixpath.join(posixpath.dirname(name), found["file"]) for found in _IMPORT.finditer(text)]
    return "".join(_join(each, sources, included) for each in imports) + own_text
