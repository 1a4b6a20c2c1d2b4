"""The solver for toggle puzzles from elsewhere.

`reader` turns text into a `problem`, `answer` solves it, `repairs` explains a failure, and `wording` puts all that into
words. The page adds a setup, which is a problem as its address holds it.
"""
