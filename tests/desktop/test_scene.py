import pytest

from videopoker import palette
from videopoker.desktop.animation import DealAnimation, Frame
from videopoker.desktop.drawing import components, feedback, small_cards
from videopoker.desktop.layout import compute_layout
from videopoker.desktop.scene import build_scene
from videopoker.desktop.targets import find_command, list_targets
from videopoker.play.application import Application
from videopoker.play.commands import PressKey, SetHold, SetOption
from videopoker.play.events import RoundSettled
from videopoker.play.profile import ViewProfile
from videopoker.play.session import Session
from videopoker.play.settings import CoachMode
from videopoker.play.view_state import Banner, Feedback, HoldView, Link, WinSize
from videopoker.storage.location import get_database_path
from videopoker.storage.store import Store


@pytest.fixture
def session():
    session = Session(Store(get_database_path()), seed=1, coach=CoachMode.OFF)
    yield session
    session.close()


@pytest.fixture
def application(session):
    """An application that has dealt a pair of jacks, and holds only those."""
    return deal_jacks(session, hand_count=1)


def deal_jacks(session, hand_count):
    application = Application(session, ViewProfile(is_graphical=True))
    application.dispatch(SetOption("Hands", str(hand_count)))
    session.game.deck.stack("Jh 4c Js 9d 7s 2c 3d 8h")
    application.dispatch(PressKey("space"))
    application.dispatch(SetHold((0, 2)))
    return application


def render_scene(application, frame=None, hover_command=None, size=(800, 600)):
    """Render every sprite, and return the sprites by key."""
    view_state = application.view_state
    frame = frame or Frame(view_state.machine)
    layout = compute_layout(size, frame.machine.hand_count)
    sprites = build_scene(frame, view_state.appearance, layout, hover_command)
    for box, renderer, arguments in sprites.values():
        assert renderer(box.size, *arguments).size == box.size
    return sprites


def list_arguments(sprites, renderer):
    return [
        sprite.arguments for sprite in sprites.values() if sprite.renderer is renderer
    ]


def test_winning_cards_are_outlined_and_the_others_dimmed(application):
    application.dispatch(PressKey("space"))
    cards = list_arguments(render_scene(application), components.render_card)
    winner, loser = (palette.GOLD, False), (None, True)
    assert [card[2:4] for card in cards] == [winner, loser, winner, loser, loser]


def test_dealt_winner_is_lit_once_the_cards_are_face_up(application):
    renderer = components.render_highlighted_cell
    cells = list_arguments(render_scene(application), renderer)
    assert cells[0][0] == "▶ JACKS OR BETTER"
    animation = DealAnimation(range(5), None, 1)
    frame = animation.build_frame(application.view_state.machine, 0.01)
    assert not list_arguments(render_scene(application, frame), renderer)


@pytest.mark.parametrize("size", [(640, 480), (1920, 1080)])
@pytest.mark.parametrize("hand_count", [3, 5, 10])
def test_each_hand_is_a_row_of_cards_with_its_win_named(session, hand_count, size):
    application = deal_jacks(session, hand_count)
    application.dispatch(PressKey("space"))
    sprites = render_scene(application, size=size)
    rows = list_arguments(sprites, small_cards.render_card_row)
    machine = application.view_state.machine
    assert [row[0] for row in rows] == [hand.cards for hand in machine.hands[1:]]
    labels = [*sprites["win label"].arguments, *(row[2] for row in rows)]
    for label, hand in zip(labels, machine.hands):
        name = machine.pay_rows[hand.pay_row_index].name
        assert label.split() == [*name.upper().split(), str(hand.win)]


def test_holds_links_and_banner_are_drawn(application):
    machine = application.view_state.machine
    holds = tuple(HoldView("Hold", machine.cards, (index,)) for index in range(2))
    machine = machine._replace(
        feedback=Feedback("Keep the jacks.", holds=holds),
        links=(Link("Why?", "v"), Link("End Drill", "escape")),
        banner=Banner("Game over", "You played one round. " * 6),
    )
    sprites = render_scene(application, Frame(machine))
    assert [hold for hold, _ in list_arguments(sprites, feedback.render_hold)] == [
        *holds
    ]
    assert list_arguments(sprites, components.render_banner) == [machine.banner]
    layout = compute_layout((800, 600), 1)
    for link in machine.links:
        box = sprites[link].box
        assert box.x >= sprites["feedback"].box.right
        assert find_command(machine, layout, *box.origin) == PressKey(link.key)


@pytest.mark.parametrize("keys", [[], ["space"]])
def test_every_target_responds_to_hover(application, keys):
    for key in keys:
        application.dispatch(PressKey(key))
    machine = application.view_state.machine
    machine = machine._replace(hands=(), dealt_pay_row_index=None)
    sprites = render_scene(application, Frame(machine))
    for _, command in list_targets(machine, compute_layout((800, 600), 1)):
        assert render_scene(application, Frame(machine), command) != sprites, command


@pytest.mark.parametrize(
    "win_size, expected_seconds",
    [(WinSize.SMALL, []), (WinSize.BIG, [1]), (WinSize.JACKPOT, [1, 5])],
)
def test_celebration_lasts_longer_for_a_larger_win(win_size, expected_seconds):
    animation = DealAnimation((), RoundSettled(100, win_size), 1)
    seconds = [time for time in (1, 5, 9) if animation.get_celebration_seconds(time)]
    assert seconds == expected_seconds
