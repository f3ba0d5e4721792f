"""What marks the narrative of an annual report. Trained weights depend on the order here."""

from ...lang.words import word_set

SECTION_KINDS = (
    "chairman s",
    "chief",
    "highlights",
    "business",
    "operating",
    "financial r",
    "front",
)
"""Sections, by the start of their standard label."""
CUES = {
    "i": word_set("i my"),
    "we": word_set("we our us"),
    "greeting": word_set("pleas delight dear"),
    "thanks": word_set("thank behalf"),
    "dividend": word_set("dividend"),
}
LANDMARKS = {
    "chairman's heading": r"chair\w*\W{0,2}s? (?:statement|letter|review|report|intro)",
    "executive's heading": r"(?:executive|officer|ceo)\W{0,2}s? (?:statement|letter|review|report)",
    "chairman's name": r"chairman(?!\W{0,2}s\b)",
    "executive's name": r"chief executive(?: officer)?(?!\W{0,2}s\b| o)",
    "highlights": r"highlights",
    "outlook": r"outlook|prospects",
    "glance": r"at a glance",
    "contents": r"contents",
    "strategy": r"strategy",
    "model": r"business model",
    "dividend": r"dividend",
}
