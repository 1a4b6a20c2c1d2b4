from importlib.resources import files
from pathlib import PurePath
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from albums.language import SIDES, AlbumError, Notes, without_notes
from albums.models import MAX_TEXT, SavedAlbum
from albums.parser import parse
from albums.rendering import AlbumRenderer
from core.text import NotTextError, is_visible, normalize, read_text, shorten
from core.translation import thousands

EXAMPLE = (files("albums") / "example.txt").read_text("utf-8")


def _side(label: StrOrPromise) -> forms.IntegerField:
    """It starts empty, so that a size that was chosen can be told from none."""
    widget = forms.NumberInput({"placeholder": gettext_lazy("Automatic"), "aria-describedby": "size-help"})
    return forms.IntegerField(label=label, min_value=SIDES[0], max_value=SIDES[-1], required=False, widget=widget)


def _check_length(text: str, name: str) -> None:
    # Notes are not counted, but looking for them in a text that is far too long would be slow.
    counted = text if len(text) > 2 * MAX_TEXT else without_notes(text)
    if (size := len(counted.encode())) > MAX_TEXT:
        wording = ngettext(
            "%(name)s is %(size)s byte long, and the site takes %(most)s.",
            "%(name)s is %(size)s bytes long, and the site takes %(most)s.",
            size,
        )
        raise forms.ValidationError(wording % {"name": name, "size": thousands(size), "most": thousands(MAX_TEXT)})


class AlbumForm(forms.Form):
    commands = forms.CharField(
        label=gettext_lazy("Commands"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 18, "spellcheck": "false", "autocapitalize": "off", "autocorrect": "off"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or a command file, in place of the text"), required=False, allow_empty_file=True
    )
    title = forms.CharField(label=gettext_lazy("Title"), max_length=80, required=False)
    # The name of an uploaded file, which stands in for a missing title.
    named = forms.CharField(max_length=80, required=False, widget=forms.HiddenInput)
    # The id of the album that is being copied, or for a game the address of its puzzle.
    copy_of = forms.CharField(required=False, widget=forms.HiddenInput)
    width = _side(gettext_lazy("Canvas width"))
    height = _side(gettext_lazy("Canvas height"))
    ovals = forms.ChoiceField(
        label=gettext_lazy("An oval’s x y w h are its"),
        choices=[
            ("centre", gettext_lazy("centre and radii, by default")),
            ("corner", gettext_lazy("top-left corner and full size")),
        ],
        required=False,
        help_text=gettext_lazy("If a file’s ovals land in the wrong place, it was probably written for corners."),
    )

    notes = Notes()
    fault: AlbumError | None = None
    album_renderer: AlbumRenderer | None = None
    displaced = ""  # what was typed in the box that a file took over

    def clean_title(self) -> str:
        try:
            return " ".join(normalize(self.cleaned_data["title"]).split())
        except NotTextError:
            raise forms.ValidationError(_("A title cannot hold control characters.")) from None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        name = _("“%(name)s”") % {"name": shorten(data["file"].name)} if data.get("file") else _("The text")
        try:
            text = self._read_commands()
            _check_length(text, name)
            # The notes stay in the text. In the fields they would count as chosen, and reach the next file too.
            album, self.notes = parse(text), Notes.read(text)
        except (NotTextError, AlbumError) as error:
            if isinstance(error, NotTextError) or error.faults[0].line is None:
                wording = _("%(name)s cannot be used: %(reason)s.")
                raise forms.ValidationError(wording % {"name": name, "reason": error}) from None
            self.fault = error
            wording = _("%(name)s has lines that cannot be read.")
            if data.get("file"):
                wording += " " + _("It has to be plain text, not a word processor’s rich text.")
            raise forms.ValidationError(wording % {"name": name}) from None
        album = album.with_ovals(self.oval_reading)
        file_name = " ".join(filter(str.isprintable, data.get("named", "").split()))
        title = next(filter(is_visible, (data.get("title", ""), file_name)), _("Untitled album"))
        width, height = self.notes.size
        self.album_renderer = AlbumRenderer(album, title, data.get("width") or width, data.get("height") or height)
        return data

    @property
    def oval_reading(self) -> str:
        return "corner" if self.notes.corners else self.cleaned_data.get("ovals") or "centre"

    @property
    def overridden_size(self) -> str:
        """The size that the text asks for, if another was chosen."""
        renderer = self.album_renderer
        if renderer and self.notes.size not in (Notes.size, (renderer.width, renderer.height)):
            return "{}×{}".format(*self.notes.size)
        return ""

    def unsaved_album(self) -> SavedAlbum:
        assert self.album_renderer
        text = without_notes(self.cleaned_data["commands"])
        return SavedAlbum.from_renderer(self.album_renderer, text, self.oval_reading)

    def _read_commands(self) -> str:
        """What is read goes back into the form too, because a browser forgets the file when the form returns."""
        data, typed = self.cleaned_data, self.data.get("commands", "")
        if upload := data.get("file"):
            taken = {"commands": read_text(upload.read()), "named": PurePath(upload.name).stem[:80], "copy_of": ""}
            self.displaced = typed if typed.split() not in ([], EXAMPLE.split()) else ""
        else:
            taken = {"commands": normalize(typed)}
        data.update(taken)
        self.data = dict(self.data.items()) | taken
        return taken["commands"]


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("What is wrong with it"), max_length=500, widget=forms.Textarea({"rows": 4})
    )
