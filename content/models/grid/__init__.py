"""The grid model: any prior and likelihood, over a list or a range of candidate values.

`inputs` reads a `Grid`. A few values make an ordinary Bayes table (`table`). Any more, or a
continuous range, are computed on arrays (`numerical`).
"""

from content.models.grid.base import GridModel

__all__ = ["GridModel"]
