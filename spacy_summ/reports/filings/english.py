"""The language of annual reports and of the forms filed with the SEC. Patterns ignore case."""

import re
from functools import partial

from ...lang.words import word_set

_pattern = partial(re.compile, flags=re.IGNORECASE)

# Headings
DISCUSSION = _pattern(
    r"management\W{0,2}s? discussion|^item \w+\W+operating and financial review and prospects"
    r"|^item 7\b\W*(?:management|$)"
)
NOTES = _pattern(r"^notes? (?:to|\d)")
COMPANY_WIDE = _pattern(r"\b(?:consolidated|total company|liquidity|capital resources)\b")
SEGMENT = _pattern(r"\b(?:segment|division)$")
MEASURE = _pattern(
    r"\b(?:revenues?|sales|income|earnings|loss|profit|margin|expenses?|costs?|charges?|tax(?:es)?"
    r"|impairments?|cash|debt|dividends|backlog|amortization|depreciation)\b"
)
BUSINESS = _pattern(r"^item \w+\W+(?:(?:description of )?business|information on the company)")
STATEMENT = _pattern(
    r"\b(?:(statements? of (?:consolidated )?(?:operations|income|earnings)"
    r"|(?:income|earnings) statements?)"
    r"|(statements? of (?:consolidated )?cash flows?|cash flows? statements?)"
    r"|(balance sheets?|statements? of (?:consolidated )?financial (?:position|condition)))\b"
)
"""Each of the three main statements is a group."""
SIGNATURES = _pattern(r"signatures?")
EXHIBIT = _pattern(r"exhibit \d[\d.]*(?:\(\w+\))*$")
HIGHLIGHTS = _pattern(r"highlights|overview|summary|consolidated results|^results of operations")
PROSPECTS = _pattern(r"outlook|trends|prospects|guidance|environment|strategy")
ABOUT_AMOUNTS = _pattern(r"outlook|guidance|capital (?:expenditure|spending|investment)|investing")
CAUTIONS = _pattern(r"forward.looking|cautionary|safe harbor|registered public accounting")
EXHIBITS = _pattern(r"\bexhibits?\b|^signatures?$")
FORMALITIES = _pattern(
    rf"{CAUTIONS.pattern}|{EXHIBITS.pattern}|executive officers"
    r"|^item \w+\W+directors|available information|incorporated by reference|table of contents"
    r"|controls and procedures|^certification|power of attorney"
)
"""Sections that no summary draws on."""
TECHNICALITIES = _pattern(
    r"accounting (?:polic|estimate|pronounce|standard|guidance)|critical accounting|non-gaap"
    r"|off.balance|contractual obligations|guarantor|reconciliation|basis of|^metrics|market risk"
    r"|cash requirements|contingen|hedging|credit rating|defined terms|glossary"
)
GENERAL_HEADING_WORDS = word_set(
    """item part management discussion analysis financial condition results result operations
    operating overview summary executive highlights consolidated fiscal year years compared
    comparison versus vs v ended performance business total net revenue revenues sales income
    earnings loss profit gross margin expenses expense cost costs cash flow flows liquidity capital
    resources activities sources uses review key company our general selling administrative
    research development taxes tax provision share per s md statements statement months quarter
    two three annual over change changes continuing before income other interest marketing
    outlook environment strategy trends recent developments significant factors affecting
    update geography product products category segment segments reportable
    introduction commentary snapshot investing financing provided used position"""
)
"""A heading with any other word may name a segment or a product."""

