"""The map of the unit, as one learner has got on with it."""

from insiemi_engine.learning.activities import Learner
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.mastery import Standing, next_topic, standing
from insiemi_engine.presenters.places import TopicMap, TopicOnMap


def topic_map(learner: Learner) -> TopicMap:
    known, programme, date = learner.knowledge, learner.programme, learner.date
    topics = (
        TopicOnMap(topic, standing(known[topic], date), known[topic].marks)
        if topic in programme.open
        else TopicOnMap(topic, Standing.UNTAUGHT, ())
        for topic in Topic
    )
    return TopicMap(tuple(topics), next_topic(known, programme, date), programme.level)
