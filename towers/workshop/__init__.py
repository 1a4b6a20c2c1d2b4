"""The workshop: paint or paste any board, and see its solution or the proof that it has none."""
