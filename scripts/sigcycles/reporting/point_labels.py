"""Put names beside the points of a plot so that nothing overlaps."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

Point = tuple[float, float]

# Offsets in points, and the corner of the text that goes there.
_PLACES = [
    (5 * dx, 4 * dy, "left" if dx > 0 else "right", {1: "bottom", 0: "center", -1: "top"}[dy])
    for dy in (0, -1, 1)
    for dx in (1, -1)
] + [(0, -6, "center", "top"), (0, 6, "center", "bottom")]


def label_points(
    axes: Axes,
    points: Sequence[Point],
    texts: Sequence[str],
    colours: Sequence[str],
    obstacles: Sequence[Point],
) -> None:
    """Earlier points come first, and one with no free place goes unnamed. The layout is final."""
    taken = [Bbox([xy, xy]).padded(3) for xy in axes.transData.transform(obstacles)]
    frame = axes.get_window_extent()
    for point, text, colour in zip(points, texts, colours, strict=True):
        for dx, dy, horizontal, vertical in _PLACES:
            label = axes.annotate(text, point, (dx, dy), textcoords="offset points")
            label.set(ha=horizontal, va=vertical, fontsize=6.5, color=colour)
            label.set_bbox({"facecolor": "white", "linewidth": 0, "pad": 0})  # over any line
            box = label.get_window_extent().padded(1)
            if frame.count_contains(box.corners()) == 4 and not box.count_overlaps(taken):
                taken.append(box)
                break
            label.remove()
