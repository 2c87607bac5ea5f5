"""The rules as the game tells them."""

PAGES = ("goal", "specials", "turn", "stall", "sets")

# fmt: off
MESSAGES = {
    "rules.goal.title": ("Lo scopo del gioco", "The goal"),
    "rules.goal": (
        "Insiemi è un gioco di carte ideato da Gabriele Di Pietro. Le regole segnate (casa) le abbiamo aggiunte noi, dove l'originale lascia aperto.\n\nVince chi ha in mano la scala completa: dall'Asso al 10 di un solo seme, e nessun'altra carta numerica.\n\nSi gioca in 3 o in 4, con 40 carte numeriche (cuori, quadri, fiori, picche) e 24 carte speciali. All'inizio hai 5 carte speciali, segrete, e nessuna carta numerica: sul tavolo ce ne sono 9.\n\nChi comincia è sorteggiato, e cambia a ogni rivincita (casa).",
        "Insiemi is a card game invented by Gabriele Di Pietro. Rules marked (house) are ours, where the original leaves a point open.\n\nTo win, hold a full run: Ace to 10 of one suit, and no other number card.\n\nIt is for 3 or 4 players, with 40 number cards (hearts, diamonds, clubs, spades) and 24 special cards. You start with 5 secret specials and no number cards: there are 9 on the table.\n\nThe first player is drawn, and changes at each rematch (house).",
    ),
    "rules.specials.title": ("Le carte speciali", "The special cards"),
    "rules.specials": (
        "Ogni seme è un insieme: quello dei suoi numeri sul tavolo. Al tuo turno giochi una carta speciale e la dichiari.\n\nUNIONE (∪): scegli due semi e raccogli tutte le loro carte.\n\nINTERSEZIONE (∩): scegli due semi. Per ogni numero che hanno tutti e due, raccogli le due carte. Quella di un terzo seme resta.\n\nCONTENUTO (⊆): scegli un seme e raccogli le carte che vuoi di quel seme: alcune, tutte o nessuna.\n\nI due semi devono essere diversi, e unione e intersezione si raccolgono per intero. Non raccogliere nulla è permesso (casa).",
        "Each suit is a set: the set of its numbers on the table. On your turn you play a special card and declare it.\n\nUNION (∪): choose two suits and collect all their cards.\n\nINTERSECTION (∩): choose two suits. For each number that both have, collect both cards. A third suit's stays.\n\nSUBSET (⊆): choose one suit and collect any of its cards: some, all or none.\n\nThe two suits must differ, and a union or an intersection is collected whole. Collecting nothing is allowed (house).",
    ),
    "rules.turn.title": ("Il resto del turno", "The rest of the turn"),
    "rules.turn": (
        "Se hai raccolto qualcosa, scarti una carta sul tavolo: una qualsiasi della mano (casa), se il tavolo non ha un'altra regola.\n\nPoi puoi calare sul tavolo quanti tris e piccole scale vuoi, anche se non hai raccolto nulla (casa). Un tris sono tre carte con lo stesso numero. Una piccola scala sono tre carte di fila dello stesso seme: l'Asso vale 1 e dopo il 10 non si ricomincia.\n\nSolo ora si controlla se hai vinto (casa).\n\nInfine il tavolo torna a 9 carte, finché c'è il mazzo, e peschi una nuova carta speciale (casa).",
        "If you collected anything, discard one card to the table: any card in your hand (house), unless the table has another rule.\n\nThen shed as many melds as you like, even if you collected nothing (house). Three of a kind is three cards of one number. A short run is three cards in a row of one suit: the Ace is 1, and there is no wrapping round after 10.\n\nOnly now is a win checked (house).\n\nLast, the table is filled up to 9 cards while the stock lasts, and you draw a new special (house).",
    ),
    "rules.stall.title": ("Vittoria per stallo", "Victory by stall"),
    "rules.stall": (
        "Dopo 15 minuti senza un vincitore (il tavolo può sceglierne da 1 a 60), chiunque può chiamare lo stallo. Le pause non contano.\n\nSi finisce il giro, così tutti hanno giocato gli stessi turni (casa). Se qualcuno completa la scala in quel giro, vince lui.\n\nAltrimenti si contano i punti: +1 per ogni carta del tuo seme migliore, −1 per ogni carta superflua. Vince il punteggio più alto; a pari punti si vince insieme (casa).",
        "After 15 minutes with no winner (a table may choose 1 to 60), anyone may call the stall. Pauses do not count.\n\nThe round is played out, so that all have had as many turns (house). A full run made in that round wins.\n\nOtherwise points are counted: +1 for each card of your best suit, −1 for each extra card. The highest score wins; equal scores share the win (house).",
    ),
    "rules.sets.title": ("Un esempio", "An example"),
    "rules.sets": (
        "Sul tavolo ♥ = {2, 7, 10} e ♠ = {4, 7, 10}.\n\n♥ ∩ ♠ = {7, 10}: 2 numeri, e raccogli 4 carte.\n\n♥ ∪ ♠ = {2, 4, 7, 10}: 4 numeri, e raccogli 6 carte.\n\n{2, 7} ⊆ ♥ è un sottoinsieme proprio. Tutto l'insieme è un sottoinsieme improprio di se stesso.\n\nSe due insiemi non hanno numeri comuni sono disgiunti, e la loro intersezione è ∅, l'insieme vuoto.",
        "On the table ♥ = {2, 7, 10} and ♠ = {4, 7, 10}.\n\n♥ ∩ ♠ = {7, 10}: 2 numbers, and you collect 4 cards.\n\n♥ ∪ ♠ = {2, 4, 7, 10}: 4 numbers, and you collect 6 cards.\n\n{2, 7} ⊆ ♥ is a proper subset. The whole set is an improper subset of itself.\n\nTwo sets with no number in common are disjoint, and their intersection is ∅, the empty set.",
    ),
}
