"""What the guided route asks, and the replies that it has been given."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace

from content.models import get_input_spec
from content.models.input_labels import get_input_label


@dataclass(frozen=True)
class Prompt:
    """A request for a typed value, for one of `options`, or for either."""

    name: str  # under which a typed value is stored
    question: str
    _: KW_ONLY
    example: str = ""  # empty if only an option is accepted
    label: str = ""  # the input's name, as a learner sees it
    is_list: bool = False
    is_range: bool = False  # the value is a comparison, such as `x>0.5`
    suggestions: tuple[str, ...] = ()  # common values
    choice_name: str = ""  # under which one of `options` is stored
    options: tuple[str, ...] = ()


class MissingReplyError(Exception):
    """Ends a replay at the first prompt that has no reply."""

    def __init__(self, prompt: Prompt) -> None:
        super().__init__(f"prompt {prompt.name!r} has no reply")
        self.prompt = prompt


class ReplyReader:
    """Gives a route its `replies`, and collects its `inputs`. Methods raise MissingReplyError."""

    def __init__(self, model_name: str, replies: Mapping[str, str]) -> None:
        self.model_name = model_name
        self.replies = replies
        self.inputs: dict[str, str] = {}
        self.used_names: list[str] = []  # of the replies that have been read, in order

    def read_text(self, prompt: Prompt) -> str:
        if prompt.name not in self.replies:
            raise MissingReplyError(prompt)
        self.used_names.append(prompt.name)
        return self.replies[prompt.name]

    def read_input(self, key: str, question: str = "", example: str = "") -> None:
        """Read the input `key`. `question` and `example` default to those of its spec."""
        prompt = build_input_prompt(self.model_name, key)
        if question:
            prompt = replace(prompt, question=question, example=example)
        self.inputs[key] = self.read_text(prompt)

    def read_option(self, name: str, question: str, options: Sequence[str]) -> str:
        prompt = Prompt(name, question, choice_name=name, options=tuple(options))
        if self.replies.get(name) not in options:
            raise MissingReplyError(prompt)
        return self.read_text(prompt)

    def select[T](self, name: str, question: str, values_by_option: Mapping[str, T]) -> T:
        return values_by_option[self.read_option(name, question, list(values_by_option))]


def build_input_prompt(model_name: str, key: str) -> Prompt:
    spec = get_input_spec(model_name, key)
    label = get_input_label(model_name, key)
    return Prompt(key, spec.question, example=spec.example, label=label, is_list=spec.is_list)
