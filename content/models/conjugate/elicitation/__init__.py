"""Prior elicitation: from a guess and its firmness to the parameters of a conjugate prior."""
