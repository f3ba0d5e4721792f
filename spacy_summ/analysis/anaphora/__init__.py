"""Coreference chains from tags and a dependency parse."""

from .resolver import can_resolve, resolve
from .storage import Chains, store_chains, stored_chains

__all__ = ["Chains", "can_resolve", "resolve", "store_chains", "stored_chains"]
