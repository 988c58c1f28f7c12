"""Words that stand near votes, and are easily taken for a name. All of them are folded."""

from games.markup import typed
from games.markup.folding import is_unspaced


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NO_LYNCH_SPELLINGS = _words(
    """
    nobodyout nooneout nolynch nolynching nl noelimination noeliminate noelim nolim noexecution
    nohang
    """
)

# A player may be called any of these.
NOBODY_WORDS = (
    typed.folded("votes.nobody") | typed.folded("votes.nobody_out")
) - NO_LYNCH_SPELLINGS

MAY_MEAN_NO_LYNCH = typed.folded("votes.abstain") | _words(
    """
    skip skipping skipday sleep sleeping pass passing abstain abstaining abstention no none noone
    no1 nobody nothing neither novote nokill noexe noexec noexile noboot nochop noyeet nodeath
    endday endtheday gotosleep gotonight
    """
)

# Whom these mean changes from post to post.
POINTING = frozenset(filter(is_unspaced, typed.folded("names.everyday"))) | _words(
    """
    you u him her them it he she they this that these those guy whoever someone somebody anyone
    anybody everyone everybody above below yourself himself herself themselves
    """
)

# These start many names, and mean none of them.
EVERYDAY = (POINTING - {"guy"}) | _words(
    """
    a an the me my myself self us we not now is was in on to for of or and so out off up all any
    mod mods moderator yes here who why
    """
)

# These turn up inside names by chance, or say something else after the word "vote".
ORDINARY = EVERYDAY | _words(
    """
    about accordingly actually after again against ahead almost alone along already also always
    another anything anyway anyways around aside away back because been before behind being best
    better between both cannot carefully cause come comes could does doing done dont down during
    each early either else enough even ever every everything fast fine first from going gone good
    have having however idea instead into just keep know last late later least less like likely
    list little look lots made make many maybe mean might mine more most much must near need never
    next nope okay once ones only onto other others ours over people person please pretty probably
    quick quickly quite rather real really rest right said same second shall should since some
    something soon sorry still such sure take tell than thanks their then there thing things think
    third though through till time today together tomorrow tonight true twice under unless until
    upon very wait want well went were what whatever when where whether which while whom whose will
    wise wisely with within without would wrong yeah your yours

    alive block bold broken cancel cast change changed claim clear close closed count counts dead
    deadline else ended ends error extend extension fake game hammer hold host inactive invalid
    joke kill later leader leading liar liars limit lock locked lurker lurkers lurking lynch mafia
    majority move moved null open order pending placeholder player players post power pressure
    random read reason record remove removed reset result role rule rules scum scummy stand stands
    start stay stays steal stop switch tally target test thread tied total town townie unvote
    village villager void vote voted voter voters votes voting wagon withdraw wolves
    """
)

STARTS_A_REASON = typed.folded("votes.reasons") | _words(
    """
    for because cause cuz coz bc since as until till again now then and or but so vote unvote
    obviously obv obvs btw tbh imo imho lol lmao omgus ftw please pls plz anyway anyways instead
    though tho already unless
    """
)

# Forms of one given name that its first letters don't give away.
GIVEN_NAMES = [
    line.split()
    for line in """
    alexander sasha xander sandy
    andrew drew
    anthony tony
    catherine katherine kathryn kate katie kathy kitty
    charles chuck chaz
    christopher topher kit
    edward ted teddy ned
    elizabeth liz lizzie beth betty
    henry hank harry
    james jim jimmy jamie
    john jack
    lawrence larry
    margaret maggie meg peggy
    michael mike mikey mick
    richard rick ricky dick
    robert bob bobby
    theodore ted teddy
    william bill billy liam
    """.strip().splitlines()
]
