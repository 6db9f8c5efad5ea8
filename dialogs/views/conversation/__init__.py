"""Responses to a learner's questions and remarks. None of them shows an open answer."""
