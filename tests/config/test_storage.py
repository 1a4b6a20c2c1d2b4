"""Joining the stylesheets and scripts as they are collected."""

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command


@pytest.fixture
def collect(settings, tmp_path):
    """Writes these files and collects them. Returns the served name and text of the first."""

    def run(files):
        for name, text in files.items():
            path = tmp_path / "sources" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        settings.STATICFILES_DIRS, settings.STATIC_ROOT = [tmp_path / "sources"], tmp_path / "collected"
        settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
        settings.STORAGES = {"staticfiles": {"BACKEND": "config.storage.StaticFilesStorage"}}
        call_command("collectstatic", interactive=False, verbosity=0)
        served = staticfiles_storage.stored_name(next(iter(files)))
        return served, (tmp_path / "collected" / served).read_text()

    return run


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_module_comes_once_and_before_those_that_import_it(collect, newline):
    files = {
        "js/a.js": 'import { b } from "./b.js";\nimport "./c.js";\nb();\n',
        "js/b.js": 'import {\n  c,\n  d,\n} from "./c.js";\nexport async function b() {}\n',
        "js/c.js": "export const c = 1;\nexport let d;\n",
    }
    _, text = collect({name: source.replace("\n", newline) for name, source in files.items()})
    assert text == "const c = 1;\nlet d;\nasync function b() {}\nb();\n"


def test_a_change_in_an_imported_sheet_gives_the_joined_one_a_new_name(collect):
    index = {"css/site.css": '@import "a.css";\n@import "b.css";\n', "css/a.css": "a {}\n"}
    before, _ = collect(index | {"css/b.css": "b {}\n"})
    after, text = collect(index | {"css/b.css": "i {}\n"})
    assert (after != before, text) == (True, "a {}\ni {}\n")


@pytest.mark.parametrize(
    "line",
    [
        'import * as b from "./b.js";',
        'import { b as c } from "./b.js";',
        'import b from "./b.js";',
        'import "../b.js";',
        'const b = await import("./b.js");',
        "const here = import.meta.url;",
        "export default 1;",
        "export { a };",
    ],
)
def test_a_line_that_joining_would_break_is_refused(collect, line):
    with pytest.raises(ImproperlyConfigured, match=r"js/a\.js cannot be joined") as refusal:
        collect({"js/a.js": f"{line}\n", "js/b.js": "export const b = 1;\n"})
    assert line in str(refusal.value)
