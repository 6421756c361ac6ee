"""An independent oracle that plays a printed strategy card, one hand at a time.

It follows docs/strategy.md, and shares no logic with the product.
"""
import re
from collections import Counter
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

NUMBER_WORDS = dict(no=0, one=1, two=2, three=3, four=4, five=5)
RANK_WORDS = dict(jack=11, queen=12, king=13, ace=14)
STRAIGHTS = [{14, 2, 3, 4, 5}] + [set(range(low, low + 5)) for low in range(2, 11)]
LIST_SEPARATOR = re.compile(", | or ")
NATURAL_ROYAL_DRAW = "four to a natural royal"
RULE_PATTERN = re.compile(
    r'(?:with (\w+) wild cards?: )?instead of "(.*)", keep (.*?)(?: when (.*))?'
)
IDIOMS = {
    "high pair": "pair: all high cards",
    "low pair": "pair: no high cards",
    "one high card": "one card: all high cards",
    "two high cards": "two cards: all high cards",
    "three high cards": "three cards: all high cards",
    "three suited high cards": "three to a flush: all high cards",
    "two suited high cards": "two to a flush: all high cards",
    "open straight": "four to a straight: no gaps",
    "five new cards": "no cards",
    "just the wild cards": "no cards",
    "inside straight": "four to a straight: at least one gap",
    NATURAL_ROYAL_DRAW: "four to a royal",
    "royal flush": "five to a royal",
    "straight flush": "five to a straight flush",
    "flush": "five to a flush",
    "straight": "five to a straight",
}
#: The number of cards of each rank, for the categories that are made of sets.
SET_SIZES = {
    "pair": [2],
    "pair with a kicker": [2, 1],
    "two pair": [2, 2],
    "three of a kind": [3],
    "three of a kind with a kicker": [3, 1],
    "full house": [3, 2],
    "four of a kind": [4],
    "four of a kind with a kicker": [4, 1],
    "five of a kind": [5],
}
QUICK_QUAD_SET_SIZES = {
    "quick quad": [[3, 1, 1], [3, 2]],
    "pair with two cards that add up": [[2, 1, 1]],
}


class PrintedClause(NamedTuple):
    wild_count: int | None
    text: str
    row_index: int


def parse_rank(word):
    word = word.removesuffix("s")
    return RANK_WORDS.get(word) or int(word)


def parse_rank_ranges(text):
    ranks = set()
    for range_text in LIST_SEPARATOR.split(text):
        bounds = list(map(parse_rank, range_text.split("-")))
        ranks.update(range(bounds[0], bounds[-1] + 1))
    return ranks


def parse_rank_tuples(text, is_single_card):
    words = LIST_SEPARATOR.split(text)
    if is_single_card:
        return [(parse_rank(word),) for word in words]
    return [
        tuple("23456789tjqka".index(letter) + 2 for letter in word) for word in words
    ]


@lru_cache(maxsize=None)
def count_gaps(ranks):
    if len(ranks) < 2 or len(set(ranks)) < len(ranks):
        return 0
    return 6 - len(ranks) - sum(set(ranks) <= straight for straight in STRAIGHTS)


def split_set(ranks):
    """Return the most repeated rank, and the other cards' values with an ace as 1."""
    [(set_rank, _)] = Counter(ranks).most_common(1)
    return set_rank, [1 if rank == 14 else rank for rank in ranks if rank != set_rank]


def is_lower_kicker(ranks):
    set_rank, [kicker_value] = split_set(ranks)
    return kicker_value < set_rank <= 10


@lru_cache(maxsize=None)
def is_in_category(name, ranks, wild_count, is_suited):
    rank_counts = sorted(Counter(ranks).values(), reverse=True)
    card_count = len(ranks) + wild_count
    if match := re.fullmatch(r"(\w+) (other )?cards?", name):
        return len(ranks) == len(rank_counts) == NUMBER_WORDS[match[1]]
    if len(ranks) < 2:
        return False
    if name in QUICK_QUAD_SET_SIZES:
        set_rank, values = split_set(ranks)
        return (
            rank_counts in QUICK_QUAD_SET_SIZES[name] and sum(values) == set_rank < 11
        )
    if name in SET_SIZES:
        set_sizes = SET_SIZES[name]
        is_contained = len(rank_counts) <= len(set_sizes) and all(
            count <= set_size for count, set_size in zip(rank_counts, set_sizes)
        )
        has_set = card_count == 5 or len(set_sizes) == 1 or rank_counts[0] > 1
        lacks_kicker = set_sizes[-1] == 1 and len(rank_counts) != 2
        has_set_size = card_count == sum(set_sizes)
        return has_set_size and is_contained and has_set and not lacks_kicker
    count_word, target = re.fullmatch(r"(\w+) to a (.*)", name).groups()
    straights = STRAIGHTS[-1:] if target == "royal" else STRAIGHTS
    is_in_straight = len(rank_counts) == len(ranks) and any(
        set(ranks) <= straight for straight in straights
    )
    is_draw_by_target = {"flush": is_suited, "straight": is_in_straight}
    is_draw = is_draw_by_target.get(target, is_suited and is_in_straight)
    return card_count == NUMBER_WORDS[count_word] and is_draw


