"""Actions: what a command, a button or a typed button label asks the tutor to do.

An action encodes to `verb` or `verb:argument`. Buttons already sent hold that text and cannot be
migrated, so a verb and its argument format never change.
"""
