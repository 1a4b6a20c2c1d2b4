class PositionConverter:
    """A position in an address: hexadecimal, with cell 0 in the lowest bit."""

    regex = "[0-9a-fA-F]+"

    def to_python(self, value: str) -> str:
        """Left as text, which is how a game's own decorator on the page's view was promised it."""
        return value

    def to_url(self, value: int) -> str:
        return f"{value:x}"
