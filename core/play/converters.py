class PositionConverter:
    """A position in an address: hexadecimal, with cell 0 in the lowest bit."""

    regex = "[0-9a-fA-F]+"

    def to_python(self, value: str) -> str:
        """Keeps the text as it was typed, because a game's decorator on the page's view may rely on that."""
        return value

    def to_url(self, value: int) -> str:
        return f"{value:x}"
