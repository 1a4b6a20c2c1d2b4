from pathlib import PurePath
from typing import Any

from django import forms

from albums.formats import Print
from albums.language import SIDES, AlbumError, parse
from albums.language.album import DEFAULT_SIDE
from albums.models import Report, SavedAlbum
from albums.shelf import gallery_text
from core.text import NotTextError, decode, shorten, tidy

MAX_TEXT = 65_536
EXAMPLE = {"commands": gallery_text("example")}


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
    width = _side("Canvas width")
    height = _side("Canvas height")
    ovals = forms.ChoiceField(
        label="An oval’s x y w h are its",
        choices=[("centre", "centre and radii"), ("corner", "top-left corner and full size")],
        required=False,
    )

    fault: AlbumError | None = None
    print: Print | None = None
    displaced = ""  # what was typed in the box that a file took over

    def clean_title(self) -> str:
        try:
            return " ".join(tidy(self.cleaned_data["title"]).split())
        except NotTextError:
            raise forms.ValidationError("A title cannot hold control characters.") from None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        upload = data.get("file")
        name = f"“{shorten(upload.name)}”" if upload else "The text"
        try:
            text = data["commands"] = decode(upload.read()) if upload else tidy(data.get("commands", ""))
        except NotTextError as error:
            raise forms.ValidationError(f"{name} cannot be read: {error}.") from None
        if upload:
            data["title"] = (
                data.get("title") or " ".join(filter(str.isprintable, PurePath(upload.name).stem.split()))[:80]
            )
            self._keep_upload(text)
        if (size := len(text.encode())) > MAX_TEXT:
            raise forms.ValidationError(f"{name} is {size:,} bytes long, and the site takes {MAX_TEXT:,}.")
        try:
            album = parse(text)
        except AlbumError as error:
            if error.faults[0].line is None:
                raise forms.ValidationError(f"{name} cannot be used: {error}.") from None
            self.fault = error
            raise forms.ValidationError(f"{name} has lines that cannot be read.") from None
        album = album.with_corner_ovals() if data.get("ovals") == "corner" else album
        size_given = (data.get("width") or DEFAULT_SIDE, data.get("height") or DEFAULT_SIDE)
        self.print = Print(album, data.get("title") or "Untitled album", *size_given)
        return data

    def unsaved(self, shown: Print) -> SavedAlbum:
        return SavedAlbum(
            title=shown.title,
            width=shown.width,
            height=shown.height,
            snapshots=len(shown.album.snapshots),
            text=self.cleaned_data["commands"],
            ovals=self.cleaned_data["ovals"] or "centre",
        )

    def _keep_upload(self, text: str) -> None:
        """A browser forgets the file when the form comes back, so its text takes over the box."""
        typed = "".join(self.data.get("commands", "").split())
        self.displaced = self.data["commands"] if typed not in ("", "".join(EXAMPLE["commands"].split())) else ""
        self.data = {
            **dict(self.data.items()),
            "commands": text,
            "title": self.cleaned_data["title"] or self.data.get("title"),
        }


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["reason"]
        widgets = {"reason": forms.Textarea({"rows": 4})}
