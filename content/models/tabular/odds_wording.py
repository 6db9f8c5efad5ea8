"""The odds model's formulas and restatements, by the step that they explain."""

from content.models.formulas import Formula

_TO_ODDS = Formula("odds = p ÷ (1 − p)", (("p", "the chance that the claim is true"),))
_FROM_ODDS = Formula("p = odds ÷ (1 + odds)", (("p", "the chance that the claim is true"),))
_SIDES = (("a", "the side for the claim"), ("b", "the side against it"))
SIDES_TO_ODDS = Formula("odds = a ÷ b", _SIDES)
_FROM_SIDES = Formula("p = a ÷ (a + b)", (("p", "the chance that the claim is true"), *_SIDES))
_LR = ("LR", "the likelihood ratio")
_LIKELIHOODS = (
    _LR,
    ("P(E|H)", "the chance of the clue if the claim is true"),
    ("P(E|not H)", "the chance of the clue if it is false"),
)
_UPDATE = Formula("odds after = odds before × LR", (_LR,))
COMBINED_RATIO = Formula("LR = LR₁ × LR₂ × …", (("LR₁, LR₂", "the ratios of independent clues"),))

FORMULAS_BY_STEP = frozendict(
    prior=(_FROM_SIDES,),
    prior_other=(Formula("P(not H) = 1 − P(H)", (("H", "the claim"),)),),
    prior_odds=(_TO_ODDS,),
    ratio=(Formula("LR = P(E|H) ÷ P(E|not H)", _LIKELIHOODS),),
    absence_ratio=(Formula("LR = (1 − P(E|H))\n     ÷ (1 − P(E|not H))", _LIKELIHOODS),),
    posterior_odds=(_TO_ODDS, _UPDATE),
    posterior=(_TO_ODDS, _UPDATE, _FROM_ODDS),
    posterior_other=(
        _TO_ODDS,
        _UPDATE,
        Formula("P(not H) = 1 ÷ (1 + odds)", (("H", "the claim"),)),
    ),
    target_odds=(_TO_ODDS,),
    needed_ratio=(_TO_ODDS, Formula("LR = odds after ÷ odds before", (_LR,))),
)

_ODDS_RESTATEMENTS = (
    "Picture 100 cases, and sort them into “yes” and “no”. How many yeses are there for each no?",
    "Put the chance for on one pan of a pair of scales, and the chance against on the other. How "
    "many times as heavy is the first pan?",
    "A probability is a slice out of the whole cake. Odds are that slice beside the rest of it.",
)
_SHARE_RESTATEMENTS = (
    "Picture a bag with counters for and counters against, in the proportion of the odds. What "
    "share of all the counters is on the side that you want?",
    "The odds give you two parts of a cake. Put them together: how much of the cake is this part?",
    "Odds say “so many to so many”. A probability says “so many out of everything”.",
)
_POSTERIOR_RESTATEMENTS = (
    "Three moves: turn the starting chance into odds, multiply by the ratio, and turn the odds "
    "back into a chance.",
    "Picture counters for and counters against. The evidence multiplies only the pile for. What "
    "share of all the counters is then on the side that you want?",
    "The ratio says how far to move. The prior says where you start. Where do you end up?",
)
COMBINED_RATIO_RESTATEMENTS = (
    "Each clue stretches or shrinks the odds. How much have they changed after all of them?",
    "Think of zooming a photo several times in a row, in or out. What one zoom does the same?",
    "Find the one clue that would move you as far as all of these do.",
)
RESTATEMENTS_BY_STEP = frozendict(
    prior=_SHARE_RESTATEMENTS,
    prior_odds=_ODDS_RESTATEMENTS,
    ratio=(
        "Picture 100 cases where the claim is true, and 100 where it is false. How many times as "
        "many of the first lot show the clue?",
        "Which side produces this clue more often, and by what factor?",
        "Forget how likely the claim is. Compare only how well each side predicts the clue.",
    ),
    absence_ratio=(
        "Picture 100 cases where the claim is true, and 100 where it is false. Count those with "
        "no clue in each lot, and divide the first count by the second.",
        "Treat “no clue” as a clue of its own. How often does each side produce it?",
        "You listened for something, and it didn't come. Which side expected that more?",
    ),
    posterior_odds=(
        "Start from the odds before. The ratio says how many times as big they become.",
        "Picture counters for and counters against. The evidence multiplies only the pile for. "
        "How do the piles compare now?",
        "Think of zooming a photo: the odds before are its size, and the ratio is the zoom.",
    ),
    posterior=_POSTERIOR_RESTATEMENTS,
    posterior_other=_POSTERIOR_RESTATEMENTS,
    target_odds=_ODDS_RESTATEMENTS,
    needed_ratio=(
        "Write both chances as odds. How many times as big are the later odds?",
        "Think of zooming a photo. You know its size before and after, as odds. What is the zoom?",
        "This is the usual update run backwards: you know the start and the end, but not the move.",
    ),
)
