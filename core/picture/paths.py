from core.picture.svg import paths

__all__ = ["paths"]
