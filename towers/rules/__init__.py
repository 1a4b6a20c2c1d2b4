"""The rules of towers, with no Django in them."""
