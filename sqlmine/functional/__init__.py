"""Functional dependencies and keys of an ordinary table. docs/dependencies.md explains them."""
