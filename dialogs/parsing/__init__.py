"""Parse typed text into numbers, choices and dates. Text is never evaluated as code.

A message with numbers passes through these modules in order:

1. `normalization`, `english.vocabulary` and `english.number_words` rewrite the text in plain
   characters, standard words and digits.
2. `tokenizer` splits it into tokens.
3. `operator_disambiguation` decides which tokens are arithmetic and which are prose.
4. `number_spans` groups the arithmetic tokens into spans.
5. `expressions` builds and computes a span's unevaluated sympy tree, with `content.grammar`.
6. `english.answer_selection` selects the answers, and `english.accounting` checks the other tokens.
7. `numbers` returns or offers the answers, and `working` returns every span, line by line.
"""
