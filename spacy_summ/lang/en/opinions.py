"""Model-written English words that take a side, whatever the subject."""

from ..words import word_set

PRAISE = word_set(
    """love loved loves loving great good best excellent awesome amazing fantastic wonderful perfect
    perfectly brilliant superb outstanding terrific fabulous nice nicely lovely happy pleased
    satisfied delighted thrilled impressed recommend recommended recommending favorite favourite
    adore enjoy enjoyed glad incredible beautifully flawlessly exceeded happier charm"""
)
MERITS = word_set(
    """friendly helpful delicious tasty yummy fresh comfortable comfy sturdy easy beautiful cute
    reliable attentive affordable quick quickly durable quiet"""
)
"""Praise that says what for."""
FAULTS = word_set(
    """bad worst worse terrible horrible awful poor poorly disappointed disappointing disappointment
    useless waste junk hate hated annoying rude dirty overpriced expensive broke broken breaks break
    cracked cracks crack snapped leaks leak leaked leaking died dies dead stopped stops quit fails
    failed fail failure crashes crashed freezes froze stuck jams jammed damaged defective faulty
    flimsy missing wrong late slow noisy loud overheats drains rusted tore ripped apart
    problem problems issue issues error errors bug complaint complaints refund returned returning
    unfortunately difficult uncomfortable"""
)
VAGUE = word_set(
    """absolutely highly totally definitely super truly simply pretty star stars product item thing
    purchase purchased buy bought works work worked working owned got place overall experience
    expected expectations far exactly wanted needed"""
)
"""These name no point of their own."""
OCCASION = (
    r"(?:I|We) (?:just |recently |also )?(?:ordered|bought|purchased|got|had the|went|came|visited"
    r"|stopped)\b(?!.*\b(?:but|twice|wrong|only|instead)\b)"
)
"""How the writer came by the thing, which is no point about it."""
NEGATIONS = word_set("not n't no never cannot nothing none nobody neither nor hardly barely")
OPPOSITES = """
    keep keeping open opening stay remain retain save|close closing closed shut remove scrap end
    support favour favor approve agree accept allow yes|oppose against reject disagree ban
    more raise increase higher expand bigger larger add|less fewer lower reduce cut decrease smaller
    earlier early sooner|later late
    longer long|shorter short
    hot warm warmer|cold cool colder
    big large loose|small tight tiny
    cheap cheaper|expensive dear
    fast faster|slow slower
    bright brighter light|dim darker dark heavy
    rose rise gained grew won|fell fall dropped shrank lost
"""
"""On each line, the two sides of one question."""
