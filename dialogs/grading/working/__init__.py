"""Check a learner's working against a model. Start at `review.review_working`.

| Module | Question that it answers |
|---|---|
| `terms` | What range of values can a calculation have, given its rounded numbers? |
| `quantities` | Which values does a valid route to the answer pass through? |
| `equations` | Is this equals sign true, at the digits shown? |
| `tracing` | Where does each number come from, and which quantity is each statement? |
| `resemblance` | Which step was an incorrect calculation meant to be? |
| `labels` | Do these words name the asked value, or a step? |
| `roles` | Which statement is the answer, or is the working unfinished? |
| `selection` | Which of several values does the learner pick as the answer? |
| `faults` | Which line is the first that is wrong? |
| `diagnosis` | Which misconception does the calculation show? |
"""
