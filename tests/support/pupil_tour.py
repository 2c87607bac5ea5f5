"""Every place of the pupil's page, one after another. `look(name, page)` is awaited at each."""

import re

from insiemi_engine.bots import Level
from insiemi_engine.learning.exercises import figures, ways
from insiemi_engine.learning.tutorial import CHAPTERS
from insiemi_engine.lobby import joining, playing, recovery
from insiemi_engine.rules import DECK, CardSet, Move, Special, Suit, cards
from tests.support.answers import wrong_answer
from tests.support.console import site_of
from tests.support.games import (
    TABLE,
    arrange,
    finish_game,
    full_table,
    make_move,
    start_lesson,
)
from tests.support.pupil import Pupil
from tests.support.questions import asking, question_with

HEARTS_AND_SPADES = Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES))
# As long as a name may be, with wide letters to strain the layout.
WIDE_NAME = "Massimiliano W W"
QUESTIONS = {
    "question-cards": question_with(ways.Pick, figures.Cards),
    "question-pick": question_with(ways.Pick, figures.Venn),
    "question-count": question_with(ways.Count, figures.Tallies),
    "question-shade": question_with(ways.Shade, sets=3),
    "question-place": question_with(ways.Place, sets=2),
    "question-fill": question_with(ways.Fill, sets=3),
}


