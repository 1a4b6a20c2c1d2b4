"""The flow that every game shares: read the position, check the run, draw, record, hint, restart."""