# Rows
REVENUE_ROW = _pattern(
    r"(?:(?:total|net|consolidated|operating|group) ){0,3}(?:revenues?|sales|turnover)"
    r"(?:,? net(?: of interest expense)?| (?:and|&) (?:other )?(?:operating )?(?:revenues?|income)"
    r"| to customers|, total)?|total .{0,20} revenues?"
)
NET_INCOME_ROW = _pattern(
    r"(?:consolidated )?net(?: ?/? ?\(?(?:income|earnings|loss|profit)\)?){1,2}"
    r"(?: (?:attributable|available|applicable) to (?!.*(?:non-?controlling|minority|redeemable)).*"
    r"| (?:including|before allocation to) non-?controlling.*)?"
    r"|(?:\(?(?:income|earnings|loss|profit)\)? ?/? ?){1,2} attributable to"
    r" (?!.*(?:non-?controlling|minority|redeemable|participating|discontinued)).*"
    r"|\(?(?:profit|loss)\)?(?: ?/? ?\(?(?:loss|profit)\)?)? for the (?:financial )?year"
)
OPERATING_ROW = _pattern(
    r"(?:total )?operating(?: ?/? ?\(?(?:income|earnings|loss|profit)\)?){1,2}"
    r"|(?:\(?(?:income|earnings|loss)\)? ?/? ?){1,2} from operations"
)
PER_SHARE_ROW = _pattern(
    r"^(?!.*(?:weighted|shares\b|adjusted|basic$))(?=.*diluted).*(?:per (?:\w+ )?share|eps)"
)
CASH_ROW = _pattern(r"(?:net |total )?cash .{0,45}operati(?:ng activities|ons)")

CHANGES_GROUP = _pattern(r"\b(?:changes?|increases?|decreases?)\W+(?:\w+\W+)?in\b")
"""Over rows that name a balance and give its change."""

