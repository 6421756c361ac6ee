"""Built-in and nearby pay tables, in every order and unit, with up to six meters."""
import random
from fractions import Fraction

import pytest

from videopoker.amounts import Coin
from videopoker.rules import AmbiguousTableError, HandKind
from videopoker.tables.catalog import get_game_families
from videopoker.tables.shorthand import parse_shorthand

QUARTER = Coin("$", Fraction(1, 4))
MAX_METER_COUNT = 6
parametrize_families = pytest.mark.parametrize(
    "family", get_game_families(), ids=lambda family: family.name
)


def get_pays(pay_table):
    return [pay_line.get_pay(5) for pay_line in pay_table.lines]


def list_choices(text, coin):
    try:
        return [parse_shorthand(text, coin)]
    except AmbiguousTableError as error:
        return error.choices


def list_orders(pay_table):
    """Return the orders of published tables, derived without the product's code."""
    pays = get_pays(pay_table)
    hand_kinds = [pay_line.condition.hand_kind for pay_line in pay_table.lines]
    indices = list(range(len(pays)))
    orders = [indices, sorted(indices, key=lambda index: -pays[index])]
    bonus_kind = HandKind.FOUR_OF_A_KIND
    if pay_table.wild_ranks:
        bonus_kind = HandKind.FIVE_OF_A_KIND
    bonus_indices = [index for index in indices if hand_kinds[index] is bonus_kind]
    if len(bonus_indices) > 1:
        start, end = bonus_indices[0], bonus_indices[-1] + 1
        orders.append(indices[:start] + bonus_indices[::-1] + indices[end:])
        orders.append(
            indices[: start - 1] + bonus_indices + [start - 1] + indices[end:]
        )
    return orders + [order[::-1] for order in orders]


def generate_nearby_pays(pays, rng):
    """Return ``pays`` with up to two of the middle ones changed by 1 per credit."""
    nearby_pays = list(pays)
    indices = [index for index, pay in enumerate(pays) if 15 <= pay <= 100]
    for index in rng.sample(indices, rng.randint(1, 2)):
        nearby_pays[index] += rng.choice([-5, 5])
    return nearby_pays


def add_meters(pays, meter_count, rng):
    metered_pays = list(pays)
    indices = [index for index, pay in enumerate(pays) if pay >= 100]
    for index in rng.sample(indices, min(meter_count, len(indices))):
        metered_pays[index] += rng.randint(1, pays[index])
    return metered_pays


def list_spellings(column):
    """Yield (text, coin) for ``column`` in each unit."""
    yield "-".join(f"{pay:,}" for pay in column), Coin()
    yield " ".join(f"${pay / 4:,.2f}" for pay in column), QUARTER
    yield " ".join(f"{pay / 4:g}" for pay in column), QUARTER
    # Per credit, a royal of 4000 is the usual one by convention.
    if all(pay % 5 == 0 and pay != 20_000 for pay in column):
        yield "/".join(str(pay // 5) for pay in column), Coin()


@parametrize_families
def test_a_column_gives_its_table_or_choices_that_include_it(family):
    rng = random.Random(family.name)
    for variation in family.variations:
        usual_pays = get_pays(variation)
        for order in list_orders(variation):
            nearby_pays = generate_nearby_pays(usual_pays, rng)
            meter_count = rng.randint(1, MAX_METER_COUNT)
            metered_pays = add_meters(
                rng.choice([usual_pays, nearby_pays]), meter_count, rng
            )
            for pays in (usual_pays, nearby_pays, metered_pays):
                spellings = list(list_spellings([pays[index] for index in order]))
                if pays is not usual_pays:
                    spellings = [rng.choice(spellings)]
                for column, coin in spellings:
                    text = f"{family.name} {column}"
                    choices = list_choices(text, coin)
                    assert pays in map(get_pays, choices), text
                    assert pays != usual_pays or choices == [variation], text


@parametrize_families
def test_a_quote_gives_its_table_or_choices_that_include_it(family):
    first_form = family.profile.quote_forms[0]
    for variation in family.variations:
        pays = get_pays(variation)
        unusual_indices = {
            index
            for index, pay in enumerate(get_pays(family.base_pay_table))
            if pay != pays[index] and index not in first_form
        }
        for form in family.profile.quote_forms:
            if unusual_indices <= set(form):
                quote = "/".join(str(pays[index] // 5) for index in form)
                assert variation in list_choices(
                    f"{quote} {family.name}", Coin()
                ), quote


@parametrize_families
def test_the_name_of_any_pays_is_shorthand_for_exactly_those_pays(family):
    rng = random.Random(family.name)
    usual_pays = get_pays(family.base_pay_table)
    for _ in range(10):
        for pays in (
            generate_nearby_pays(usual_pays, rng),
            add_meters(usual_pays, rng.randint(1, MAX_METER_COUNT), rng),
            rng.sample(usual_pays, len(usual_pays)),
            [rng.randint(0, 300) for _ in usual_pays],
        ):
            pay_table = family.build_pay_table(tuple(pays))
            assert get_pays(pay_table) == pays
            assert parse_shorthand(pay_table.name) == pay_table
