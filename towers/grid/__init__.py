"""Light Grid: the classic square board, to be put out."""
