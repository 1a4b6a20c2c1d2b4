import re

import pytest

from harness.site import ROOT
from tests.languages.pseudo import texts_in

FOLDER = ROOT / "templates"
# Curators read these, and the rest are for programs.
IN_ENGLISH = ("admin/", "pages/robots.txt", "pages/service-worker.js")
TEMPLATES = sorted(str(file.relative_to(FOLDER)) for file in FOLDER.rglob("*.*"))
_MARKED = re.compile(r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}|\{#.*?#\}|\{% translate .*?%\}", re.DOTALL)
_TAG = re.compile(r"\{%.*?%\}|\{\{.*?\}\}", re.DOTALL)
# A capital letter or a space tells a text that is handed to a filter or an include from a name in the code.
_ARGUMENT = re.compile(r"""(?<!_\()(?<!date:)(?<=[=: ])(["'])([A-Z][a-z]+[^"']*|[^"']*[a-z]{2} [^"']*)\1""")


@pytest.mark.parametrize("name", [name for name in TEMPLATES if not name.startswith(IN_ENGLISH)])
def test_a_template_has_no_word_that_is_not_marked_for_translation(name):
    source = _MARKED.sub("", (FOLDER / name).read_text("utf-8"))
    tags = [re.sub(r"""_\((["']).*?\1\)""", "", tag) for tag in _TAG.findall(source)]
    arguments = [found[2] for tag in tags for found in _ARGUMENT.finditer(tag)]
    texts = [
        text.strip() for text in texts_in(_TAG.sub("", source)) if re.search("[A-Za-z]{2}", text.replace("UTC", ""))
    ]
    assert texts + arguments == []
