class PositionConverter:
    """A position in an address: hexadecimal, with cell 0 in the lowest bit."""

    regex = "[0-9a-fA-F]+"

    def to_python(self, value: str) -> int:
        return int(value, 16)

    def to_url(self, value: int) -> str:
        return f"{value:x}"
