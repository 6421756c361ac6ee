import pytest
from PIL import ImageColor, ImageGrab

from videopoker import Game, palette
from videopoker.desktop.animation import DealAnimation, Frame
from videopoker.desktop.drawing import components, hand_rows, marquees
from videopoker.desktop.layout import classify_feature, compute_layout
from videopoker.desktop.scene import build_scene
from videopoker.play.events import RoundSettled
from videopoker.play.game_view import build_game_view
from videopoker.play.view_state import Appearance, WinSize
from videopoker.storage.encoding import decode_game, encode_game
from videopoker.tables.feature_catalog import list_feature_games

from ..reference import GAME_DOCUMENTS, load_reference_game

APPEARANCE = Appearance(False, "classic", None, 1.0, False)
ULTIMATE_X = "9/6 Double Double Bonus, Ultimate X"
MULTI_STRIKE = "9/6 Jacks or Better, Multi-Strike"
HOT_ROLL = "8/5 Bonus Poker, Hot Roll"
FLUSH = "2h 5h 9h Jh Kh"
STRAIGHT = "5c 6d 7h 8s 9c"
HIGH_CARD = "2c 5d 7h 9s Kc"
DRAW_ANIMATION = DealAnimation([4], RoundSettled(30, WinSize.SMALL), 1)


def create_game(name, hand_count=None, **feature_changes):
    feature = GAME_DOCUMENTS[name]["feature"] | feature_changes
    pay_table = load_reference_game(name, feature=feature)
    return Game(pay_table, plays=hand_count, credits=10_000, seed=1)


def play_hands(game, *deals):
    for cards in deals:
        game.deck.stack(cards)
        game.deal()
        game.hold(range(5))
        game.draw()


def build_sprites(frame, size=(640, 480)):
    machine = frame.machine
    layout = compute_layout(size, machine.hand_count, classify_feature(machine.feature))
    return build_scene(frame, APPEARANCE, layout).values()


def list_arguments(game, renderer, animation=None):
    """Return the arguments of each use of ``renderer``, early in any ``animation``."""
    machine = build_game_view(game)
    frame = animation.build_frame(machine, 0.01) if animation else Frame(machine)
    sprites = build_sprites(frame)
    return [sprite.arguments for sprite in sprites if sprite.renderer is renderer]


def assert_sprites_render(game, size):
    for box, renderer, arguments in build_sprites(Frame(build_game_view(game)), size):
        assert renderer(box.size, *arguments).size == box.size
        assert 0 <= box.x < box.right <= size[0] and 0 <= box.y < box.bottom <= size[1]


@pytest.mark.parametrize(
    "pay_table", list_feature_games(), ids=lambda table: table.name
)
def test_every_feature_game_renders_inside_the_window(pay_table):
    game = Game(pay_table, plays=pay_table.hand_counts[-1], credits=10_000, seed=1)
    play_hands(game, FLUSH, STRAIGHT)
    assert_sprites_render(game, (640, 480))


@pytest.mark.parametrize("size", [(200, 150), (640, 480)])
@pytest.mark.parametrize("level_count", [1, 5, 8])
def test_any_number_of_levels_renders_inside_the_window(level_count, size):
    levels = [100] * level_count
    game = create_game(MULTI_STRIKE, levels=levels, free_ride=[1] * (level_count - 1))
    play_hands(game, HIGH_CARD, FLUSH)
    assert_sprites_render(game, size)
    assert len(list_arguments(game, hand_rows.render_level)) == level_count


def test_each_hand_is_between_its_own_multipliers():
    game = create_game(ULTIMATE_X, 10)
    for _ in range(2):
        current_multipliers = game.multipliers
        game.deck.stack("Jh Js 2d 2c 4s")
        game.deal()
        game.hold([0, 1])
        game.draw()
    [(_, current, _), (_, following, _)] = list_arguments(
        game, marquees.render_multiplier
    )
    rows = list_arguments(game, hand_rows.render_hand_row)
    assert len(set(current_multipliers)) > 1 and current_multipliers != game.multipliers
    assert (current, *(row[1] for row in rows)) == current_multipliers
    assert (following, *(row[2] for row in rows)) == game.multipliers
    expected_wins = [hand.win for hand in game.last_round.hands[1:]]
    assert [row[0].win for row in rows] == expected_wins


