"""Exact expected values, from public state alone. Importing this loads NumPy.

Only `expected_values` is promised to other programs.
"""

from .advice import advise, advise_turn, expected_values

__all__ = ["advise", "advise_turn", "expected_values"]
