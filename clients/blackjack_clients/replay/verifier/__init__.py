"""The checks behind `verify`. The name differs so that the function and the package cannot hide each other."""
