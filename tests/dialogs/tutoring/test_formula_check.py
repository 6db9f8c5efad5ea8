import pytest

from dialogs.tutoring.formula_check import FormulaCode, check_formula

FORMULAS = {
    FormulaCode.CORRECT: [
        "P(B|A)P(A)/P(B)",
        "is it P(H|E) = P(E|H) * P(H) / P(E)?",
        "p(d|+) = p(+|d)p(d) / (p(+|d)p(d) + p(+|not d)p(not d))",
        "P(A|B) = P(A and B)/P(B)",
        "P(H|E) = P(H)P(E|H)/[P(H)P(E|H) + P(¬H)P(E|¬H)]",
        "posterior = prior times likelihood over evidence",
        "posterior ∝ prior x likelihood",
        "P(ill given pos) = P(pos given ill) P(ill) / P(pos)",
    ],
    FormulaCode.MISSING_DIVISION: ["P(A|B) = P(B|A)P(A)", "is it prior times likelihood?"],
    FormulaCode.INCORRECT: [
        "P(A|B) = P(B|A)P(B)/P(A)",
        "P(A|B) = P(B|A)",
        "P(B|A)P(B)/P(A)",
        "posterior = prior + likelihood",
        "P(H|E) = P(H)P(E|H)/(P(E|H) + P(E|~H))",
    ],
    FormulaCode.UNREADABLE: [
        "bayes thing",
        "P(A|B)",
        "P(A|B) = P(C)P(D)",
        "P(A|B) = P(B)//P(A)(",
        "P(A|B, not B) = P(A)",
    ],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, code) for code, texts in FORMULAS.items() for text in texts]
)
def test_check_formula(text, expected):
    assert check_formula(text) is expected
