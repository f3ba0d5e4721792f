"""Learned weights of concepts and sentences."""

from .prediction import Salience, salience, saliences

__all__ = ["Salience", "salience", "saliences"]
