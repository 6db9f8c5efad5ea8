"""Loading lessons from TOML files. Diagnostics and errors are written for the lesson's author."""
