"""English word lists and the rules that depend on them."""
