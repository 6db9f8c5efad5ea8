import pytest

from dialogs.parsing.choice_marks import parse_marked_choices
from dialogs.parsing.choices import find_fuzzy_match, match_choice, parse_choice, parse_choices

TERMS = ("Prior", "Likelihood", "Posterior", "Evidence")
VALUES = ("Close to 0.10", "Close to 1", "Still 0.57")
YES_NO = ("Yes, by chance", "No, never")
CHANGE = ("More likely", "Less likely", "The same")
DOORS = ("Door 2", "Door 3", "Door 1")
READINGS = ("25 readings", "100 readings", "1 reading", "5 readings")
LAW = ("P(H)", "P(E|H)", "P(H|E)")
SUMS = ("P(A) + P(B)", "1 − P(A)", "(a + b)/c")
SHAPES = ("Symmetric", "Skewed", "Informative", "Dependent", "Hypertension")
VERDICTS = ("Certainly", "Probably", "Probably not")


@pytest.mark.parametrize(
    ("labels", "expected", "replies"),
    [
        (TERMS, 0, ["a", "A.", "I think a", "a prior", "I think it's the prior", "piror"]),
        (TERMS, 0, ["prior because it comes first", "not sure but prior", "the first one"]),
        (TERMS, 1, ["b", "B)", "2", "option 2", "second", "is it b?", "b) likelihood", "２"]),
        (TERMS, 2, ["posterior", "POSTERIOR!", "postrior", "prosterior 🙂"]),
        (TERMS, 3, ["the last one", "4th"]),
        (TERMS, None, ["not the prior", "no prior", "what is a prior?", "explain prior"]),
        (TERMS, None, ["a or b", "prior posterior", "b) prior", "a) posterior", "p", "idk", ""]),
        (TERMS, None, ["a lot", "a guess", "this one", "5", "0", "-1", "prior" * 900]),
        (VALUES, 0, ["a", "0.1", "close to .10"]),
        (VALUES, 1, ["1", "option 2", "close to 1"]),
        (VALUES, 2, ["0,57", "still"]),
        (VALUES, None, ["2", "close", "0.58", "close to 2"]),
        (YES_NO, 0, ["yes", "yeah", "y", "by chance"]),
        (YES_NO, 1, ["no", "nope"]),
        (YES_NO, None, ["no idea", "not sure", "yes no"]),
        (CHANGE, 1, ["less", "less likley"]),
        (CHANGE, None, ["likely", "more unlikely"]),
        (("2", "1", "4"), 1, ["1"]),
        (("North", "East", "West"), 1, ["east", "eats"]),
        (("North", "East", "West"), None, ["est"]),
        (("Not independent", "Unknown"), None, ["independent"]),
        (("It increases", "It stays"), None, ["it decreases", "it doesn't increase"]),
        (TERMS, None, ["prior ❌", "👎 b", "¬prior", "~prior", "prior/evidence", "no es prior"]),
        (TERMS, None, ["prior because... wait, no", "prior since it is the posterior"]),
        (TERMS, 1, ["b - likelihood", "'likelihood'", "likelihood ✅", "liklyhood", "**b**"]),
        (DOORS, 1, ["3", "three", "door 3", "Door #3", "number 3", "b", "door three"]),
        (DOORS, None, ["4", "option 3", "third", "the third door", "door", "door 4", "-3"]),
        (READINGS, 2, ["1", "one", "1 reading", "c"]),
        (READINGS, 3, ["5", "five", "last"]),
        (READINGS, None, ["2", "3", "2 readings", "2.5", ">25", "25%"]),
        (("1,000", "10%", "0.5%"), 0, ["1000", "1,000"]),
        (("1,000", "10%", "0.5%"), None, ["1", "2", "0.5", "10"]),
        (("Plan B", "Plan C", "Plan A"), 2, ["a", "plan a", "3"]),
        (LAW, 2, ["P(H|E)", "p(h | e)", "H|E", "c", "3", "P(H∣E)"]),
        (LAW, None, ["P(¬H|E)", "P(~H|E)", "P(!H|E)", "P(not H|E)", "P(H'|E)", "P(H̄|E)"]),
        (LAW, None, ["P(Hᶜ|E)", "1-P(H|E)", "P(H|E)²", "P(H∩E)", "P(H,E)", "P(H/E)", "P(E)"]),
        (("P(¬H|E)", "P(H|E)"), 0, ["P(~H|E)", "p(not h|e)", "P(!H|E)"]),
        (("P(H|E)", "P(H)"), None, ["P(E|H)"]),
        (SUMS, 0, ["P(A)+P(B)", "p(a) + p(b)"]),
        (SUMS, 1, ["1-P(A)", "1 - p(a)"]),
        (SUMS, None, ["P(A)*P(B)", "P(A)×P(B)", "P(A)-P(B)", "P(A)/P(B)", "P(A)P(B)", "P(A)"]),
        (SUMS, None, ["a + b/c", "1+P(A)", "P(B)"]),
        (("P(A) × P(B)", "P(A) + P(B)"), 0, ["P(A)*P(B)", "p(a) x p(b)", "P(A)·P(B)"]),
        (("x < 5", "x > 7"), None, ["x ≤ 5", "x > 5", "x = 5", "x ≠ 5", "5"]),
        (("1:9", "Even"), None, ["9:1", "1/9", "9"]),
        (("prior × likelihood", "The total"), None, ["prior", "prior-likelihood"]),
        (("The data outweigh the prior", "Neither"), None, ["the prior outweighs the data"]),
        (("Less likely", "Certain"), None, ["likely", "unlikely"]),
        (("Not biased but fair", "Loaded"), None, ["not fair", "biased"]),
        (("It does not change", "It changes"), 0, ["it doesn't change", "doesnt change"]),
        (SHAPES, 0, ["symetric", "symmetirc", "a symmetric one"]),
        (SHAPES, None, ["asymmetric", "asymetric", "a-symmetric", "non-symmetric", "unskewed"]),
        (SHAPES, None, ["uninformative", "non informative", "independent", "hypotension"]),
        (SHAPES, None, ["isn't symmetric", "indepndent"]),
        (("Asymmetric", "Flat"), None, ["symmetric", "a symmetric", "flaw"]),
        (("H3", "H1", "H2"), 2, ["2", "h2", "H₂"]),
        (("A prior", "A likelihood"), None, ["a) likelihood"]),
        (("Yes", "No, can't tell yet"), 1, ["no", "can't tell"]),
        (("Prior", "Data", "All of the above"), 2, ["all"]),
        (("Fail to reject", "5 or more", "Lower"), None, ["reject", "5", "slower"]),
        (("Beta(2, 5)", "Beta(5, 2)"), 1, ["beta(5,2)"]),
        (("1/2", "47%"), 1, ["47 percent", "47 %"]),
        (VERDICTS, 1, ["probably", "I think probably"]),
        (VERDICTS, 2, ["probably not", "probaly not"]),
        (VERDICTS, None, ["definitely not", "certainly not", "not"]),
    ],
)
def test_parse_choice(labels, expected, replies):
    results = {reply: parse_choice(reply, labels) for reply in replies}
    assert results == dict.fromkeys(replies, expected)


