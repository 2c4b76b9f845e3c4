"""A module for each kind that has its own pages. Each sets `PAGE` to a `KindPage`, and is found by being here.

A module whose name starts with `_` is a helper. A kind with no module is shown with the defaults of `KindPage`.
"""
