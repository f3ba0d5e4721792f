"""What ties a sentence to its place in a paper."""

import re

PAPER = r"(?:paper|article|work|study|report|note|chapter|thesis|survey|research|contribution)"
POINTER = re.compile(
    r"\b(?:tables?|tab\.|fig(?:ure)?s?\.?|(?:sub)?sections?|sect?\.|equations?|eqn?s?\.?|chapters?"
    r"|algorithms?|theorems?|lemmas?|examples?|formula[es]?|footnotes?|appendix|steps?|rows?"
    r"|columns?|definition)[\s~]*(?:[(\\]|\d|(?-i:[A-Z]|[IVX]+)\b|\?\?)|§|\bappendix\b"
    r"|\b(?:this|next|previous|last|preceding|following|later|earlier|above) (?:sub)?(?:sections?"
    r"|tables?|figures?|equations?|examples?|formulas?)\b|\bin the (?:table|figure|equation)\b"
    r"|\bas follows\b|\bthe following\b|\b(?:above|below)\b(?! (?:\d|chance|the|a|an)\b)"
    r"|\b(?:presented|described|discussed|mentioned|shown|defined) (?:later|earlier|before|next)\b"
    r"|\b(?:first|second|third|final) section\b|\baforementioned\b"
    r"|\b(?:rest|remainder) of (?:the|this) (?:paper|article)"
    r"|\b(?:in|of|by|from|see|to) \(\d{1,2}[a-z]?\)",
    re.IGNORECASE,
)
BACK_MATTER = re.compile(
    r"\b(?:thanks?|grateful|acknowledges?|(?:was|is) (?:\w+ )?(?:supported|funded) (?:in part )?by"
    r"|future (?:work|research)|in the future|we (?:plan|hope|intend|would like)|copyright"
    r"|proceedings of|permission to|let us|^let|note that|recall that|we (?:can )?see"
    r"|we (?:close|conclude|end) (?:with|by))\b"
    r"|https?:|www\.|\w@\w+\.|©",
    re.IGNORECASE,
)
RUN_ON = re.compile(
    r"[a-z\d] (?:We|The|In|This|Our|For|To) [a-z]|(?:[a-z]{2}|\))\.\d* ?[A-Z][a-z]"
    r"|[a-z] \d\.\d(?:\.\d)? [A-Z][a-z]+ [A-Z]"
    r"|\b(?:the|a|an|of|and|or|to|in|by|with|e\.g|i\.e|cf|vs)\s*\.$"
)
GOVERNS_MARK = re.compile(
    r"(?:^|\b(?:in|by|of|from|to|with|see|and|or|as|like|unlike|following|than|on|e\.g\.|cf\.),?"
    r"|[,;])\s*$",
    re.IGNORECASE,
)
LEANS = re.compile(
    r"(?:both|the (?:first|second|third|last))\b"
    rf"|(?:\S+ ){{0,7}}(?:these|both cases|such (?!as|that)|the (?:latter|former)|this"
    rf"(?! {PAPER})\b)",
    re.IGNORECASE,
)
OPEN_HYPHEN = re.compile(r"(?<=\w-) (?!(?:and|or|to)\b)(?=\w)")
OWN_METHOD = re.compile(
    r"the (?:\w+ )?(?:approach|method|model|system|algorithm|framework|technique|program)\b",
    re.IGNORECASE,
)
