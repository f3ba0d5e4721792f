"""Words after which a noun is likely, for the languages that have no finder of noun phrases."""

from .words import word_set

BEFORE_NOUNS = {
    "ca": word_set("el la els les l un una del dels al als"),
    "es": word_set("el la los las un una unos unas del al su sus este esta"),
    "fr": word_set("le la les l un une des du au aux son sa ses leur leurs ce cette ces d"),
    "it": word_set("il lo la l i gli le un una uno del della dei delle dell al alla nel nella"),
    "nl": word_set("de het een deze dit"),
    "pt": word_set("o a os as um uma do da dos das no na nos nas ao pelo pela"),
}
CAPITALIZE_NOUNS = word_set("de lb")