class PupilTour:
    def __init__(self, server, browser, look, viewport, long_name=WIDE_NAME, **settings):
        self.classroom, self.site = server.school.classroom, site_of(server)
        self.lobby = self.classroom.lobby
        self._look, self._opening = look, (browser, self.site, viewport)
        self._long_name, self._settings = long_name, settings

    @property
    def visitor(self):
        return next(one for one in self.lobby.visitors if one.name == "Giulia")

    async def see(self, name, *labels):
        await self.pupil.press(*labels)
        await self._look(name, self.pupil.page)

    async def walk(self):
        self.pupil = await Pupil.open(*self._opening, **self._settings)
        alone = self.arrive, self.learn, self.practise, self.experiment
        for part in (*alone, self.play, self.watch, self.lesson):
            await part()
            self.lobby.clock.seconds += 3  # Or all these taps would count as a flood.

    async def arrive(self):
        await self.pupil.type("K7MQ-P2X0")
        await self.see("welcome")
        self.others = await full_table(self.lobby, ("Bruno", "Carla", "Dario", self._long_name))
        await self.pupil.type("Giulia")
        await self.see("home")
        await self.see("menu", "Menu")
        await self.see("code", "Il tuo codice")
        await self.see("settings", "Chiudi", "Impostazioni")
        await self.see("rules", "Fatto", "Regole", "dopo")
        await self.see("enter-code", "Chiudi", "Ho un codice")
        await self.see("not-me", "Chiudi", "Giulia")
        await self.see("table-list", "Sì, sono", "Unisciti")
        self.others[0].stand_up()
        await self.see("full-table", self.others[1].table.state.code)
        self.others[0].sit_at(self.others[1].table)
        await self.pupil.press("Esci da qui", "Esci da qui")

    async def learn(self):
        pupil, first = self.pupil, CHAPTERS[0]
        await self.see("tutorial-goal", "Impara")
        await self.see("tutorial", "Avanti")
        await self.see("tutorial-suit", "UNIONE", "cuori")
        await pupil.press("fiori")
        await pupil.collect(first.game.table, first.move)
        await pupil.finish(first.game.table, first.move)
        await self.see("tutorial-done")
        await self.see("leave-task", "Avanti", "Esci da qui")
        await self.see("puzzle", "Smetti", "Vinci in una")
        await self.see("hint", "Suggerimento", "Dimmi")
        await pupil.press("OK", "Esci da qui", "Smetti")
        await self.see("five-specials", "Il mazzo avanzato", "Avanti", "DIFFERENZA", "cuori")
        await pupil.press("Esci da qui", "Smetti")

    async def practise(self):
        pupil = self.pupil
        await self.see("map", "Allenati")
        with asking(question_with(ways.Choose)):
            await self.see("explanation", "Unione")
        await self.see("question-choices", "Adesso provo")
        await self.see("help", pupil.t("hint.help"))
        await pupil.press("OK", "Esci da qui")
        for name, asked in QUESTIONS.items():
            await pupil.practise(asked)
            await pupil.make(asked.exercise, wrong_answer(asked.exercise))
            await self.see(name)
            if name == "question-shade":
                await self.see("verdict", "Conferma")
                await self.see("second-verdict", "Riprova", "Conferma")
                await self.see("worked-answer", "Riprova", "Conferma")
                await pupil.press("Avanti")
            await pupil.press("Esci da qui")
        await pupil.press("Esci da qui")

    async def experiment(self):
        pupil = self.pupil
        await self.see("laboratory", "Laboratorio")
        await self.see("laboratory-examples", "Esempi")
        await self.see("laboratory-comparison", re.compile("^ ?complementare"), "Fine")
        await pupil.type("A ∪ B ∩ C")
        await self.see("laboratory-fault")
        await pupil.press("Esci da qui")

    async def play(self):
        pupil, lobby = self.pupil, self.lobby
        await self.see("options", "Apri un tavolo")
        await pupil.press("Apri il tavolo")
        table = self.visitor.table
        friends = [lobby.connect(name) for name in ("Leo", "Sara", self._long_name)]
        await joining.join(friends[0], table.state.code)
        await self.see("waiting")
        for friend in friends[1:]:
            await joining.join(friend, table.state.code)
        everyone = [self.visitor, *friends]
        while table.state.game.turns < 4 or table.state.game.to_move != (self.visitor.seat - 2) % 4:
            await make_move(next(one for one in everyone if one.my_turn), Level.EASY)
        await make_move(next(one for one in everyone if one.my_turn), Level.EASY, declared=True)
        await self.see("star-question")
        await pupil.press("Salta")
        await self.see("others-turn")
        await self.see("hands", "Mani")
        await make_move(next(one for one in everyone if one.my_turn))
        await self.see("my-turn")
        hands = [cards("Ad 2d"), cards("Ac 2c 3c"), cards("As"), cards("5s 6s")]
        hands[self.visitor.seat] = cards("Ah 3h 4h 5h 6h 8h 9h 4d 4c 7c")
        arrange(table, TABLE, *hands)
        await self.see("suits", "INTERSEZIONE", "cuori")
        await pupil.press("picche")
        await pupil.pick({2, 7})
        await self.see("result")
        await self.see("nudge", "Conferma")
        await pupil.press("Riprova")
        await pupil.give({5, 7})
        await self.see("reason")
        await pupil.press("Riprova")
        await pupil.give({7, 10})
        await self.see("discard")
        await self.see("melds", "Scarta 10 di picche")
        await self.crowd(table, friends)
        hands[self.visitor.seat] = cards("Ah 3h 4h 5h 6h 8h 9h 4d")
        arrange(table, TABLE, *hands)
        await pupil.declare(Move(Special.SUBSET, (Suit.HEARTS,)))
        await pupil.pick({2, 7, 10})
        await self.see("take")
        await self.see("won", "Conferma", "Scarta 4 di quadri", "Conferma e vinci")
        await self.second_game(everyone)
        await self.see("review-summary", "Rivedi")
        await self.see("review", "Il mio prossimo")
        await pupil.press("Esci da qui", "Lascia il tavolo")

    async def crowd(self, table, friends):
        """The largest hand that weak play reaches, with a request for a seat on top."""
        hands = [CardSet()] * 4
        hands[self.visitor.seat] = CardSet(list(CardSet(DECK) - TABLE)[:26])
        arrange(table, TABLE, *hands)
        await self.pupil.declare(HEARTS_AND_SPADES)
        await self.pupil.give({7, 10})
        await self.see("large-hand")
        seat = friends[0].seat
        friends[0].stand_up()
        recovery.ask_for_seat(self.lobby.connect("Nico"), table.state.code, seat)
        await self.see("many-melds", "Scarta 7 di picche")
        await self.pupil.press("No")
        friends[0].sit_at(table)

    async def second_game(self, everyone):
        """An arranged game has no true record to review, so another is played."""
        await self.pupil.press("Rivincita")
        for friend in everyone[1:]:
            await playing.ask_rematch(friend)
        await finish_game(everyone)
        await self.see("lost")

    async def watch(self):
        pupil = self.pupil
        await self.see("archive", "Partite finite")
        await pupil.page.evaluate("sessionStorage.clear()")
        await pupil.reload()
        await self.see("known")
        await pupil.go(f"{self.site}/guarda")
        await self.see("watch-list")
        await self.see("deal", self.others[0].table.state.code)
        for _ in range(6):
            await make_move(next(one for one in self.others if one.my_turn))
        await self.see("watching")

    async def lesson(self):
        pupil = self.pupil
        teacher, lesson, _ = await start_lesson(self.classroom, 4, present=3)
        await pupil.go(self.site)
        await pupil.press("Non sono io")
        await pupil.type(self.classroom.classes[lesson.state.class_id].pupils[-1].code)
        await self.see("hall")
        teacher.say(lesson, "Guardate la lavagna, per favore.")
        await self.see("message")
        await teacher.pause(lesson, True)
        await self.see("pause", "Ho letto")
        await teacher.pause(lesson, False)
        await teacher.start_quiz(lesson)
        await self.see("quiz", "Rispondi")
        await teacher.end_lesson(lesson)
        await self.see("lesson-ended")
        await teacher.start_lesson(lesson.state.class_id, lesson.state.options)
        await self.see("still-you")
