"""Model-written word classes. The anaphora weights depend on them: retrain after a change."""

from enum import IntEnum

from . import pronouns


class Pronoun(IntEnum):
    NONE = 0
    HE = 1
    SHE = 2
    IT = 3
    THEY = 4
    SPEAKER = 5
    WE = 6
    YOU = 7
    DEMONSTRATIVE = 8


class Gender(IntEnum):
    UNKNOWN = 0
    MALE = 1
    FEMALE = 2


class Sense(IntEnum):
    NONE = 0
    PERSON = 1
    GROUP = 2
    PLACE = 3
    TIME = 4
    WORK = 5
    SAYING = 6
    QUANTITY = 7


PRONOUNS = {
    Pronoun.HE: " ".join(pronouns.HE),
    Pronoun.SHE: " ".join(pronouns.SHE),
    Pronoun.IT: " ".join(pronouns.IT),
    Pronoun.THEY: " ".join([*pronouns.THEY, "em", "'em"]),
    Pronoun.SPEAKER: " ".join(pronouns.SPEAKER),
    Pronoun.WE: " ".join([*pronouns.WE, "'s", "’s"]),
    Pronoun.YOU: " ".join(pronouns.YOU),
    Pronoun.DEMONSTRATIVE: " ".join(pronouns.DEMONSTRATIVE),
}
DEFINITE = "the this that these those such"
BEFORE_PLACE = "the in at"
# Vocabularies: each string's place here is its row in the weights.
TAGS = """NN NNS NNP NNPS PRP PRP$ DT CD JJ JJR JJS VB VBD VBG VBN VBP VBZ MD IN TO CC RB WP WDT WRB
    POS HYPH UH , . : `` '' -LRB- -RRB- NFP"""
DEPS = """ROOT nsubj nsubjpass dobj pobj dative poss attr appos conj compound nmod npadvmod oprd det
    predet amod nummod quantmod advmod prep agent relcl acl advcl ccomp xcomp pcomp acomp csubj
    case cc mark aux punct parataxis expl preconj"""
ENTITIES = "PERSON ORG GPE LOC FAC NORP DATE TIME EVENT WORK_OF_ART PRODUCT"
FUNCTION_WORDS = """he him his himself she her hers herself it its itself they them their theirs
    themselves em 'em i me my mine myself we us our ours ourselves 's ’s you your yours yourself
    yourselves this that these those the such a an some any no every each all both another other
    same many one of in on at to for with by from as about like than after before between and but
    or if when while because who which what is was are were be has had have not , . : ; ? ! ( ) -
    " “ ” """

_MALE_TITLES = "mr mr. sir lord king prince duke earl baron uncle father brother pope sheikh"
_FEMALE_TITLES = "mrs mrs. ms ms. miss lady dame madame queen princess duchess aunt mother sister"
_NEUTRAL_TITLES = """dr dr. doctor prof. professor president minister premier chancellor senator
    sen. rep. gov. governor mayor secretary judge general gen. captain capt. colonel col. lt. sgt.
    rev. bishop chairman director ambassador spokesman spokeswoman coach chief officer"""
TITLES = f"{_MALE_TITLES} {_FEMALE_TITLES} {_NEUTRAL_TITLES}"

_MALE_NOUNS = f"""{_MALE_TITLES} man boy son husband dad papa grandfather grandson nephew gentleman
    guy lad fellow boyfriend widower emperor monk priest businessman congressman spokesman master"""
_FEMALE_NOUNS = f"""{_FEMALE_TITLES} woman girl daughter wife mom mum mamma grandmother niece
    granddaughter girlfriend widow bride empress countess nun actress heroine maid mistress
    businesswoman congresswoman chairwoman spokeswoman hostess waitress"""
_MALE_NAMES = """aaron abdul adam ahmed alan albert alexander alfred ali andrew andy anthony antonio
    arthur ben benjamin bernard bill billy bob boris brian bruce carl carlos charles charlie
    christopher colin craig dan daniel dave david dennis dick donald douglas ed edmund edward eric
    ernest francis frank fred frederick friedrich gary george gerald giovanni gordon greg hans
    harold harry henry howard hugh ian ibrahim isaac ivan jack jacob jacques jake james jason jeff
    jeremy jerry jesus jim jimmy joe johann john johnny jonathan jose joseph josh juan karl keith
    ken kenneth kevin larry leo louis luis luke mario mark martin matt matthew max michael mike
    mohammed muhammad nathan neil nicholas nick oliver omar otto patrick paul pedro peter phil
    philip pierre ralph ray raymond richard rick robert roger ron ronald roy ryan samuel scott sean
    simon stephen steve steven ted thomas tim todd tom tommy tony victor vincent vladimir walter
    wilhelm william"""
