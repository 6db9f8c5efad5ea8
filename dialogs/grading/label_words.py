"""English words that a label may use for a hypothesis, or for the answer itself."""

from dialogs.parsing.english.lexicon import split_words
from dialogs.parsing.english.working_words import extract_terms

_SYNONYM_GROUPS = tuple(
    map(
        extract_terms,
        (
            "ill sick illness disease diseased condition infected infection unwell affected",
            "healthy uninfected unaffected",
            "women female girl lady",
            "men male boy guy",
            "faulty defective defect broken",
            "spam junk",
            "genuine real legit legitimate authentic ham",
            "forged fake forgery counterfeit",
            "loaded weighted biased unfair rigged",
            "fair unbiased",
            "wet rain rainy",
            "polluted contaminated dirty",
        ),
    )
)

# These describe an answer, and not what it measures.
ANSWER_DESCRIPTIONS = extract_terms("""
    answer ans result solution sol soln value number response reply attempt try retry submission
    correction corrected fixed revised edit update updated final new last best second third first
    question part exercise ex problem task qn pt estimate estimated calculation computed conclusion
    rounded rounding exact exactly decimal fraction percent percentage ratio simplified precise
    posterior post probability prob proba pr chance likelihood likely risk share proportion belief
    conditional bayes bayesian theorem rule formula using output required total overall hypothesis
    uncertainty error happening being having true case event outcome
    respuesta resultado resposta risposta risultato réponse reponse résultat antwort ergebnis lösung
    antwoord svar wynik odpowiedź cevap sonuç jawaban jawab hasil sagot
""")
NEGATING_WORDS = split_words("not no non isn't isnt ¬ ~ !")
# In "P(A|B)" and "P(H|E)", these stand for any hypothesis.
GENERIC_SYMBOLS = split_words("a d h x θ")
GENERIC_CONDITIONS = split_words("a b d e p t x y")  # any evidence


def add_synonyms(terms: frozenset[str]) -> frozenset[str]:
    return terms.union(*(group for group in _SYNONYM_GROUPS if group & terms))
