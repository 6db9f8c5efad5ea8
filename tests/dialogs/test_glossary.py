import pytest

from dialogs.glossary import find_asked_terms


@pytest.mark.parametrize(
    ("text", "expected_names"),
    [
        ("which number is the likelihood", ["likelihood"]),
        ("what does conjugate mean", ["conjugate"]),
        ("whats a liklihood again lol", ["likelihood"]),
        ("what is a likelihood ratio", ["likelihood ratio"]),
        ("how do i turn 8% into a decimal", ["percent"]),
        ("how do i read P(A|B)", ["conditional probability"]),
        ("difference between likelihood and probability?", ["likelihood and probability"]),
        ("credible vs confidence interval?", ["credible and confidence intervals"]),
        ("is specificity the same as sensitivity", ["sensitivity and specificity"]),
        ("prior vs variance", ["prior", "variance"]),
        ("what is a wombat", []),
    ],
)
def test_find_asked_terms(course, text, expected_names):
    assert [term.name for term in find_asked_terms(course, text)] == expected_names


def test_every_contrast_compares_defined_terms(course):
    names = {term.name for term in course.terms.values()}
    contrasts = [term for term in course.terms.values() if term.compares]
    assert contrasts
    assert all(names.issuperset(term.compares) for term in contrasts)
