"""Lanterns drawn in rectangles and ovals, with no Django in them."""
