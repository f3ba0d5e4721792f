"""The words with which questions ask, and what kind of answer each asks for."""

from .words import word_set

PERSON, TIME, AMOUNT, PLACE, REASON, THING = KINDS = range(6)

# For each language, phrases in the order of KINDS. The longest at the earliest place counts.
_ASKING = {
    "en": (
        "who, whom, whose",
        "when, what year, which year, what date, what day, what time, what month, what century",
        "how many, how much, how long, how old, how far, how big, how large, how high, how tall, "
        "how often, how fast, what percentage, what percent, what share, what number, what age",
        "where, what country, which country, what city, which city, what state, which state",
        "why, how",
        "what, which",
    ),
    "de": (
        "wer, wen, wem, wessen",
        "wann, welchem jahr, welches jahr, welchem tag, welchem datum, welchem jahrhundert",
        "wie viel, wie viele, wie vielen, wieviel, wie lange, wie alt, wie weit, wie groß, "
        "wie hoch, wie oft",
        "wo, woher, wohin, welchem land, welches land, welcher stadt, welche stadt",
        "warum, weshalb, wieso, wodurch, wie",
        "was, welche, welcher, welches, welchen, welchem, womit, wofür, worauf, woraus, wovon",
    ),
    "es": (
        "quién, quiénes",
        "cuándo, qué año, qué fecha, qué día, qué siglo",
        "cuánto, cuánta, cuántos, cuántas, qué porcentaje, qué edad",
        "dónde, adónde, qué país, qué ciudad",
        "por qué, cómo",
        "qué, cuál, cuáles",
    ),
    "fr": (
        "qui",
        "quand, quelle année, quelle date, quel jour",
        "combien, quel âge, quel pourcentage",
        "où, quel pays, quelle ville",
        "pourquoi, comment",
        "que, quoi, quel, quelle, quels, quelles",
    ),
    "it": (
        "chi",
        "quando, che anno, quale anno",
        "quanto, quanta, quanti, quante",
        "dove, quale paese, quale città",
        "perché, come",
        "che, cosa, qual, quale, quali",
    ),
    "nl": (
        "wie",
        "wanneer, welk jaar",
        "hoeveel, hoe lang, hoe oud, hoe groot",
        "waar, welk land, welke stad",
        "waarom, hoe",
        "wat, welk, welke",
    ),
    "pt": (
        "quem",
        "quando, que ano, qual ano",
        "quanto, quanta, quantos, quantas",
        "onde, que país, que cidade",
        "por que, porquê, como",
        "que, qual, quais",
    ),
    "ru": (
        "кто, кого, кому, кем, чей, чья, чье, чьи, как зовут, как звали",
        "когда, каком году, каком веке, какой день, какого числа",
        "сколько, скольких, как долго, как часто, какой процент, какое количество",
        "где, куда, откуда, какой стране, каком городе",
        "почему, зачем, как",
        "что, чего, чем, какой, какая, какое, какие, каких, каком, какого, каким, какую, каков",
    ),
}
QUESTION_WORDS = {
    lang: {phrase: kind for kind, phrases in zip(KINDS, own) for phrase in phrases.split(", ")}
    for lang, own in _ASKING.items()
}

MONTHS = word_set(
    """january february march april june july august september october november december januar
    februar märz juni juli oktober dezember enero febrero marzo abril mayo junio julio agosto
    septiembre octubre noviembre diciembre января февраля марта апреля мая июня июля августа
    сентября октября ноября декабря"""
)
NUMBERS = word_set(
    """two three four five six seven eight nine ten eleven twelve twenty thirty hundred thousand
    million billion half dozen zwei drei vier fünf sechs sieben acht neun zehn dos tres cuatro cinco
    seis siete ocho nueve diez два две три четыре пять шесть семь восемь девять десять"""
)
