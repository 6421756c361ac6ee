"""The views of settled hands are reused within a round, and never beyond it."""
import pytest

import videopoker as vp
from videopoker.play.game_view import build_game_view
from videopoker.reports.card_face import build_card_faces


@pytest.mark.parametrize("name", ["jacks", "fpdw", "joker kings", "djw"])
def test_hand_views_match_each_round_of_interleaved_games(name):
    games = [
        vp.Game(vp.load_table(table_name), plays=10, credits=1000, seed=1)
        for table_name in (name, "bonus deuces")
    ]
    for game in games * 3:
        game.deal()
        assert build_game_view(game).hands == ()
        game.draw()
        hand_views = build_game_view(game).hands
        assert [(view.cards, view.win) for view in hand_views] == [
            (build_card_faces(hand.cards, game.table.wild_ranks), hand.win)
            for hand in game.last_round.hands
        ]
        assert build_game_view(game).hands is hand_views