def satisfies_constraints(text, ranks, high_ranks):
    if not text:
        return True
    if re.fullmatch(r"[2-9tjqka]{2,5}((, | or )[2-9tjqka]{2,5})*", text):
        letters = "".join("23456789tjqka"[rank - 2] for rank in ranks)
        return letters in LIST_SEPARATOR.split(text)
    if text.endswith("not half"):
        set_rank, [kicker_value] = split_set(ranks)
        text = text.removesuffix("not half").removesuffix(", ")
        is_half = 2 * kicker_value == set_rank
        return not is_half and satisfies_constraints(text, ranks, high_ranks)
    if text.endswith("lower kicker"):
        text = text.removesuffix("lower kicker").removesuffix(", ")
        return is_lower_kicker(ranks) and satisfies_constraints(text, ranks, high_ranks)
    high_count = sum(rank in high_ranks for rank in ranks)
    gap_count = count_gaps(ranks)
    predicates = {
        "all high cards": lambda: high_count == len(ranks),
        "no high cards": lambda: high_count == 0,
        r"at least (\w+) high cards?": lambda word: high_count >= NUMBER_WORDS[word],
        r"(?:at most )?(\w+) gaps?": lambda word: gap_count <= NUMBER_WORDS[word],
        r"(?:at most )?(\w+) more gaps? than high cards": (
            lambda word: gap_count <= high_count + NUMBER_WORDS[word]
        ),
        "at least one gap": lambda: gap_count >= 1,
        "no ace": lambda: 14 not in ranks,
        r"nothing above (\w+)": lambda word: max(ranks) <= parse_rank(word),
        r"nothing below (\w+)": lambda word: min(ranks) >= parse_rank(word),
    }
    first_text, _, remaining_text = text.partition(", ")
    for pattern, predicate in predicates.items():
        if match := re.fullmatch(pattern, first_text):
            return predicate(*match.groups()) and satisfies_constraints(
                remaining_text, ranks, high_ranks
            )
    main_text, _, kicker_text = text.partition("kicker ")
    main_text = main_text.removesuffix(", ")
    ranks_by_count = [rank for rank, _ in Counter(ranks).most_common()]
    if main_text and ranks_by_count[0] not in parse_rank_ranges(main_text):
        return False
    return not kicker_text or ranks_by_count[-1] in parse_rank_ranges(kicker_text)


@lru_cache(maxsize=None)
def matches_clause(text, ranks, wild_count, is_suited, high_ranks):
    name, _, constraint_text = IDIOMS.get(text, text).partition(": ")
    if not is_in_category(name, ranks, wild_count, is_suited):
        return False
    return satisfies_constraints(constraint_text, ranks, high_ranks)


