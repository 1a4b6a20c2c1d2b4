import pytest
from django.utils.translation.trans_real import DjangoTranslation

from tests.languages.pseudo import ringed


@pytest.fixture
def pseudo(monkeypatch, settings):
    """Returns the code of the pseudo-locale. It borrows a language that the site lacks, so no cache mixes it up."""
    gettext, ngettext = DjangoTranslation.gettext, DjangoTranslation.ngettext

    def in_pseudo(message):
        return ringed(message.rpartition("\x04")[2])

    def one(self, message):
        return in_pseudo(message) if self.language() == "cs" else gettext(self, message)

    def several(self, singular, plural, number):
        if self.language() == "cs":
            return in_pseudo(singular if number == 1 else plural)
        return ngettext(self, singular, plural, number)

    monkeypatch.setattr(DjangoTranslation, "gettext", one)
    monkeypatch.setattr(DjangoTranslation, "ngettext", several)
    settings.LANGUAGES = [*settings.LANGUAGES, ("cs", "Pseudo")]
    return "cs"
