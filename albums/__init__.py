"""Albums: pictures written as commands, and games kept as pictures."""
