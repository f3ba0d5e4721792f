"""Rhetorical Structure Theory: elementary discourse units (EDUs), and a tree over them."""

from .storage import Discourse, store_discourse, stored_discourse
from .tree import Tree

__all__ = ["Discourse", "Tree", "store_discourse", "stored_discourse"]
