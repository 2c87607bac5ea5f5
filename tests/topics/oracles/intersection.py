from insiemi_engine.learning.topics.intersection import AreDisjoint, CommonMultiples, WhichPartner
from tests.topics.oracles import oracle, shared


@oracle(AreDisjoint)
def are_disjoint(question, belief):
    a, b = [shared.described(one) for one in question.properties] or dict(question.sets).values()
    truth = all(x != y for x in a for y in b)
    return [{"empty_claimed": True, "empty_missed": False}.get(belief, truth)]


@oracle(WhichPartner)
def which_partner(question, belief):
    """No option fits a misread sign, so only the right reading leads to an answer."""
    return [
        option
        for option in question.options
        if all((one in option) == (one in question.shared) for one in question.first)
    ]


@oracle(CommonMultiples)
def common_multiples(question, belief):
    common = [n for n in range(500) if n % question.first == 0 and n % question.second == 0]
    return [step for step in range(1, 200) if list(range(0, 500, step)) == common]
