"""The curator's admin site: its door, its front page and the Curators group."""
