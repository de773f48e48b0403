"""Chances and means in words. All of it comes from the fraction, since a float can underflow."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction

from parley.table.time import SECONDS, Span, Unit

# A warning calls a chance below the first "all but hopeless", and looks for a way to the second.
HOPELESS = Fraction(1, 20)
WORTH_TRYING = Fraction(1, 2)
_THREE_FIGURES = Context(prec=3, Emax=MAX_EMAX, Emin=MIN_EMIN)


def exact(value: Fraction) -> dict[str, str | float | None]:
    """A chance or a mean as JSON: `{"exact": "3/5", "value": 0.6}`."""
    # Decimal prints an integer of any length, where str() stops at 4,300 digits.
    parts = [value.numerator] if value.denominator == 1 else [value.numerator, value.denominator]
    try:
        approximate = float(value)
    except OverflowError:
        approximate = None
    return {"exact": "/".join(f"{Decimal(part):f}" for part in parts), "value": approximate}


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for something that is neither."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance < Fraction(1, 1000):
        return "<0.1%"
    if chance > Fraction(999, 1000):
        return ">99.9%"
    return f"{float(chance * 100):.1f}".removesuffix(".0") + "%"


def one_in(chance: Fraction) -> str:
    """The chance as a GM would say it: `1 in 54`, `3 in 5`, `about 4 in 9`."""
    if chance in (0, 1):
        return "certain" if chance else "never"
    if chance.denominator <= 20:
        return f"{chance.numerator} in {chance.denominator}"
    if chance <= Fraction(1, 8):
        return _rare(chance)
    if chance >= Fraction(7, 8):
        return f"all but {_rare(1 - chance)}"
    near = chance.limit_denominator(10)
    return f"about {near.numerator} in {near.denominator}"


def chance_words(chance: Fraction) -> str:
    """`1.9% (1 in 54)`."""
    return f"{percent(chance)} ({one_in(chance)})"


def amount(value: Fraction) -> str:
    """A count or a mean, with no more figures than a GM wants."""
    if value < 100:
        return f"{float(value):.1f}".removesuffix(".0")
    if value < 10**12:
        return f"{round(value):,}"
    rounded = _THREE_FIGURES.plus(Decimal(round(value)))
    return f"{rounded:.1e}".replace("e+", " × 10^")


def game_time(windows: Fraction, window: Span) -> str:
    """How long so many windows take: `about 160,000 years`."""
    length, unit = windows * window.count, window.unit
    if unit is not Unit.SCENE:
        seconds = windows * window.seconds
        unit = max(
            (u for u in Unit if seconds >= 2 * SECONDS[u] > 0),
            key=SECONDS.__getitem__,
            default=Unit.ROUND,
        )
        length = seconds / SECONDS[unit]
    if length >= 100:
        length = Fraction(_THREE_FIGURES.plus(Decimal(round(length))))
    figure = amount(length)
    return f"about {figure} {unit}{'' if figure == '1' else 's'}"


def _rare(chance: Fraction) -> str:
    times = round(1 / chance)
    about = "" if chance.numerator == 1 and times < 10**12 else "about "
    return f"{about}1 in {amount(Fraction(times))}"
