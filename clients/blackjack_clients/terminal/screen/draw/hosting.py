from .bars import draw_badges

__all__ = ["draw_badges"]
