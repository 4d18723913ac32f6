"""One sitting at a drill: the course that the command hands over, joined to the progress file."""

from datetime import date
from random import Random
from typing import Protocol

from blackjack_protocol.text import sentences, show_percent, tr
from blackjack_protocol.wire.drills import Feedback, Mastery, Question
from blackjack_protocol.wire.progress import Topic

from ...coach.progress_file import ProgressFile

SPEEDS = (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 10)
"""Cards a second, for the running count."""


class Course(Protocol):
    topic: str
    title: str
    setting: str

    def ask(self, topic: Topic, today: date, chance: Random) -> Question: ...
    def mark(self, topic: Topic, today: date, ticket: str, given: str) -> Feedback: ...
    def mastery(self, topic: Topic, today: date) -> Mastery: ...


class Sitting:
    def __init__(
        self, course: Course, seed: int | None = None, speed: float = 1, file: ProgressFile | None = None
    ) -> None:
        self.title, self.setting, self.speed = course.title, course.setting, speed
        self.asked = self.right = self.streak = 0
        self._course, self._file, self._chance = course, file or ProgressFile(), Random(seed)

    def ask(self) -> Question:
        return self._course.ask(self._file.read().topic(self._course.topic), date.today(), self._chance)

    def answer(self, question: Question, given: str) -> Feedback:
        """Raises `BadInput` for what is no answer."""
        with self._file.changing() as progress:
            feedback = self._course.mark(progress.topic(self._course.topic), date.today(), question.ticket, given)
        self.asked += 1
        self.right += feedback.right
        self.streak = self.streak + 1 if feedback.right else 0
        return feedback

    def mastery(self) -> Mastery:
        return self._course.mastery(self._file.read().topic(self._course.topic), date.today())

    def take_notices(self) -> list[str]:
        notices, self._file.notices = self._file.notices, []
        return notices

    def summary(self) -> list[str]:
        if not self.asked:
            return []
        share = show_percent(100 * self.right // self.asked / 100)
        got = tr("You got {right} of {asked} right ({share}).", right=self.right, asked=self.asked, share=share)
        return [sentences(got, tr("Add --progress to this command to see what you know."))]