_FEMALE_NAMES = """abigail agnes alexandra alice alison amanda amelia amy ana angela ann anna anne
    annie barbara beatrice beth betty carol caroline catherine charlotte christina christine claire
    clara claudia deborah diana diane donna dorothy edith eleanor elena eliza elizabeth ellen emily
    emma esther eva fatima fiona frances grace hannah harriet heather helen hillary holly irene
    isabel isabella jane janet jennifer jenny jessica jill joan joanna josephine judith judy julia
    julie karen kate katherine kathleen katie laura lauren lily linda lisa liz louisa louise lucy
    madeleine maggie margaret maria marie marilyn martha mary megan melissa michelle molly monica
    nancy natalie nicole nina olga olivia pamela patricia paula rachel rebecca rita rosa rose ruth
    sally samantha sandra sara sarah sharon sophia sophie stephanie susan sylvia teresa tina
    vanessa victoria wendy"""
GENDERS = {
    Gender.MALE: f"{_MALE_NOUNS} {_MALE_NAMES}",
    Gender.FEMALE: f"{_FEMALE_NOUNS} {_FEMALE_NAMES}",
}

LEGAL_FORMS = "inc inc. corp corp. co co. ltd ltd. plc llc limited corporation"
BUSINESSES = """company firm corporation bank airline carrier maker manufacturer retailer insurer
    automaker startup"""

SENSES = {
    Sense.PERSON: f"""{_MALE_NOUNS} {_FEMALE_NOUNS} {_NEUTRAL_TITLES} person people child children
        men women kid baby parent friend cousin neighbor neighbour stranger student teacher author
        writer poet artist actor singer player leader member official lawyer attorney prosecutor
        defendant victim suspect witness patient nurse scientist researcher engineer worker
        employee manager executive owner founder candidate politician soldier commander servant
        reporter journalist editor driver pilot farmer customer user visitor resident citizen voter
        analyst expert critic partner colleague guest reader participant someone somebody""",
    Sense.GROUP: f"""{BUSINESSES} {LEGAL_FORMS} companies business
        group team club band party government administration council committee
        commission board agency department ministry court congress parliament senate army navy
        police union association organization organisation society institute university college
        school church family couple crowd staff crew alliance coalition foundation museum""",
    Sense.PLACE: """country countries nation state republic kingdom city cities town village capital
        region province county district area island coast river lake sea mountain valley park
        street road place site house building room hall world""",
    Sense.TIME: """time year month week day night morning evening hour minute moment century decade
        period season today yesterday tomorrow monday tuesday wednesday thursday friday saturday
        sunday january february march april may june july august september october november
        december""",
    Sense.WORK: """book novel film movie album song show series game paper article report study
        letter story plan project program programme system agreement deal treaty law act war
        storm hurricane attack event""",
    Sense.SAYING: """say said saying tell told ask asked add added reply replied answered explain
        explained wrote write noted stated announced claimed argued cried exclaimed think thought
        believe believed know knew insisted warned admitted""",
    Sense.QUANTITY: """lot number kind sort type part bit couple percent % way thing something
        anything nothing everything example fact course one""",
}

# Predicates that take a clause as their real subject, or no subject at all.
RAISING_VERBS = "seem seems seemed appear appears appeared happens happened turns turned follows"
WEATHER = """rain rains rained raining snow snows snowed snowing drizzling sunny cloudy windy foggy
    rainy noon midnight o'clock"""
EXTRAPOSING_VERBS = """take takes took taken help helps matter matters remains occurred feels felt
    pays hurts"""
JUDGEMENTS = """time idea mistake shame pity pleasure honor honour coincidence surprise secret
    important necessary possible impossible difficult essential"""
COMPLEMENTIZERS = "that whether"
DEGREES = "so too enough"
TAKE = "take takes took taken"
COPULAS = "be is was are were been being 's ’s become becomes became remains remained"
