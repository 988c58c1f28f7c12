"""Short lessons, played on the real rules. They hold keys and facts; the words are the app's."""

from engine.lessons import gods, superposition
from engine.lessons.steps import NEXT, Lesson, Step

LESSONS = {"superposition": superposition.LESSON, "gods": gods.LESSON}
