"""The guided route of /solve: from a kind of problem, to its inputs, to a query.

`menu` lists the kinds. `route.follow_route` replays a learner's replies through `forms` and
`questions`, and returns the next `Prompt` or the complete request.
"""
