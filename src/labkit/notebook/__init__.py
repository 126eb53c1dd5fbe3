"""Notebooks as typed cells: reading what a student saved, and rebuilding it for a run."""
