"""Checks that take a document's own habits as the rule."""
