"""What the words beside a number say that it is."""

from functools import lru_cache

from content.item import Item
from content.models.base import Model
from dialogs.grading.working.quantities import Quantity, Role, Route, get_route
from dialogs.grading.working.terms import Operator
from dialogs.parsing.english.working_words import (
    ANSWER_WORDS,
    RESULT_WORDS,
    STEP_WORDS,
    extract_terms,
    remove_articles,
)
from dialogs.parsing.statements.notation import SPREAD_LABEL


class LabelReader:
    """Interprets labels for one part of an exercise, from its model's names and aliases."""

    def __init__(self, item: Item, route: Route, part_index: int) -> None:
        model, parts = route.model, item.spec.ask
        self._route = route
        step = model.steps[route.name]
        self._label_terms = _extract_subject_terms(parts[part_index].label)
        # "Likelihood for poor" has a word for a step, but is the name of the asked one.
        self._row_label_terms = _extract_subject_terms(step.label) if step.hypothesis else None
        hypothesis_terms = extract_terms(" ".join(model.hypothesis_names))
        self._own_terms = self._label_terms | extract_terms(
            " ".join((*step.aliases, step.hypothesis))
        )
        rivals = [name for name in model.hypothesis_names if name != step.hypothesis]
        rival_terms = extract_terms(" ".join(rivals))
        self._rival_terms = rival_terms - self._own_terms if step.hypothesis else frozenset()
        self._hypothesis_terms = extract_terms(step.hypothesis) - rival_terms
        self._named = [q for q in route.index.quantities if q.role <= Role.ALTERNATIVE]
        # "Prior SD" has a word for a step too. Another step's label must not have the same words.
        self._step_label_terms = _extract_subject_terms(step.label)
        if any(self._step_label_terms <= quantity.terms for quantity in self._named):
            self._step_label_terms = frozenset()
        step_terms = frozenset().union(*(q.name_terms for q in self._named if q.role is Role.STEP))
        # A hypothesis is in the names of its other steps too, so it does not single out this one.
        self._alias_terms = extract_terms(" ".join(step.aliases)) - step_terms - hypothesis_terms
        names = frozenset().union(STEP_WORDS, *(quantity.name_terms for quantity in self._named))
        story_terms = extract_terms(
            f"{parts[part_index].prompt} {parts[part_index].label} {step.label}"
        )
        self._group_terms = groups = extract_terms(" ".join(model.labels.names))
        self.step_terms = names - self._own_terms - hypothesis_terms - groups - RESULT_WORDS
        self.step_terms -= story_terms - STEP_WORDS
        is_sum = route.patterns_by_name[route.name].operator is Operator.ADD
        if is_sum and not any("total" in quantity.terms for quantity in self._named):
            self.step_terms -= {"total"}
        self._other_aliases = extract_terms(
            " ".join(alias for part in parts for alias in model.steps[part.value].aliases)
        )
        self._other_aliases -= self._own_terms

    def names_asked_value(self, label: str) -> bool:
        """Return whether `label` presents its number as the answer to this part."""
        terms = _extract_subject_terms(label)
        if terms & self._other_aliases or self.names_rival(label):
            return False
        if terms & ANSWER_WORDS or (
            terms & self._hypothesis_terms and terms == self._row_label_terms
        ):
            return True
        if terms and terms == self._step_label_terms:
            return True
        if not terms or self.names_step(label):
            return False
        subject = terms - RESULT_WORDS
        if "|" in label:  # P(W|A) abbreviates the hypothesis
            initials = {term[0] for term in self._own_terms}
            return bool(subject) and subject <= self._own_terms | initials
        if "(" in label and subject.isdisjoint(self._own_terms):
            return False
        if terms & self._alias_terms or (self._label_terms and terms == self._label_terms):
            return True
        return bool(terms & RESULT_WORDS) and terms <= RESULT_WORDS | self._own_terms

    def may_name_asked_value(self, label: str) -> bool:
        """Return whether `label` stands for either the asked value or a step, by its notation."""
        return label == SPREAD_LABEL and not self._own_terms.isdisjoint(extract_terms(label))

    def names_step(self, label: str) -> bool:
        """Return whether `label` has a word for an input or an intermediate value."""
        terms = _extract_subject_terms(label)
        return bool(terms & self.step_terms) and terms.isdisjoint(ANSWER_WORDS)

    def names_group(self, label: str) -> bool:
        return not self._group_terms.isdisjoint(extract_terms(label))

    def names_rival(self, label: str) -> bool:
        terms = _extract_subject_terms(label)
        return bool(terms & self._rival_terms) and terms.isdisjoint(self._hypothesis_terms)

    def names_quantity(self, label: str, quantity: Quantity) -> bool:
        return not (_extract_subject_terms(label) & self.step_terms).isdisjoint(quantity.name_terms)

    def names_other_quantity(self, label: str, quantity: Quantity) -> bool:
        """Return whether `label` has a word for `quantity` that does not fit the asked value."""
        terms = _extract_subject_terms(label) - RESULT_WORDS - self._own_terms - self._group_terms
        return not terms.isdisjoint(quantity.name_terms)

    def select_quantity(self, label: str, quantities: list[Quantity]) -> tuple[Quantity, bool]:
        """Return which of `quantities` fits `label` best, and whether no other step fits better."""
        terms = extract_terms(label)
        quantity = max(quantities, key=lambda quantity: len(quantity.terms & terms))
        if quantity.is_count or not self.names_step(label):
            return quantity, True
        overlap = len(quantity.terms & terms)
        others = (other for other in self._named if other.role <= Role.INPUT)
        return quantity, all(len(other.name_terms & terms) <= overlap for other in others)


@lru_cache(maxsize=256)
def get_label_reader(item: Item, model: Model, part_index: int) -> LabelReader:
    return LabelReader(item, get_route(model, item.spec.ask[part_index].value), part_index)


@lru_cache(maxsize=256)
def _extract_subject_terms(label: str) -> frozenset[str]:
    """Return the terms of `label` before any condition, as in "P(ill | test)"."""
    return extract_terms(remove_articles(label.partition("|")[0].partition(" given ")[0]))