@pytest.mark.parametrize(
    ("expected", "replies"),
    [
        ((0, 2, 3), ["1 3 4", "1,3 and 4", "134", "a c d", "acd", "all but 2", "1, 3-4", "1 3-4"]),
        ((0, 1, 2), ["1-3", "A-C", "1 to 3", "prior, likelihood, postrior", "1-2-3"]),
        ((0, 2), ["prior posterior", "1. prior\n2. posterior", "I think 1 and 3", "1,3"]),
        ((0, 1, 2, 3), ["all", "All of them!"]),
        ((2, 0, 1), ["3 > 1 > 2", "3-1-2", "c -> a -> b"]),
        ((1, 0), ["2 then 1", "2→1", "likelihood before prior"]),
        ((0, 0), ["1, 1"]),
        (None, ["1 5", "1 or 2", "not 2", "2 after 1", "1 < 2", "1.3", "bad", "all but", ""]),
        ((1,), ["the second one", "#2"]),
        (None, ["c first, b last", "first two", "1 3 and maybe 4", "1 - 3", "1 + 2 - 3", "#5"]),
        (None, ["2✅ 4❌", "2 4❌", "2👌 4🙅", "1+ 2- 3", "1 -2", "1 but not 2", "2 ¬3"]),
        (None, ["1 3 ~~2~~", "1 3 2😡"]),
        (None, ["prior, banana", "all but 7", "1 " * 2000]),
    ],
)
def test_parse_choices(expected, replies):
    results = {reply: parse_choices(reply, TERMS) for reply in replies}
    assert results == dict.fromkeys(replies, expected)


