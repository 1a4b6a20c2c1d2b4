import re
from html import unescape


def editor_fields(page):
    """What a browser would send from the album form, as it was served."""
    inputs = {field["name"]: field.get("value", "") for field in page.having("name", "input")}
    commands = unescape(re.search(r'<textarea name="commands".*?>\n(.*?)</textarea>', page.text, re.DOTALL)[1])
    ovals = next((option["value"] for option in page.having("selected", "option")), "centre")
    return inputs | {"commands": commands, "ovals": ovals}
