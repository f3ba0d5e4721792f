"""Model-written lists of the English verbs that are known without a parse."""

from ..words import word_set

AUXILIARIES = word_set(
    "is are was were has have had will would can could may might must should does did"
)
CONTRACTED = word_set("am do shall cannot m re ve ll d n't don doesn didn isn aren wasn won let")
IRREGULAR_PAST = word_set(
    """said told came took made began gave led lost went fell rose became got grew met ran saw sent
    spent wrote broke brought bought fled flew kept knew paid sold spoke stood struck threw drew
    drove found held heard won ate bore bent bled blew built burnt caught chose clung crept dealt
    drank dug fed felt fought forbade forgave forgot froze hid hung knelt laid leapt learnt lent
    meant overcame oversaw overtook rang rode sang sank sat shone shook shrank slept slid sought
    sped sprang spun stole stuck swam swept swore swung taught thought tore undertook understood
    underwent upheld wept withdrew woke wore arose"""
)
COMMON = word_set(
    """accept account accuse achieve act add admit affect agree aim allow announce appear apply
    argue arrive ask attack attend avoid bear beat become begin believe belong bid bite blame block
    boil break bring build burn burst buy call carry cast catch cause change charge check choose
    claim clean climb close collect combine come compare consider consist contain continue cook cost
    count cover create cross cut deal decide deliver demand deny depend describe deserve develop die
    differ do draw drink drive drop earn eat emerge enable end enjoy ensure enter exceed exist
    expect explain extend face fail fall fear feed feel fight fill find finish fit fix flow fly
    focus follow forget form gain get give go grow hang happen hate head hear help hide hit hold
    hope hurt improve include increase indicate insist intend involve join jump keep kill know lack
    last lay lead leak learn leave left let lie lift like limit listen lit live look lose love make
    manage mark matter mean measure meet miss mix move need note occur offer open operate oppose owe
    own pass pay perform pick place plan play point pour predict prefer prepare present press
    prevent produce promise propose protect prove provide pull push put quit rain raise range reach
    read receive recommend reduce refer reflect refuse rely remain remember remove replace report
    represent require rest result return reveal ride rise run sail save say see seek seem sell send
    serve set share shed shot show shut sing sit sleep sound speak spend split spread stand start
    stay stir stop struggle suffer suggest supply support take talk taste teach tell tend think
    throw travel treat try turn understand upset urge use vary visit vote wait walk want warn wash
    watch wear weigh win wish wonder work worry write"""
)
"""In their plain form. Many are nouns too."""
ENDINGS = ("ate", "ize", "ise", "ify")
NEVER_BEFORE = word_set(
    """a an the my our your his its their of in on at to for with by from about into over under
    during before after"""
)
SUBJECTS = word_set("i we you he she it they that there here who what this also")
OBJECTS = word_set("a an the my our your his her its their me us him them it that some")
