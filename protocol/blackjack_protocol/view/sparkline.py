"""A series as one line of text."""

from collections.abc import Sequence

BLOCKS, ASCII_BLOCKS = "▁▂▃▄▅▆▇█", "_.-:=+*#"


def sparkline(points: Sequence[int | None], width: int, blocks: str = BLOCKS, scale: Sequence[int] = ()) -> str:
    """At most `width` of the points, evenly spaced. A null is a gap, and `scale` widens the range."""
    if len(points) > width:
        points = [points[index * (len(points) - 1) // (width - 1)] for index in range(width)]
    known = [point for point in (*points, *scale) if point is not None]
    low, high = min(known, default=0), max(known, default=0)
    return "".join(
        " " if point is None else blocks[(point - low) * 7 // (high - low) if high > low else 3] for point in points
    )
