"""The hand analyzer."""
from __future__ import annotations

from contextlib import suppress
from typing import Sequence

from ...analysis.hand import HandAnalysis
from ...reports.blocks import TextBlock, Tone
from ...reports.card_face import build_card_faces
from ...reports.hand import build_hand_report
from ...rules import Card, InputError, PayTable, format_cards, parse_cards
from ...rules.cards import HAND_SIZE
from ...rules.features import PlainRound
from ..commands import ToolKind
from ..hold_policies import analyze_deal
from ..view_state import CardPicker, PickerCard
from .base import ReportJob, Tool
from .context import ToolContext
from .feature_fields import FeatureFields
from .fields import Field, create_bet_field, create_pay_table_field


class AnalyzerTool(Tool):
    """Shows all holds of any hand, starting with the one on the machine."""

    tool_kind = ToolKind.ANALYZER
    title = "Hand analyzer"
    primary_field_keys = ("hand",)

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._load_machine(context.get_controller().reveal_analysis())
        self._focus_field_key = self._hand_field.key
        self._button_handlers["Clear"] = lambda: self.edit_field("hand", "")
        self._card_picker: CardPicker | None = None

    def follow_machine(self) -> None:
        analysis = self._context.get_controller().reveal_analysis()
        if analysis and analysis.cards != self._machine_cards:
            self._load_machine(analysis)

    def refresh_report(self) -> None:
        hand: Sequence[Card] = ()
        previous_feature = self._picker_pay_table.feature
        with suppress(InputError):
            self._picker_pay_table = self._pay_table_field.parse_value()
        if previous_feature not in (self._picker_pay_table.feature, PlainRound()):
            # The state of one feature would be an error in a game with another.
            self._feature_fields.clear_texts()
        with suppress(InputError):
            hand = self._hand_field.parse_value()
        picker_cards = _build_picker_cards(self._picker_pay_table, hand)
        self._card_picker = CardPicker(self._hand_field.key, picker_cards)
        super().refresh_report()

    def _load_machine(self, analysis: HandAnalysis | None) -> None:
        """Create the fields, filled in from the machine and its ``analysis``."""
        context = self._context
        controller = context.get_controller()
        pay_table = controller.pay_table
        self._machine_cards = analysis.cards if analysis else ()
        hand_text = format_cards(self._machine_cards)
        gone_text = format_cards(analysis.gone if analysis else ())
        self._hand_field = Field("hand", "Hand", parse_cards, hand_text, 16)
        self._gone_field = Field("gone", "Not in deck", parse_cards, gone_text, 9)
        self._pay_table_field = create_pay_table_field(context.profile, pay_table)
        self._bet_field = create_bet_field(
            analysis.bet if analysis else controller.build_view().bet
        )
        self._feature_fields = FeatureFields()
        game = context.session.game
        self._feature_fields.show_state(
            pay_table,
            analysis.hand_count if analysis else game.wager.hand_count,
            analysis.feature_state if analysis else game.feature_state,
        )
        self._field_rows = [
            [
                self._hand_field,
                self._gone_field,
                self._pay_table_field,
                self._bet_field,
            ],
            self._feature_fields.fields,
        ]
        self._picker_pay_table = pay_table

    def _create_report_job(self) -> ReportJob:
        pay_table = self._pay_table_field.parse_value()
        hand = self._hand_field.parse_value()
        bet = self._bet_field.parse_value()
        gone_cards = self._gone_field.parse_value()
        wager, state = self._feature_fields.parse_input().resolve_state(pay_table, bet)
        if len(hand) < HAND_SIZE:
            advice = "Choose five cards, such as As Qs Ts 7d 3s."
            return lambda: [TextBlock(advice, Tone.QUIET)]
        return lambda: build_hand_report(
            analyze_deal(pay_table, hand, wager, gone_cards, state)
        )

    def _get_card_picker(self) -> CardPicker | None:
        return self._card_picker


def _build_picker_cards(
    pay_table: PayTable, hand: Sequence[Card]
) -> tuple[PickerCard, ...]:
    """Return the deck. Selecting a card removes it from ``hand``, or adds it."""
    unmatched_cards = list(hand)
    picker_cards = []
    faces = build_card_faces(pay_table.cards, pay_table.wild_ranks)
    for card, face in zip(pay_table.cards, faces):
        # Matching cards one by one tells two jokers apart.
        is_selected = card in unmatched_cards
        next_hand = list(hand)
        if is_selected:
            unmatched_cards.remove(card)
            next_hand.remove(card)
        else:
            next_hand[HAND_SIZE - 1 :] = [card]
        picker_cards.append(PickerCard(face, is_selected, format_cards(next_hand)))
    return tuple(picker_cards)
