"""Questions, and what a good teacher says to an answer: a nudge, the reason, the worked answer."""

from insiemi_engine.learning.diagnosis import MISSES_ALLOWED, Attempt, third_suit
from insiemi_engine.learning.questions import Answer, Ask, Question, Relation
from insiemi_engine.learning.skills import Mistake
from insiemi_engine.learning.tasks import Verdict
from insiemi_engine.rules import Numbers, Special
from insiemi_text.moves import given_sets, notation, operation, remark
from insiemi_text.translator import Translator


def question_text(t: Translator, question: Question) -> str:
    return t(f"ask.{question.ask}", **_facts(t, question))


def answer_text(t: Translator, answer: Answer) -> str:
    return t(f"relation.{answer}") if isinstance(answer, Relation) else t.show(answer)


def verdict_title(t: Translator, verdict: Verdict) -> str:
    return t(f"explain.title.{'right' if verdict.right else verdict.misses}")


def explanation(t: Translator, attempt: Attempt, misses: int) -> list[str]:
    """`misses` counts this attempt, if it is one."""
    question, given, mistake = attempt.question, attempt.answer, attempt.mistake
    if mistake is None:
        return worked_answer(t, question)
    lines = [t("explain.yours", answer=answer_text(t, given))]
    if misses >= MISSES_ALLOWED:
        return lines + worked_answer(t, question)
    if isinstance(given, frozenset):
        more = (
            _nudge(t, question, given, mistake)
            if misses == 1
            else _reason(t, question, given, mistake)
        )
        return lines + more
    stage = "nudge" if misses == 1 else "reason"
    return [*lines, t(f"{stage}.ask.{question.ask}", **_facts(t, question))]


def mistake_story(t: Translator, attempt: Attempt) -> list[str]:
    """For the whole class: the question, what someone answered, and the worked answer."""
    asked, given = question_text(t, attempt.question), answer_text(t, attempt.answer)
    return [asked, t("report.someone", answer=given), *worked_answer(t, attempt.question)]


def worked_answer(t: Translator, question: Question) -> list[str]:
    facts = _facts(t, question)
    if question.ask is Ask.SCORE:
        return [t("worked.score", **facts)]
    if question.play is Special.SUBSET:
        verdict = str(question.solution)
        if verdict == Relation.NEITHER:
            verdict = "absent" if question.ask is Ask.ELEMENT_SIGN else Relation.NOT_SUBSET
        return [t("explain.one_set", **facts), t(f"worked.{verdict}", **facts)]
    lines = [given_sets(t, question.cards, question.move)]
    if question.ask is Ask.RESULT:
        lines.append(t(f"rule.{question.play}"))
    table, move = question.cards, question.move
    return [*lines, f"{notation(t, table, move)}: {remark(t, table, move)}."]


def _facts(t: Translator, question: Question) -> dict[str, object]:
    left, right = question.sets
    useful, extra = question.useful_and_extra
    return {
        "first": question.suits[0],
        "second": question.suits[-1],
        "left": left,
        "right": right,
        "operation": operation(t, question.move),
        "element": min(left, default=0),
        "stranger": min(left - right, default=0),
        "left_over": min(right - left, default=0),
        "useful": useful,
        "extra": extra,
        "score": useful - extra,
    }


def _nudge(t: Translator, question: Question, given: Numbers, mistake: Mistake) -> list[str]:
    if mistake is Mistake.OTHER:
        return _differences(t, question.result, given)
    by_play = mistake in (Mistake.SWAPPED, Mistake.SOME_MISSED, Mistake.EMPTY_CLAIMED)
    key = f"nudge.{mistake}.{question.play}" if by_play else f"nudge.{mistake}"
    return [t(key, **_facts(t, question))]


def _reason(t: Translator, question: Question, given: Numbers, mistake: Mistake) -> list[str]:
    facts = _facts(t, question)
    lines = [given_sets(t, question.cards, question.move)]
    if question.play not in (Special.UNION, Special.INTERSECTION):
        lines.append(t(f"rule.{question.play}"))
        return [*lines, " ".join(_differences(t, question.result, given))]
    if mistake is Mistake.SWAPPED:
        lines.append(t(f"reason.swapped.{question.play}", given=given, **facts))
    elif mistake is Mistake.SHARED_LEFT_OUT:
        lines.append(t("reason.shared_left_out"))
    elif mistake is Mistake.ONE_SET_ONLY:
        lines.append(t("reason.one_set_only", suit=question.suits[given != question.sets[0]]))
    elif mistake is Mistake.THIRD_SUIT:
        lines.append(t("reason.third_suit", suit=third_suit(question, given)))
    elif mistake is Mistake.EMPTY_MISSED:
        lines.append(t(f"reason.empty_missed.{question.play}"))
    lines.append(_witness(t, question, min(question.result ^ given)))
    return [*lines, " ".join(_differences(t, question.result, given))]


def _differences(t: Translator, result: Numbers, given: Numbers) -> list[str]:
    parts = ("explain.missing", result - given), ("explain.extra", given - result)
    return [t(key, numbers=numbers) for key, numbers in parts if numbers]


def _witness(t: Translator, question: Question, number: int) -> str:
    first, second = (
        f"{number} {'∈' if number in numbers else '∉'} {t.show(suit)}"
        for suit, numbers in zip(question.suits, question.sets, strict=True)
    )
    verdict = "in" if number in question.result else "out"
    return t(
        f"explain.witness.{verdict}.{question.play}", first=first, second=second, number=number
    )
