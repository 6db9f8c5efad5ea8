"""Classes: a teacher's link, a learner's consent, and assignments."""
