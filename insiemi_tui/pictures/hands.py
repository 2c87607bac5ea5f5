"""One's own hand, everyone's hands, and how near each player is to a run."""

from dataclasses import dataclass, replace
from functools import lru_cache

from textual.geometry import Region, Size

from insiemi_engine.rules import NO_CARDS, NUMBERS, Card, CardSet, best_suit, score
from insiemi_text.moves import brief, notation, outcome
from insiemi_text.players import Player
from insiemi_tui.pictures import Pick, Picture
from insiemi_tui.pictures.cards import Face, draw_fan
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import SUIT_COLORS, Color


@dataclass(frozen=True)
class Hand(Picture):
    """The `cursor` moves among the `choosable` cards. `cards` is None for a closed hand."""

    cards: CardSet | None
    title: str
    new: CardSet = NO_CARDS
    marked: CardSet = NO_CARDS
    choosable: CardSet = NO_CARDS
    cursor: Card | None = None
    note: str = ""

    paper = Color.PANEL

    @property
    def arrows(self) -> str | None:
        return "across" if self.cursor else None

    def moved(self, across: int, down: int) -> Picture:
        """Up and down go from suit to suit."""
        cards, here = list(self.choosable), self.cursor
        assert here
        if across:
            return replace(self, cursor=cards[(cards.index(here) + across) % len(cards)])
        return replace(
            self, cursor=min(cards, key=lambda to: ((to.suit - here.suit) * down - 1) % 4)
        )

    def entered(self) -> Pick:
        return Pick(self.cursor)

    def clicked(self, value: object) -> Picture | Pick:
        return Pick(value) if self.cursor else self

    def draw(self, sheet: Sheet) -> None:
        sheet.text(1, 0, self.title, bold=True, width=sheet.width - 2)
        sheet.text(1, 0, self.note, Color.DIM, width=sheet.width - 2, align="right")
        area = sheet.region.shrink((1, 1, 0, 1))
        if self.cards:
            draw_fan(sheet, area, self.cards, self._face)
        else:
            key = "hand.closed" if self.cards is None else "hand.empty"
            sheet.paragraph(area, sheet.t(key), Color.DIM)

    def _face(self, card: Card) -> Face:
        if card == self.cursor or card in self.marked:
            return Face.FOCUSED
        return Face.TAKEN if card in self.new else Face.PLAIN


def _bands(sheet: Sheet, count: int) -> list[Region]:
    """A band for each player, at the same height in both pictures that have them."""
    height = min(8, (sheet.height - 1) // count)
    return [Region(0, 1 + at * height, sheet.width, height) for at in range(count)]


@dataclass(frozen=True)
class Players(Picture):
    players: tuple[Player, ...]
    over: bool = False

    paper = Color.PANEL

    def draw(self, sheet: Sheet) -> None:
        sheet.text(2, 0, sheet.t("board.points" if self.over else "board.players"), Color.DIM)
        for band, player in zip(_bands(sheet, len(self.players)), self.players, strict=True):
            sheet.paste(0, band.y, _band(Players((player,), self.over), band.size, sheet.look))

    def draw_band(self, sheet: Sheet, player: Player) -> None:
        self._draw_name(sheet, sheet.region, player)
        self._draw_progress(sheet, 1, player)
        self._draw_latest(sheet, sheet.region.shrink((2, 0, 0, 2)), player)

    def _draw_name(self, sheet: Sheet, band: Region, player: Player) -> None:
        lit = player.to_move or player.winner
        ink = Color.INK if lit else Color.TEXT
        sheet.fill(band._replace(height=1), Color.GOLD if lit else Color.BAR)
        sheet.text(0, band.y, "✓" if player.winner else "►" * player.to_move, ink)
        end = sheet.text(2, band.y, player.name, ink, bold=True)
        if player.tag:
            sheet.text(end + 1, band.y, sheet.t(player.tag), ink)
        if player.stars:
            stars = f" ★{player.stars} "
            star_ink = Color.INK if lit else Color.ACCENT
            sheet.text(sheet.width - sheet.measure(stars), band.y, stars, star_ink, bold=True)

    def _draw_progress(self, sheet: Sheet, y: int, player: Player) -> None:
        t, hand = sheet.t, player.hand
        if not hand:
            text = t("hand.size", count=player.size) if player.size else t("word.no_cards")
            sheet.text(2, y, text, Color.DIM)
            return
        suit = best_suit(hand)
        held, each = len(hand.in_suit(suit)), 2 if sheet.width >= 44 else 1
        x = sheet.text(2, y, t.show(suit), SUIT_COLORS[suit], bold=True) + 1
        x = sheet.text(x, y, "■".ljust(each) * held, SUIT_COLORS[suit])
        x = sheet.text(x, y, "·".ljust(each) * (len(NUMBERS) - held), Color.DIM)
        x = sheet.text(x + 1, y, f"{held}/{len(NUMBERS)}", bold=True)
        if extra := len(hand) - held:
            text = t("hand.extra_count", count=extra)
            sheet.text(min(x + 2, sheet.width - sheet.measure(text)), y, text, Color.DIM)

    def _draw_latest(self, sheet: Sheet, area: Region, player: Player) -> None:
        t, turn = sheet.t, player.last
        if self.over and player.hand is not None:
            sheet.text(area.x, area.y, t("hand.points", points=score(player.hand)), Color.ACCENT)
        elif turn:
            sheet.text(area.x, area.y, brief(t, turn), Color.DIM)
            if (
                area.height > 2
                and sheet.measure(told := notation(t, turn.table, turn.move)) < area.width
            ):
                sheet.text(area.x, area.y + 1, told, Color.DIM)
        if player.hand and area.height > 4 and not self.over:
            draw_fan(sheet, Region(area.x, area.y + 2, area.width - 1, 2), player.hand)
            sheet.spots.clear()


@lru_cache(maxsize=256)
def _band(alone: Players, size: Size, look: Look) -> Sheet:
    """A move changes only two of the bands."""
    sheet = Sheet(size.width, size.height, look, alone.paper)
    alone.draw_band(sheet, *alone.players)
    return sheet


@dataclass(frozen=True)
class AllHands(Picture):
    """Laid on the table, each beside its player. For a closed hand, that player's last move."""

    players: tuple[Player, ...]

    paper = Color.FELT

    def draw(self, sheet: Sheet) -> None:
        t = sheet.t
        sheet.text(1, 0, t("hands.title"), Color.FELT_INK)
        for band, player in zip(_bands(sheet, len(self.players)), self.players, strict=True):
            area = band.shrink((0, 1, 0, 1))
            if band.height > 4 or (not player.hand and not player.last):
                sheet.text(area.x, area.y, player.name, Color.FELT_INK, bold=True)
                area = area.shrink((1, 0, 0, 0))
            if player.hand:
                draw_fan(sheet, area, player.hand)
            elif turn := player.last:
                told = f"{player.name} {outcome(t, turn.table, turn.move)}."
                fits = len(sheet.wrap(told, area.width)) <= area.height
                sheet.paragraph(area, told if fits else f"{player.name} {brief(t, turn)}.")
        sheet.spots.clear()
