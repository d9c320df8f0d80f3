"""Lessons: `reading` shows them, `play` grades a learner's moves, and `progress` keeps what those have earned."""

from mljudge.services.lessons.reading import every, named, teaser

__all__ = ["every", "named", "teaser"]
