"""Samples, networks and training for the three models."""