def test_pay_table_shows_the_fifth_column_and_the_multipliers_earned():
    columns = list_arguments(create_game(ULTIMATE_X, 3), components.render_pay_column)
    texts = [column[0] for column in columns]
    rows = [row for i in range(0, len(texts), 3) for row in zip(*texts[i : i + 3])]
    assert ("FLUSH", "30", "10x") in rows and ("FULL HOUSE", "45", "12x") in rows


def test_bet_meter_shows_the_fee():
    meters = list_arguments(create_game(ULTIMATE_X, 3), components.render_meter)
    assert ("bet", 30, "15 + 15 fee") in meters


def test_next_multipliers_are_hidden_while_cards_flip():
    game = create_game(ULTIMATE_X, 3)
    play_hands(game, STRAIGHT, FLUSH)
    signs = list_arguments(game, marquees.render_multiplier, DRAW_ANIMATION)
    rows = list_arguments(game, hand_rows.render_hand_row, DRAW_ANIMATION)
    assert [sign[1] for sign in signs] == [8, None]
    assert [(row[0].win, row[1], row[2]) for row in rows] == [(None, 8, None)] * 2


def test_level_result_is_hidden_while_cards_flip():
    game = create_game(MULTI_STRIKE)
    play_hands(game, STRAIGHT, FLUSH)
    final_rows = list_arguments(game, hand_rows.render_level)
    rows = list_arguments(game, hand_rows.render_level, DRAW_ANIMATION)
    assert [row[2].win for row in final_rows] == [20, 60, None, None]
    assert [row[2].win for row in rows] == [20, None, None, None]
    assert rows[1][2].cards == (*final_rows[1][2].cards[:4], None)


def test_level_keeps_the_free_ride_that_it_needed():
    game = create_game(MULTI_STRIKE, free_ride=[1, 0, 0])
    play_hands(game, HIGH_CARD, FLUSH, HIGH_CARD)
    rows = list_arguments(game, hand_rows.render_level)
    assert [row[1].has_free_ride for row in rows] == [True, False, False, False]


def test_level_is_face_down_when_a_round_resumes_before_its_deal():
    game = create_game(MULTI_STRIKE)
    play_hands(game, FLUSH)
    game.restore_state(decode_game(encode_game(game.state)))
    _, level, hand, _ = list_arguments(game, hand_rows.render_level)[1]
    assert level.is_current and hand.cards == (None,) * 5


@pytest.mark.parametrize("hand_count", [1, 3, 100])
def test_dice_add_up_to_the_multiplier_once_they_stop(hand_count):
    game = create_game(HOT_ROLL, hand_count, chance=1)
    game.deal()
    [(dice,)] = list_arguments(game, marquees.render_dice)
    [(_, multiplier, _)] = list_arguments(game, marquees.render_multiplier)
    assert sum(dice) == multiplier == game.multipliers[0]
    animation = DealAnimation(range(5), None, 1)
    assert list_arguments(game, marquees.render_multiplier, animation)[0][1] is None


def test_window_lights_the_multiplier_that_a_win_earns(open_window):
    driver = open_window(pay_table=load_reference_game(ULTIMATE_X))

    def is_next_sign_lit():
        box = driver.canvas.layout.feature_panels[1]
        x = driver.canvas.winfo_rootx() + box.x
        y = driver.canvas.winfo_rooty() + box.y
        image = ImageGrab.grab((x, y, x + box.width, y + box.height), xdisplay="")
        return ImageColor.getrgb(palette.BLUE) in image.getdata()

    driver.game.deck.stack(FLUSH)
    driver.press_keys("space")
    assert not is_next_sign_lit()
    driver.session.set_hold(range(5))
    driver.press_keys("space")
    driver.wait_until(is_next_sign_lit)
