"""Lights Out boards as people write them elsewhere. `reader` is the way in, and goes through these in turn.

`labels` and `names` take away row numbers and code, and `lines` splits what is left into `cells`. `sections` cuts that
at ruled lines. `spelling` and `marks` find the two marks that are the lights. `layout` gathers the rows into `blocks`,
and passes over a line only if `headings` finds that it cannot be a mistyped row.
"""
