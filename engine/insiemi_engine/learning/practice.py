"""Generated questions on tables dealt from the real deck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.learning.questions import Ask, Question
from insiemi_engine.learning.skills import Skill
from insiemi_engine.rules import DECK, NUMBERS, CardSet, Special, Suit
from insiemi_engine.rules.game import TABLE_SIZE

QUIZ_LENGTH = 5
_CORE_SKILLS = (Skill.UNION, Skill.INTERSECTION, Skill.SUBSET)
_RIGHT_ANSWERS_TO_RECOVER = 2


def make_question(skill: Skill, random: Random) -> Question:
    if skill is Skill.DIFFERENCE:
        return _score_question(random)
    # Not always disjoint, or the answer to a question on ∅ would never need a look.
    disjoint = skill is Skill.EMPTY and random.random() < 0.7
    while True:
        table = CardSet(random.sample(DECK, TABLE_SIZE))
        suits = tuple(sorted(random.sample(list(Suit), 2)))
        left, right = (table.numbers(suit) for suit in suits)
        if left - right and right - left and len(left) > 1 and left.isdisjoint(right) == disjoint:
            break
    match skill:
        case Skill.UNION:
            return Question(skill, Ask.RESULT, table, suits, Special.UNION)
        case Skill.INTERSECTION | Skill.EMPTY:
            return Question(skill, Ask.RESULT, table, suits, Special.INTERSECTION)
        case Skill.COUNTING:
            play = random.choice([Special.UNION, Special.INTERSECTION])
            return Question(skill, random.choice([Ask.ELEMENTS, Ask.CARDS]), table, suits, play)
    inside, outside = sorted(left), [number for number in NUMBERS if number not in left]
    if skill is Skill.SUBSET:
        part = random.sample(inside, random.randint(1, len(inside) - 1))
        ask, subject = Ask.INCLUSION, random.choice([part, inside, [*part, random.choice(outside)]])
    else:
        ask = random.choice([Ask.ELEMENT_SIGN, Ask.SET_SIGN])
        subject = [random.choice(outside if random.random() < 0.2 else inside)]
    return Question(skill, ask, table, suits[:1], subject=frozenset(subject))


def practice_question(skill: Skill | None, history: Sequence[Attempt], random: Random) -> Question:
    """With no skill asked for, the history picks one."""
    return make_question(skill or next_skill(history, random), random)


def next_skill(history: Sequence[Attempt], random: Random) -> Skill:
    """Every other question returns to a skill that was missed, until it is right twice."""
    last = history[-1].question.skill if history else None
    owed = _owed(history)
    weak = [skill for skill in Skill if owed[skill] and skill is not last]
    if weak:
        return max(weak, key=lambda skill: (owed[skill], random.random()))
    asked = Counter(attempt.question.skill for attempt in history)
    return min((skill for skill in Skill if skill is not last), key=asked.__getitem__)


def quiz(seed: int, pupil: str) -> list[Question]:
    """The same five skills for a whole class, on different cards for each pupil."""
    others = [skill for skill in Skill if skill not in _CORE_SKILLS]
    skills = [*_CORE_SKILLS, *Random(seed).sample(others, QUIZ_LENGTH - len(_CORE_SKILLS))]
    random = Random(f"{seed}/{pupil}")
    return [make_question(skill, random) for skill in skills]


def _owed(history: Iterable[Attempt]) -> Counter[Skill]:
    owed: Counter[Skill] = Counter()
    for attempt in history:
        skill = attempt.question.skill
        if attempt.mistake:
            owed[skill] = _RIGHT_ANSWERS_TO_RECOVER
        elif owed[skill] and not attempt.hinted:
            owed[skill] -= 1
    return owed


def _score_question(random: Random) -> Question:
    suit = random.choice(list(Suit))
    useful = CardSet.of(suit, random.sample(NUMBERS, random.randint(4, 7)))
    extra = random.sample([card for card in DECK if card.suit is not suit], random.randint(1, 3))
    return Question(Skill.DIFFERENCE, Ask.SCORE, useful | CardSet(extra), (suit,))