# Sentences
_REVENUE = r"(?:revenues?|(?<!of )sales(?!,| and marketing)|turnover)"
_PROFIT = (
    r"(?:net (?:income|earnings|loss)|operating (?:income|profit|loss|earnings|margin)"
    r"|(?:income|earnings|loss) from (?:continuing )?operations|per (?:diluted )?share|eps\b"
    r"|gross (?:margin|profit)|ebit|income before)"
)
REVENUE = _pattern(rf"^(?:(?!cost)\S+ ){{0,9}}{_REVENUE}\b")
PROFIT = _pattern(rf"^(?:\S+ ){{0,7}}{_PROFIT}")
COSTS = _pattern(r"^(?:\S+ ){0,8}(?:expenses?|costs?|charges?|tax rate|impairments?)\b")
CASH = _pattern(
    r"\bcash (?:flows? |was )?(?:provided|generated|used|from)\b.{0,25}operati|operating cash flow"
    r"|free cash flow|cash,? (?:and )?(?:cash )?equivalents.{0,60}(?:totaled|was|were|of) \$"
    r"|\b(?:repurchased|returned|paid)\b.{0,60}(?:shares|stock|dividends|shareholders)"
)
OUTLOOK = _pattern(
    r"\b(?:we|the company|management) (?:\w+ ){0,2}(?:expects?|anticipates?|plans?|projects?"
    r"|forecasts?|intends?)\b|\b(?:is|are) (?:\w+ )?expected to\b|\bour (?:outlook|guidance)\b"
)
RISK = _pattern(r"\b(?:could|may|might|can|would|risks?|depends?|subject to|face)\b")
RISK_TITLE = _pattern(r"^(?!risks?\b).*\b(?:could|may|might|can|we|us|is|are|has|have)\b")
"""A heading that states a risk, unlike "Risks Related to Our Business"."""
RISK_PREAMBLE = _pattern(
    r"\bnot (?:the only|\w+ known|exhaustive)|\bcarefully consider|\brisk factors\b"
)
IDENTITY = _pattern(
    r"^(?!.*segment)(?:(?:\S+ ){1,12}|\S+ .{,200}\),? )(?:is|are) (?:an?|one of|the)\b"
    r"|^(?!.*segment)(?:\S+ ){1,6}(?:designs?|develops?"
    r"|manufactures?|operates?|provides?|sells?|makes?)\b|^our (?:principal|primary|core) business"
)
WHOLE_COMPANY = _pattern(
    rf"^(?:(?:in|for|during|on) [^,]{{0,25}}, )?(?:\S+ (?:inc\.|corporation|plc) )?"
    r"(?:the (?:in|de)crease in )?"
    r"(?:(?:our|the company['’]s|total|consolidated|net|worldwide|diluted) )*"
    rf"(?:{_REVENUE}|{_PROFIT}|earnings)\b"
    r"(?! (?:for|from|in|of|at) (?:the |our )?(?!fiscal|FY)(?-i:[A-Z]))"
)
"""A measure with nothing to narrow it."""
CHANGE = _pattern(
    r"\b(?:(?:in|de)creased?|grew|growth|rose|fell|declined?|improved|higher|lower"
    r"|up(?! to)|down|flat)\b"
)
COMPARISON = _pattern(
    r"\b(?:compared (?:to|with)|versus)\b|\d{4},? and \W?\d|and \W?\d.* and \d{4}\b"
)
NET_INCOME = _pattern(r"^(?:\S+ ){0,7}net (?:income|earnings|loss)")
REFERS_BACK = _pattern(r"\b(?:these|those|such(?! as)|similar|this (?!year))\b")
CAUSE = _pattern(
    r"\b(?:due (?:\w+ )?to|driven (?:\w+ )?by|reflect(?:s|ed|ing)|as a result of|because"
    r"|attributable to (?!the company)|result(?:ed|ing) from|led by|fueled by)\b"
)
RATE = _pattern(r"\d ?(?:%|percent)")
FIGURE = _pattern(r"[$£€] ?[\d,.]*\d|[\d.]*\d(?= ?(?:%|percent))")
FILLING = _pattern(r"^(?:in|for|during) [^,]{0,25}, |\b(?:the|our|total|consolidated|fiscal)\b")
"""Words before a change that do not say what changed."""
AMOUNT = _pattern(r"[$£€] ?\d|\d ?(?:%|percent|basis points)")
BARE_CHANGE = _pattern(
    r"^(?:(?:the|this|these|that|such) "
    r"(?:(?:overall|net|remaining|year-over-year|\S*\d\S*|[mb]illion) )*"
    r"(?:(?:in|de)creases?|declines?|growth|changes?|improvements?|reductions?|results?|impacts?)\b"
    r"(?! (?:in|of|to) (?!(?:fiscal )?\d{4}))"
    r"|(?:excluding|partially offsetting|offsetting) (?:th|such))"
)
"""Such as "The increase was due to", which does not say what increased."""
POINTER = _pattern(
    r"^(?:please |also )?(?:see|refer)\b|\b(?:see|refer to) (?:also )?(?:the |our )?[\"“]?"
    r"(?:notes?|items?|parts?|pages?|sections?|discussion|risk factors)\b"
    r"|\b(?:in|under|within) (?:the )?[\"“]?(?:notes?|items?|parts?) [\dI]"
    r"|\bform (?:10|8|20)-[kqf]"
    r"|\bfor (?:\w+ ){0,2}(?:information|details?|discussion)\b|\bin conjunction with\b"
    r"|\b(?:following|below|above|preceding) (?:tables?|charts?|discussion|graph)|\bas follows\b"
    r"|\b(?:tables?|discussed|described|noted|shown|presented|summarized|mentioned|outlined|forth) "
    r"(?:\w+ ){0,3}(?:below|above|herein|elsewhere)\b|\bby reference\b|\bthe following\b"
    r"|\bunless (?:the context|otherwise (?:indicated|noted|specified|stated))|\bwww\."
)
"""A sentence that sends the reader to another place, or says how to read the report."""
ANNOUNCEMENT = _pattern(r"\b(?:following|as follows|highlights)\b")
GERUND = _pattern(r"(?!during)\w+ing ")
ROUTINE = _pattern(
    r"\b(?:consists?|consisted|comprised?) (?:\w+ )?of\b|\b(?:is|are) (?:defined|calculated|recogni"
    r"[sz]ed|recorded|based on|included)\b|\bwe (?:define|calculate|use|recogni[sz]e|record)\b"
    r"|\bsufficient to\b|\bmaterial (?:adverse )?(?:impact|effect)|\bto be recogni[sz]ed"
    r"|^(?:\S+ ){0,6}(?:includes?|represents?)\b"
    r"|\bdo(?:es)? not (?:expect|anticipate)|\bwe believe\b|\bmetrics?\b"
    r"|\bincorporated (?:in|under)"
)
"""Definitions and assurances that every year's report repeats."""

