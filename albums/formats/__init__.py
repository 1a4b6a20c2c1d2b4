"""Albums as files, with no Django in them."""
