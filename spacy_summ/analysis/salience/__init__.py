"""Learned weights of concepts and sentences."""
