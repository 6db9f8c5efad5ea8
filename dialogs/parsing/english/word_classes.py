"""Classes of interchangeable words, so that an example with one word generalizes to the rest.

After an edit, run `uv run python -m dialogs.parsing.intent_training`.
"""

_SPELLINGS = {
    "you": "u ya",
    "your": "ur",
    "are": "r",
    "what": "wat wht wot whats wats whts",
    "why": "whys wy",
    "where": "wheres",
    "how": "hows",
    "that": "thats dat",
    "please": "pls plz plss pleas plse",
    "because": "cuz coz cos bc bcs cause becuase becos",
    "answer": "ans anwser awnser answr",
    "dont": "dnt",
}
_CLASS_MEMBERS = {
    "term": (
        "prior priors posterior posteriors likelihood likelihoods evidence hypothesis hypotheses "
        "sensitivity specificity prevalence precision precisions variance sd deviation weight "
        "weights numerator denominator product products total joint marginal complement odds "
        "ratio factor quantile quantiles percentile interval binomial beta normal poisson gamma "
        "conjugate parameter theta sigma mu lambda alpha θ σ μ λ τ ppv npv mode median loss "
        "utility predictive credible coefficient independence exhaustive exclusive exposure"
    ),
    "operation": (
        "add adding added plus sum subtract subtracting minus multiply multiplying multiplied "
        "times divide dividing divided square squaring squared root average averaging flip invert "
        "normalise normalize normalising rescale rescaling halve double combine integrate"
    ),
    "subject": (
        "woman women man men girls boys male female voter voters ballot peach peaches east west "
        "shop fans packers bears logo students guessers experts supplier suppliers parts faults "
        "faulty defective disease ill sick healthy patients condition positive positives negative "
        "negatives spam emails taxi taxis witness rain wet dry seeds die dice coin heads clicks "
        "views banner visitors trips delivery deliveries anxiety anxious trains calls machine urn "
        "bag balls cards customers successes failures alarms"
    ),
    "hedge": (
        "guess maybe probably prob probs prolly reckon think perhaps roughly approx approximately "
        "around"
    ),
    "comparison": (
        "higher lower larger smaller bigger wider narrower nearer closer stronger weaker less "
        "fewer greater increases decreases doubles halves rises falls shrinks grows"
    ),
    "because": "because since therefore hence",
    "wrong": "wrong wrongly incorrect incorrectly mistake error rong mistaken bug typo",
    "right": "right correct rite",
    "picture": (
        "picture pic diagram draw drawing graph chart plot visual visually visualise visualize "
        "sketch image illustration illustrate tree venn"
    ),
    "hint": "hint hints clue tip nudge pointer push",
    "stuck": "stuck lost confused clueless stumped blank idk dunno",
    "simple": "simple simpler simply simplify plain plainer clearer clearly differently reword",
    "formula": "formula formulas formulae equation equations theorem rule law",
    "despair": (
        "stupid dumb idiot useless hopeless hate suck terrible awful rubbish thick fail failing "
        "failure impossible frustrated frustrating stressed overwhelmed cry crying worst pointless "
        "miserable exhausting panicking"
    ),
    "praise": "cool nice great awesome wow neat interesting fun brilliant amazing lovely sweet yay",
    "thanks": "thanks thank thx ty thanx cheers appreciate appreciated tysm thnx grateful",
    "later": "later tomorrow tonight tmrw brb bye goodbye goodnight gtg g2g cya afk break",
    "activity": "dinner lunch bed sleep bus train work shift coffee tea eat shower phone battery",
    "language": (
        "spanish french german russian chinese mandarin arabic hindi portuguese italian turkish "
        "ukrainian polish japanese korean persian farsi urdu bengali vietnamese indonesian dutch "
        "greek hebrew thai tamil swahili uzbek tagalog romanian swedish language languages "
        "translate"
    ),
    "homework": "homework hw assignment worksheet textbook coursework",
    "numeral": (
        "zero two three four five six seven eight nine ten eleven twelve fifteen twenty thirty "
        "forty fifty sixty seventy eighty ninety hundred thousand half third thirds quarter "
        "quarters fifth fifths"
    ),
    "modal": "should shall must can could would may might supposed meant",
    "negation": (
        "not dont cant cannot didnt doesnt isnt wasnt wont wouldnt shouldnt arent havent aint"
    ),
    "request": "give gimme show send provide bring display share",
    "desire": "want wanna need prefer",
    "understand": "understand understood understanding follow grasp comprehend",
    "explain": "explain explaining explanation describe clarify elaborate",
    "meaning": "means meaning define definition stand stands refer refers term called",
    "contrast": "difference vs versus differ distinguish",
    "example": "example examples eg instance demo demonstrate demonstration solved similar",
    "stages": "steps stages pieces chunks bits through thru walk walkthrough guide guided slowly",
    "exercise": "question questions problem problems exercise exercises task q qs puzzle",
    "answer": "answer answers solution solutions result reveal",
    "wording": "wording worded words phrasing phrased sentence jargon wordy rephrase asking",
    "start": "start begin starting started beginning approach tackle",
    "close": "close near nearly almost warm warmer ballpark track",
    "difficult": "hard difficult tough tricky complicated",
    "harder": "harder tougher trickier challenge challenging advanced hardest",
    "easier": "easier easy easiest basic basics beginner gentler",
    "practice": "practice practise practicing practising quiz drill mock",
    "review": "review revise revision revising recap refresher study weak weakest weaknesses",
    "progress": "progress score scores streak mastery mastered performance improving",
    "lesson": "lesson lessons topic topics chapter chapters unit module menu syllabus",
    "calculator": "calculator calculators calc",
    "reminder": "reminder reminders reminding notify notification notifications ping daily",
    "privacy": "privacy private delete erase wipe export download store stored account gdpr",
    "notation": (
        "percent percents percentage percentages decimal decimals fraction fractions round "
        "rounding rounded dp places digits convert symbol notation"
    ),
    "probability": "probability probabilities chance chances likely rate rates proportion",
    "discipline": "math maths mathematics stats statistics bayes bayesian algebra",
    "duration": (
        "sec secs second seconds min mins minute minutes moment hour hours day days week weeks "
        "month months year years"
    ),
    "greeting": "hi hii hello helo hey heyy hiya heya yo howdy greetings morning afternoon evening",
    "acknowledgement": "ok okay okk oki kk alright oh ohh ah ahh aha gotcha",
    "filler": "um umm uh uhh er erm err hm hmm well tbh ngl honestly literally bro mate dude sir",
    "intensifier": "really very totally completely super absolutely such",
    "laughter": "lol lmao lmfao rofl haha hahaha hehe xd 😂 🤣 😅 😆 😄 😁",
    "approval": "👍 👌 🎉 😊 🙂 😎 🔥 ❤ 💪 🥳 👏 🙌 ✨ 😀 😃 😍",
    "distress": "ugh ughh argh aargh grr sigh ffs fml smh 😭 😩 😫 😞 😢 😔 😡 😤 😖 😣 ☹ 🙁 💔",
    "person": (
        "mum mom dad sister brother friend friends son daughter wife husband kids baby roommate "
        "flatmate boss cat cats dog grandma"
    ),
    "teacher": "teacher lecturer professor prof instructor",
    "application": (
        "useful real life world job jobs career applications applied apply practical relevant ever"
    ),
    "option": "b c d option options",
}

STANDARD_SPELLINGS = {
    variant: word for word, variants in _SPELLINGS.items() for variant in variants.split()
}
WORD_CLASSES = {
    word: f"<{name}>" for name, members in _CLASS_MEMBERS.items() for word in members.split()
}
# Words that stand for themselves in a sequence of classes. The rest share one class.
STRUCTURE_WORDS = frozenset(
    """
    a about after again all already also am an and another any anything are as at back bad be been
    before better bit both bottom but by calculate check come comes continue data did different do
    does doing done down each else enough even exam far feel find first for forgot from get getting
    go going good got had has have he help her here how i id idea if im in instead into is it its
    ive just keep know last learn let lets like look make makes many me mean mine more most much my
    next new no now number numbers of off on one only or other out over part people please point
    put read reason remind repeat said same say see sense she skip so solve some something sorry
    step still stop sure take tell test than that the their them then there these they this those
    time to today together too top try up us use used using wait was way we were what when where
    which who why will with without working yes you your youre
    """.split()  # noqa: SIM905
)
