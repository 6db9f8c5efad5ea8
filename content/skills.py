"""The skills that exercises train, in teaching order. Their ids are stored, so they are fixed."""

SKILLS = {
    "two-way": "Two-way update",
    "many-way": "Many-way update",
    "likelihood": "Building a likelihood",
    "counts": "Reading a table of counts",
    "sequential": "Sequential update",
    "ingredients": "Naming the ingredients",
    "normal": "Normal update",
    "beta": "Beta update",
    "weighing": "Weighing prior against data",
    "odds": "Odds and likelihood ratios",
    "clues": "Updating with odds",
    "prediction": "Predicting a result",
    "spread": "Spread of a prediction",
    "poisson": "Chance of a count",
    "gamma": "Gamma update",
    "elicitation": "Turning a guess into a prior",
    "grid": "Grid update",
    "difference": "Size of a difference",
    "comparison": "Chance that B beats A",
    "bayes-factor": "Bayes factors",
    "claims": "Judging a claim",
    "loss": "Expected loss",
    "information": "Value of information",
}
# The skills of the first three lessons, whose practice problems any learner may be given.
BASIC_SKILL_COUNT = 9
