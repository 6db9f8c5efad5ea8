"""The `formula` model, whose steps a lesson's author writes in the bounded grammar."""
