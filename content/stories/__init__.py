"""Reading the numbers that a story shows, and comparing their answer with the model's."""
