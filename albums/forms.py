from pathlib import PurePath
from typing import Any

from django import forms

from albums.formats.renderer import AlbumRenderer
from albums.initial_data import builtin_commands
from albums.language import SIDES, AlbumError, parse
from albums.language.album import CORNER_NOTE, DEFAULT_SIDE, declares_corners
from albums.models import Report, SavedAlbum
from core.decoding import NotTextError, normalize, read_text
from core.text import is_visible, shorten

MAX_TEXT = 65_536
EXAMPLE = {"commands": builtin_commands("example")}


def _side(label: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=SIDES[0], max_value=SIDES[-1], initial=DEFAULT_SIDE, required=False
    )


class AlbumForm(forms.Form):
    commands = forms.CharField(
        required=False, strip=False, widget=forms.Textarea({"rows": 18, "spellcheck": "false", "autocapitalize": "off"})
    )
    file = forms.FileField(label="Or a command file, in place of the text", required=False, allow_empty_file=True)
    title = forms.CharField(max_length=80, required=False)
    named = forms.CharField(max_length=80, required=False, widget=forms.HiddenInput)  # the file, for want of a title
    width = _side("Canvas width")
    height = _side("Canvas height")
    ovals = forms.ChoiceField(
        label="An oval’s x y w h are its",
        choices=[("centre", "centre and radii"), ("corner", "top-left corner and full size")],
        required=False,
    )

    fault: AlbumError | None = None
    album_renderer: AlbumRenderer | None = None
    displaced = ""  # what was typed in the box that a file took over

    def clean_title(self) -> str:
        try:
            return " ".join(normalize(self.cleaned_data["title"]).split())
        except NotTextError:
            raise forms.ValidationError("A title cannot hold control characters.") from None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        name = f"“{shorten(data['file'].name)}”" if data.get("file") else "The text"
        try:
            self._read_commands()
            if (size := len(data["commands"].encode())) > MAX_TEXT:
                raise forms.ValidationError(f"{name} is {size:,} bytes long, and the site takes {MAX_TEXT:,}.")
            album = parse(data["commands"])
        except (NotTextError, AlbumError) as error:
            if isinstance(error, NotTextError) or error.faults[0].line is None:
                raise forms.ValidationError(f"{name} cannot be used: {error}.") from None
            self.fault = error
            advice = " It has to be plain text, not a word processor’s rich text." if data.get("file") else ""
            raise forms.ValidationError(f"{name} has lines that cannot be read.{advice}") from None
        album = album.with_corner_ovals() if data.get("ovals") == "corner" else album
        file_name = " ".join(filter(str.isprintable, data.get("named", "").split()))
        title = next(filter(is_visible, (data.get("title", ""), file_name)), "Untitled album")
        self.album_renderer = AlbumRenderer(
            album, title, data.get("width") or DEFAULT_SIDE, data.get("height") or DEFAULT_SIDE
        )
        return data

    def unsaved_album(self) -> SavedAlbum:
        drawn = self.album_renderer
        assert drawn
        return SavedAlbum(
            title=drawn.title,
            width=drawn.width,
            height=drawn.height,
            snapshots=len(drawn.album.snapshots),
            text=self.cleaned_data["commands"],
            ovals=self.cleaned_data["ovals"] or "centre",
        )

    def _read_commands(self) -> None:
        """What is read goes back into the form too, because a browser forgets the file when the form returns."""
        data, typed = self.cleaned_data, self.data.get("commands", "")
        if upload := data.get("file"):
            taken = {"commands": read_text(upload.read()), "named": PurePath(upload.name).stem[:80]}
            self.displaced = typed if typed.split() not in ([], EXAMPLE["commands"].split()) else ""
        else:
            taken = {"commands": normalize(typed)}
        if declares_corners(taken["commands"]):
            taken |= {
                "commands": taken["commands"].rstrip().removesuffix(CORNER_NOTE).removesuffix("\n"),
                "ovals": "corner",
            }
        data.update(taken)
        self.data = dict(self.data.items()) | taken


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["reason"]
        widgets = {"reason": forms.Textarea({"rows": 4})}
