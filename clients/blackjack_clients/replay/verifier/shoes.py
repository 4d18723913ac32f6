"""Checks on the shoe: its commitment, its entropy and, once the secret is out, each of its cards."""

import re
from collections import Counter

from blackjack_protocol import Refusal, State
from blackjack_protocol import events as e
from blackjack_protocol.cards import DECK, Card
from blackjack_protocol.game.hosting import bet_is_down, has_people
from blackjack_protocol.game.shuffle import check_stack, commitment, refilled, shuffled
from blackjack_protocol.text.english import counted

from .mismatch import Mismatch, Where, same, shown, unexpected
from .reserve import players_covered
from .seats import seat_in

_CARDS = frozenset(DECK)
_HEX_32_BYTES = re.compile("[0-9a-fA-F]{64}")

ShoeEvent = e.ShoeCommitted | e.Shuffled | e.ShoeRetired | e.ReshuffleAsked


class Shoes:
    def __init__(self) -> None:
        self.retired = self.unasked = self.cards = 0
        self.rounds = 0
        """How many have been dealt from the open shoe."""
        self.spent = False
        self.open = False
        self._exposed = False
        self._dealt_deep = False
        """Whether a round has started from cards that would not cover a full table."""
        self._shown: list[tuple[int, int, Card, Where]] = []
        """The `seq`, place, face and owner of each card seen from the open shoe."""

    def show(self, seq: int, place: int, card: Card, where: Where) -> None:
        if card not in _CARDS:
            raise Mismatch("a card", "rank then suit, such as AS or TD", shown(card))
        self._shown.append((seq, place, card, where))

    def check(self, state: State, event: ShoeEvent) -> None:
        shoe = state.shoe
        match event:
            case e.ShoeCommitted():
                if self.open:
                    raise unexpected(event, f"ShoeRetired for shoe {shoe.number} first")
                same(shoe.number + 1, event.shoe, "ShoeCommitted.shoe")
                if not _HEX_32_BYTES.fullmatch(event.commitment):
                    raise unexpected(event, "a commitment of 64 hex digits")
                self.open = True
            case e.Shuffled():
                if shoe.entropy is not None:
                    raise unexpected(event, "one shuffle for each shoe")
                same(shoe.number, event.shoe, "Shuffled.shoe")
            case e.ShoeRetired():
                if state.phase == "playing" or not self.open:
                    raise unexpected(event, "an open shoe to be retired, and only between rounds")
                if wrong := self.wrong_card(state, event):
                    raise wrong
                self.retired += 1
                self.unasked += self._exposed or not (self.spent or self._had_cause(state))
                self.cards += len(self._shown)
                self._exposed = False
                self.rounds, self.spent, self.open, self._shown = 0, False, False, []
            case e.ReshuffleAsked():
                seat_in(state, event)
                if event.exposed and (not state.turn or shoe.reshuffle_asked):
                    raise unexpected(event, "the server to ask only in mid-round, and only if nobody has")
                self._exposed |= event.exposed
                self.asked(state)

    def asked(self, state: State) -> None:
        self.spent |= bool(state.shoe.dealt) and not bet_is_down(state)

    def check_deal(self, state: State, event: e.Dealt) -> None:
        if owed := self._change_owed():
            raise unexpected(event, owed)
        if state.shoe.entropy is None:
            raise unexpected(event, "Shuffled, before a shoe's first deal")
        # A seeded table leaves the players' entropy out.
        if not self.rounds and (state.shoe.entropy or not state.practice):
            entropy = tuple(seat.entropy for seat in state.seats if seat.bet and seat.entropy)
            same(entropy, state.shoe.entropy, "Shuffled.entropy")
        self.rounds += 1
        self._dealt_deep = self._dealt_deep or players_covered(state) < state.rules.seats

    def _had_cause(self, state: State) -> bool:
        """Whether the table had emptied or, in an older log, the shoe was short of its reserve."""
        if bet_is_down(state):
            return False
        needed = max(len(state.seats), 1) if self._dealt_deep else state.rules.seats
        return not has_people(state) or players_covered(state) < needed

    def owed(self, state: State) -> str | None:
        """What a commit may not end without."""
        if not self.rounds and self.open and state.shoe.entropy is not None:
            return "Dealt, after the shuffle"
        return self._change_owed()

    def _change_owed(self) -> str | None:
        return "ShoeRetired, since the shoe is spent" if self.spent else None if self.open else "ShoeCommitted"

    def wrong_card(self, state: State, event: e.ShoeRetired) -> Mismatch | None:
        """The first card shown that does not follow from the secret. Raises `Mismatch` if `event` itself is wrong."""
        shoe, decks = state.shoe, state.rules.decks
        same(shoe.number, event.shoe, "ShoeRetired.shoe")
        if not _HEX_32_BYTES.fullmatch(event.secret):
            raise unexpected(event, "a secret of 64 hex digits")
        secret = bytes.fromhex(event.secret)
        same(shoe.commitment.lower(), commitment(secret), f"the commitment of shoe {shoe.number}'s secret")
        if event.stacked:
            if not state.practice or shoe.number > 1:
                raise unexpected(event, "stacked cards only in a practice table's first shoe")
            try:
                check_stack(event.stacked, decks)
            except Refusal:
                raise unexpected(event, "stacked cards that the shoe can supply") from None
        order = shuffled(secret, shoe.entropy or (), decks, event.stacked)
        order = refilled(
            order, secret, shoe.entropy or (), shoe.start, max((shown[1] + 1 for shown in self._shown), default=0)
        )
        for seq, place, card, where in self._shown:
            if card != (due := order[place]):
                return Mismatch(
                    f"card {place + 1} of shoe {shoe.number}, by its secret and entropy", due, card, seq, where
                )
        return None

    def extra_card(self, state: State) -> Mismatch | None:
        """The first card that the open shoe cannot have held, which shows even without its secret."""
        copies, decks = Counter[Card](), state.rules.decks
        for seq, place, card, where in self._shown:
            copies[card] += place < 52 * decks
            if copies[card] > decks:
                expected = f"{card} at most {counted(decks, 'time')}"
                return Mismatch(f"the cards of shoe {state.shoe.number}", expected, f"{card} once more", seq, where)
        return None
