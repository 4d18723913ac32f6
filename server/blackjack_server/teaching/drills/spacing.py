"""When a fact comes back.

Each fact has a level. A miss puts it at 0, and each right answer that was due lifts it by one. The first levels come
back within the sitting, after so many questions, and the rest after so many days.
"""

from datetime import date

from blackjack_protocol.wire.drills import Stage
from blackjack_protocol.wire.progress import KNOWN, MOST_DAYS, TOP, Topic

_GAPS = (3, 10, 1, 3, 7, 21, 60)
_STAGES: tuple[Stage, ...] = ("missed", "learning", "known", "known", "mastered", "mastered", "mastered")


def stage_of(topic: Topic, fact: str) -> Stage:
    return _STAGES[topic.facts[fact].level] if fact in topic.facts else "new"


def is_due(topic: Topic, fact: str, today: date) -> bool:
    memory = topic.facts[fact]
    return memory.due <= (topic.asked if memory.level < KNOWN else today.toordinal())


def record(topic: Topic, fact: str, right: bool, loss: int, today: date, *, spaced: bool = True) -> None:
    """A skill, unlike a fact, is not `spaced`: it moves a level up or down with each answer."""
    before = topic.facts.get(fact)
    asked, were_right = topic.days.get(today, (0, 0))
    topic.days = dict(sorted((topic.days | {today: (asked + 1, were_right + right)}).items())[-MOST_DAYS:])
    level, trouble = (before.level, before.trouble) if before else (0, 0)
    topic.asked += 1
    if not spaced:
        level, trouble = min(level + 1, TOP) if right else max(level - 1, 0), 0
    elif not right:
        level, trouble = 0, trouble + 1 + loss
    elif level < KNOWN or is_due(topic, fact, today):
        level, trouble = min(level + 1, TOP) if before else KNOWN, trouble * 2 // 3
    else:
        return
    topic.put(fact, level, (topic.asked if level < KNOWN else today.toordinal()) + _GAPS[level], trouble)
