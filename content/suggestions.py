"""Suggesting a replacement for an unknown name in a lesson file."""

from collections.abc import Sequence
lazy from difflib import get_close_matches


def suggest_name(name: str, known_names: Sequence[str]) -> str:
    """Return a sentence that tells the author what to write instead of `name`."""
    if name.endswith("ies") and (singular := f"{name.removesuffix('ies')}y") in known_names:
        return f"Did you mean {singular}?"
    if matches := get_close_matches(name.lower(), known_names, 1):
        return f"Did you mean {matches[0]}?"
    return f"Choose from {', '.join(known_names)}." if known_names else "Remove it."
