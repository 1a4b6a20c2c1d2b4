"""The rules of Square Lanterns, with no Django in them."""
