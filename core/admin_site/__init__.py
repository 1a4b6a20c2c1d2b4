"""The curator's admin site: its sign-in, its front page and the Curators group."""
