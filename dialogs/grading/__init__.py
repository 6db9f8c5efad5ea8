"""Grading parsed answers. It returns codes and values, which `dialogs.views` words."""