THEME_NAMES = (
    "The business",
    "Revenue",
    "Profit",
    "Costs and other items",
    "Cash",
    "Outlook",
    "Risks",
)

ANNUAL_STEMS = word_set("annual board chairman director dividend financi profit revenu sharehold")

# Questions
REGISTRANT = _pattern(r"\(?exact name of (?:the )?registrant")
INSTRUCTION = _pattern(
    r"(?<=[.?!] )(?:if|answer|round|please|state|explain|give|respond|address|base|provide|use"
    r"|calculate what)\b[^.?!]*[.?!]?"
)
"""A sentence after the question that says how to answer it."""
EMPHASIS = _pattern(
    r"\b(?:primar(?:y|ily)|main(?:ly)?|major|key|biggest|important|materially|improving|profile"
    r"|historically|reported|ongoing|mentioned|subject to|according to|details|clearly|outlined"
    r"|in (?:usd )?[mb]illions|based on|(?:in )?this (?:10-?k )?(?:report|filing)"
    r"|(?:on|in|within|from) (?:the |its )?(?:balance sheet|(?:income|cash flow|p&l) statement))\b"
)
"""Words of a question that say nothing of its answer's words."""
POLICIES = _pattern(r"accounting (?:polic|estimate|pronounce|standard)|critical accounting")
OF_POLICY = _pattern(r"accounting|accounts? for|polic|recogni|estimate")
ABOUT = _pattern(
    r"\b(?:what|which) (?:industry|sector|business|kind of)|\bwhat does\b.{0,40}\b(?:do|sell)\b"
    r"|\b(?:products|services)\b.{0,40}\b(?:sells?|offers?|makes?)\b"
)
WHY = _pattern(r"\b(?:why|dr[io]v(?:e|en|ers?)|reasons?|caused?|explains?)\b")
ASKED_REVENUE = _pattern(r"\b(?:revenues?|sales|top.?line)\b")
ASKED_PROFIT = _pattern(r"\b(?:margins?|profit\w*|income|earnings|eps|loss)\b")
ASKED_CASH = _pattern(r"\bcash\b")
ASKED_OUTLOOK = _pattern(r"\b(?:outlook|guidance|next year)\b")
ASKED_RISKS = _pattern(r"^\W*(?:(?:what|which|are|is|the|its|does|face|top|of|for)\W+)*risks?\b")
OF_BUSINESS = _pattern(
    r"\b(?:products|services|customers?|geograph\w+|countries|employ\w*|compet\w+|suppliers?"
    r"|brands|strategy|seasonal\w*|cyclical\w*)\b"
)
"""What a filing answers where it describes the business and its risks, not in its notes."""
OF_COVER = _pattern(
    r"\b(?:registered|ticker|trading symbol|(?:stock|securities) exchange|headquarter\w*|audit\w+)"
)
BREAKDOWN = _pattern(r"\b(segment|geograph|region|countr|categor|product)")
FISCAL_YEAR = _pattern(r"\b(?:FY ?(?:19|20)?\d\d|fiscal (?:year )?\d{4})\b")
_SALES = REVENUE_ROW.pattern
_CAPEX = (
    r"capital (?:expenditures?|spending)|(?:(?:purchases?|acquisitions?) of|additions to"
    r"|expenditures for|payments (?:for|to)) .*(?:property|equipment).*"
)
_DEBT = r".*(?:long|short)-term (?:debt|borrowings).*|.*term debt|total debt|commercial paper"
_COGS = r"(?:total )?cost of (?:sales|goods sold|revenues?|products).*"
_STOCK = r".*inventor(?:y|ies)(?:, net)?"
_CURRENT = r"total current (?:assets|liabilities)"
_EQUITY = r"total .*(?:holders['’]?|['’]s) (?:equity|deficit)|total equity"
_PROPERTY = r"(?:net )?property,? .*equipment(?:,? net.*)?"
MEASURES = {
    r"revenues?|top.?line|turnover|(?:net|total) sales": _SALES,
    r"net (?:income|earnings|loss|profit)|bottom.?line|profitab\w+": NET_INCOME_ROW.pattern,
    r"gross (?:profit|margins?)": rf"gross (?:profit|margin)|{_COGS}|{_SALES}",
    r"operating (?:income|profit|margins?)|ebit": rf"{OPERATING_ROW.pattern}|{_SALES}",
    r"ebitda|d&a": rf"{OPERATING_ROW.pattern}|depreciation.*",
    r"net (?:profit )?margins?": rf"{NET_INCOME_ROW.pattern}|{_SALES}",
    r"eps|earnings per share": rf"{PER_SHARE_ROW.pattern}.*",
    r"cogs|cost of goods": _COGS,
    r"tax rates?": (
        r"effective .*tax rate|.*before .*income taxes"
        r"|(?:provision for )?income tax(?:es| \W*(?:benefit|expense).*)"
    ),
    r"free cash ?flow|fcf": rf"{CASH_ROW.pattern}|{_CAPEX}",
    r"capex|capital (?:expenditures?|spending)": _CAPEX,
    r"capital.intensi\w+": rf"{_CAPEX}|{_PROPERTY}|total assets|{_SALES}",
    r"cash ?flows?|cash from operations": r"(?:net |total )?cash .{0,45} activities",
    r"(?:quick|current|acid.test) ratio|working capital|liquidity": (
        rf"{_CURRENT}|cash and cash equivalents|.*receivables?(?:, net.*)?"
        r"|.*inventor(?:y|ies).*"
    ),
    r"inventory turnover|days inventory|dio": rf"{_COGS}|{_STOCK}",
    r"days sales|dso|ar": r".*receivables?(?:, net.*)?",
    r"cash conversion cycle|ccc": (
        rf"{_COGS}|{_STOCK}|{_SALES}|(?:accounts|trade) (?:payables?|receivables?.*)"
    ),
    r"days payable|dpo": rf"{_COGS}|(?:accounts|trade) payables?|{_STOCK}",
    r"debts?|borrowings?|leverage": _DEBT,
    r"return on assets|roa|asset turnover": rf"total assets|{NET_INCOME_ROW.pattern}",
    r"return on equity|roe|book value|debt.to.equity": _EQUITY,
    r"interest coverage": rf"interest .*expense.*|{OPERATING_ROW.pattern}",
    r"pp ?[&n] ?e|ppe|fixed assets?": _PROPERTY,
    r"dividends?|payout": r".*dividends.*",
    r"buybacks?|repurchases?": r".*(?:repurchases?|purchases? of treasury).*",
    r"r&d": r"research and development.*",
    r"sg&a": r"selling, .*administrative.*",
}
"""What analysts ask for, and the labels of the rows that it is worked out from."""
SYNONYMS = tuple(
    (_pattern(rf"\b(?:{asked})\b"), words)
    for asked, words in {
        r"lawsuits?|litigation|legal|sued": "legal proceedings actions litigation claims filed",
        r"acquisitions?|acquired?|bought|takeovers?": "acquired acquisition completed",
        r"forecast\w*|guidance|outlook": "expect plan",
        r"geograph\w+|regions?": "countries regions geographic international",
        r"auditors?": "accounting firm audited",
        r"headcount|staff|workforce": "employees",
        r"competitors?|rivals?": "competition compete",
    }.items()
)
"""The words that a filing uses for what is asked in others."""
