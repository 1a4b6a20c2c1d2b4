"""A form that is sent twice is acted on once, and gets the same answer both times."""
