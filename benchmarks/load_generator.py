"""A mock Bot API with simulated learners, who each send an input once the last is answered."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from benchmarks.scenarios import Inputs, Scenario
from bot.replay.api_objects import SentMessage
from bot.replay.fake_bot_api import ApiEvent, CallbackAnswered, MessageChanged
from bot.replay.update_factory import UpdateFactory
from tests.support.mock_api import MockTelegram


@dataclass
class _Learner:
    update_factory: UpdateFactory
    scenario: Scenario
    inputs: Inputs
    last_message: SentMessage | None = None
    pending_event_types: set[type] = field(default_factory=set)
    sent_at: float = 0


class LoadGenerator(MockTelegram):
    """A closed-loop load. An echo bot (`is_echo`) answers a button press without a message."""

    def __init__(self, latency: float = 0.0, *, is_echo: bool = False) -> None:
        super().__init__(latency=latency)
        self.response_times: dict[Scenario, list[float]] = {}
        self.input_counts: Counter[str] = Counter()
        self.answered_count = 0
        self._is_echo = is_echo
        self._learners: dict[int, _Learner] = {}

    def add_learners(
        self,
        user_ids: range,
        scenario: Scenario,
        seed: int,
        round_message: SentMessage | None = None,
    ) -> None:
        """Start learners in private chats or, given `round_message`, in that message's group."""
        self.response_times[scenario] = []
        for user_id in user_ids:
            chat_id = round_message.chat_id if round_message else user_id
            factory = UpdateFactory(self, time.time, user_id, "Learner", chat_id)
            inputs = scenario(Random(f"{seed} {user_id}"))
            learner = self._learners[user_id] = _Learner(factory, scenario, inputs, round_message)
            self._send_input(learner, next(inputs))

    def call(self, method: str, parameters: dict) -> object:
        if method == "sendMessage":  # the peers send plain text
            parameters.setdefault("parse_mode", "HTML")
        return super().call(method, parameters)

    def record_event(self, event: ApiEvent) -> None:
        user_id = event.user_id if isinstance(event, CallbackAnswered) else event.after.chat_id
        learner = self._learners.get(user_id)
        if learner is None:
            super().record_event(event)
            return
        if isinstance(event, MessageChanged):
            learner.last_message = event.after
            self.messages[user_id].clear()  # keeps a long run's history out of memory
        if type(event) in learner.pending_event_types:
            learner.pending_event_types.remove(type(event))
            if not learner.pending_event_types:
                asyncio.get_running_loop().call_later(self.latency, self._finish_turn, learner)

    def _finish_turn(self, learner: _Learner) -> None:
        self.answered_count += 1
        self.response_times[learner.scenario].append(time.perf_counter() - learner.sent_at)
        response_text = learner.last_message.text if learner.last_message else ""
        self._send_input(learner, learner.inputs.send(response_text))

    def _send_input(self, learner: _Learner, text: str) -> None:
        learner.sent_at = time.perf_counter()
        factory = learner.update_factory
        if callback_data := self._get_callback_data(learner, text):
            learner.pending_event_types = {CallbackAnswered}
            if not self._is_echo and factory.chat_id > 0:
                learner.pending_event_types.add(MessageChanged)
            self.input_counts["button presses"] += 1
            self.push(factory.build_button_press_update(learner.last_message, callback_data))
        else:
            learner.pending_event_types = {MessageChanged}
            self.input_counts["commands" if text.startswith("/") else "typed answers"] += 1
            self.push(factory.build_text_update(text.strip("[]")))

    def _get_callback_data(self, learner: _Learner, text: str) -> str | None:
        """Return the callback data for the input "[label]", or None if the input is typed."""
        if not text.startswith("["):
            return None
        label = text[1:-1]
        if learner.last_message and (button := learner.last_message.find_button(label)):
            return button["callback_data"]
        # Bayes Tutor, the only bot that sets menus, reads a typed label. A peer accepts any data.
        return None if self.menus else label
