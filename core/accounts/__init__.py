"""Who is playing: guests, accounts, and the step from one to the other."""
