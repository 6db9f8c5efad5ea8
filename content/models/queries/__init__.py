"""Questions about an update's variables. Each is written once, and works with every update.

`resolver` turns a query's text into `Question`s, and `model.QueryModel` joins their steps to the
update's, so that the rest of the tutor sees one ordinary `Model`.
"""