class ReferencePlayer:
    """Plays the rows of `document`, which is the output of `strategy --json`."""

    def __init__(self, document, pay_table):
        self.high_ranks = frozenset(document["high_cards"])
        self._wild_ranks = pay_table.wild_ranks
        self._clauses = []
        for row_index, row in enumerate(document["lines"]):
            row_text = row["text"].lower()
            texts = [row_text] if ":" in row_text else LIST_SEPARATOR.split(row_text)
            self._clauses += [
                PrintedClause(row["wilds"], text, row_index) for text in texts
            ]
        self._get_shape_key = lru_cache(maxsize=None)(self._compute_shape_key)

    def choose_hold(self, hand):
        """Return the cards to hold from `hand`."""
        return self.match_hand(hand)[1]

    def match_hand(self, hand):
        """Return the first clause that matches `hand`, or None, and the held cards."""
        wild_cards = [card for card in hand if card.rank in self._wild_ranks]
        natural_cards = sorted(self._filter_natural_cards(hand), reverse=True)
        ranks_by_suit = {}
        for card in natural_cards:
            ranks_by_suit.setdefault(card.suit, []).append(card.rank)

        def compute_hold_key(hold):
            ranks, suits, held_wild_count = hold
            suit_count = len(set(suits))
            shape_key = self._get_shape_key(
                ranks, held_wild_count, suit_count < 2, len(wild_cards)
            )
            return shape_key, suit_keys[suits[0]] if suit_count == 1 else (0, [])

        suit_keys = {suit: (len(ranks), ranks) for suit, ranks in ranks_by_suit.items()}
        ranks = tuple(card.rank for card in natural_cards)
        suits = tuple(card.suit for card in natural_cards)
        holds = [
            (held_ranks, held_suits, len(wild_cards))
            for card_count in range(6)
            for held_ranks, held_suits in zip(
                combinations(ranks, card_count), combinations(suits, card_count)
            )
        ]
        best_hold = min([*holds, (ranks, suits, 0)], key=compute_hold_key)
        (clause_index, *_), _ = compute_hold_key(best_hold)
        held_ranks, held_suits, held_wild_count = best_hold
        held_pairs = set(zip(held_ranks, held_suits))
        held_naturals = [
            card for card in natural_cards if (card.rank, card.suit) in held_pairs
        ]
        held_cards = held_naturals + wild_cards[:held_wild_count]
        return [*self._clauses, None][clause_index], held_cards

    def describe_hold(self, held_cards):
        """Return the natural ranks, the wild card count and whether it is suited."""
        natural_cards = self._filter_natural_cards(held_cards)
        ranks = tuple(sorted((card.rank for card in natural_cards), reverse=True))
        is_suited = len({card.suit for card in natural_cards}) < 2
        return ranks, len(held_cards) - len(ranks), is_suited

    def find_rule_holds(self, rule_text, hand):
        """Return every hold of `hand` that the printed exception `rule_text` allows."""
        wild_word, default_text, hold_text, condition_text = RULE_PATTERN.fullmatch(
            rule_text.lower()
        ).groups("")
        clause, default_cards = self.match_hand(hand)
        natural_cards = self._filter_natural_cards(hand)
        wild_cards = [card for card in hand if card not in natural_cards]
        clause_text = clause.text if clause else "no cards"
        if len(wild_cards) != int(wild_word.replace("no", "") or 0) or (
            IDIOMS.get(clause_text, clause_text)
            != IDIOMS.get(default_text, default_text)
        ):
            return []
        holds = [
            [*held_naturals, *wild_cards]
            for card_count in range(6)
            for held_naturals in combinations(natural_cards, card_count)
        ]
        return [
            held_cards
            for held_cards in holds
            if sorted(held_cards) != sorted(default_cards)
            and self._matches_hold_text(hold_text, held_cards)
            and all(
                self.is_condition_true(condition, hand, held_cards, default_cards)
                for condition in filter(None, condition_text.split(", and "))
            )
        ]

    def _matches_hold_text(self, text, held_cards):
        ranks, wild_count, is_suited = self.describe_hold(held_cards)
        text = re.sub(r"^a | with the wild cards?$", "", text)
        if match := re.fullmatch(r"(lone|unsuited) (.*)", text):
            is_lone = match[1] == "lone"
            return is_suited == is_lone and ranks in parse_rank_tuples(
                match[2], is_lone
            )
        name, _, rank_text = text.removesuffix(")").partition(" (")
        return matches_clause(name, ranks, wild_count, is_suited, self.high_ranks) and (
            not rank_text or ranks in parse_rank_tuples(rank_text, False)
        )

    def is_condition_true(self, condition, hand, held_cards, default_cards):
        """Evaluate one condition of a rule that holds `held_cards`."""
        if condition.startswith("the usual hold is "):
            ranks, _, _ = self.describe_hold(default_cards)
            rank_text = condition.removeprefix("the usual hold is ")
            return ranks in parse_rank_tuples(rank_text, len(ranks) == 1)
        subject, verb, article, noun = re.fullmatch(
            r"(you|the \w+ hold) (has|discards|were dealt) (an?|no) (.*)", condition
        ).groups()
        cards_by_subject = {"the new hold": held_cards, "the usual hold": default_cards}
        cards = self._filter_natural_cards(cards_by_subject.get(subject, hand))
        discards = set(self._filter_natural_cards(hand)) - set(cards)
        if verb == "discards":
            cards = discards
        ranks = {card.rank for card in cards}
        suits = {card.suit for card in cards}
        if noun == "flush penalty":
            is_present = any({card.suit} == suits for card in discards)
        elif noun == "straight penalty":
            is_present = bool(ranks) and any(
                ranks < ranks | {card.rank} <= straight
                for card in discards
                for straight in STRAIGHTS
            )
        elif noun == "pair":
            is_present = len(ranks) < len(cards)
        else:
            range_text = noun.replace(" or higher", "-ace").replace(" through ", "-")
            is_present = bool(ranks & parse_rank_ranges(range_text))
        return is_present == (article != "no")

    def _filter_natural_cards(self, cards):
        return [card for card in cards if card.rank not in self._wild_ranks]

    def _compute_shape_key(self, ranks, wild_count, is_suited, dealt_wild_count):
        """Return the index of the first clause that matches, then the tie-breaks."""
        for clause_index, clause in enumerate(self._clauses):
            is_natural = clause.text == NATURAL_ROYAL_DRAW
            if (
                clause.wild_count in (None, dealt_wild_count)
                and wild_count == (0 if is_natural else dealt_wild_count)
                and matches_clause(
                    clause.text, ranks, wild_count, is_suited, self.high_ranks
                )
            ):
                high_count = sum(rank in self.high_ranks for rank in ranks)
                gap_count = count_gaps(ranks)
                return clause_index, -high_count, gap_count, ranks, not is_suited
        return len(self._clauses), -wild_count, len(ranks)
