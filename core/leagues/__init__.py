"""Private boards for friends, a family or a class."""