def test_parse_choices_multiword_labels():
    assert parse_choices("the same less likely", CHANGE) == (2, 1)
    assert parse_choices("No, never\nYes, by chance", YES_NO) == (1, 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hint", 0),
        ("hnit", 0),
        ("Second Test", 1),
        ("secondtset", 1),
        ("test 1", 2),
        ("test 3", None),
        ("1", None),
        ("a hint please", None),
        ("", None),
    ],
)
def test_find_fuzzy_match(text, expected):
    assert find_fuzzy_match(text, ["hint", "second-test", "test 1"]) == expected


@pytest.mark.parametrize(
    ("labels", "text", "expected_candidates"),
    [
        (READINGS, "2", (1,)),
        (DOORS, "option 3", (1, 2)),
        (("10%", "47%"), "47", (1,)),
        (TERMS, "a) posterior", (0, 2)),
        (SHAPES, "asymmetric", ()),
    ],
)
def test_unclear_reply_has_candidates(labels, text, expected_candidates):
    assert match_choice(text, labels) == (None, expected_candidates)


def test_displayed_letter_that_also_names_another_option_is_unclear():
    labels = ("Supplier B is likelier", "Supplier A is likelier")
    assert match_choice("b", labels, shows_letters=True) == (None, (0, 1))
    assert match_choice("a", ("Prior", "Data", "A and B"), shows_letters=True).selected == 0


@pytest.mark.parametrize("text", ["1 3 exactly", "2 no", "trips halfway", "100"])
def test_isolated_keyword_selects_no_statement(text):
    labels = ("It is halfway", "With 100 trips", "It has no effect", "It is exactly 50%")
    assert parse_choices(text, labels) is None


def test_listed_number_is_a_position_unless_it_names_a_label():
    assert parse_choices("2 1", ("With 2 trips, it falls", "With 1 trip, it rises")) == (1, 0)
    assert parse_choices("2 1", DOORS) is None
    assert parse_choices("door 2, door 1", DOORS) == (0, 2)


@pytest.mark.parametrize(
    ("expected", "replies"),
    [
        ((1,), ["2✅ 4❌ 5❌", "✅2 ❌4", "2 ✔️, 4 ✖️", "2 yes 4 no", "2+ 4-", "2T 4F", "☐ 1 ☑ 2"]),
        ((1,), ["2 - true\n4 - false", "2 is true but 4 and 5 are false", "❌✅❌❌❌"]),
        ((0, 2), ["true: 1, 3; false: 2, 4", "1 and 3 are true", "T F T F F", "tftff", "1 3 ✅"]),
        (
            None,
            ["2❌", "1 2❌ 3✅", "1✅ 2", "2✅ 2❌", "6✅", "T F", "2✅❌", "2 not true", "1 3"],
        ),
    ],
)
def test_parse_marked_choices(expected, replies):
    results = {reply: parse_marked_choices(reply, 5) for reply in replies}
    assert results == dict.fromkeys(replies, expected)
