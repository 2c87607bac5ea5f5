from insiemi_engine.learning.topics.union import SmallestPartner
from tests.topics.oracles import oracle
from tests.topics.plain_sets import power_set


@oracle(SmallestPartner)
def smallest_partner(question, belief):
    whole = question.first | question.second
    return [min((one for one in power_set(whole) if question.first | one == whole), key=len)]
