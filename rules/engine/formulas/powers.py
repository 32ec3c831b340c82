"""Raising a number to a power: exactly if the result is a fraction of a modest size, and never slowly."""

from decimal import Context, Decimal
from fractions import Fraction

# The size of a power's result is held between this and its inverse.
LARGEST_POWER = 10**100
# An exact result has at most about twice this many bits above and below the line.
MAX_EXACT_BITS = 512
# Of a result that isn't exact. Decimals, unlike floats, give the same digits on every machine.
DIGITS = 30


def power(base: int | Fraction, exponent: int | Fraction) -> int | Fraction | None:
    """Return the power, or None if it has no value, as 0 ^ -1 and the square root of -4 have none."""
    if not base:
        return None if exponent < 0 else int(exponent == 0)
    if base < 0 and exponent.denominator % 2 == 0:
        return None
    operands = abs(Fraction(base)), Fraction(exponent)
    unbounded = _exact(*operands) or _approximate(*operands)
    size = min(max(unbounded, Fraction(1, LARGEST_POWER)), Fraction(LARGEST_POWER))
    return -size if base < 0 and exponent.numerator % 2 else size


def _exact(base: Fraction, exponent: Fraction) -> Fraction | None:
    bits = max(base.numerator, base.denominator).bit_length() - 1
    if bits > MAX_EXACT_BITS or bits * abs(exponent) > MAX_EXACT_BITS:
        return None
    top, bottom = (_whole_root(each, exponent.denominator) for each in (base.numerator, base.denominator))
    return Fraction(top, bottom) ** exponent.numerator if top and bottom else None


def _whole_root(number: int, degree: int) -> int | None:
    """Return the whole number whose power of this degree is `number`, or None. This is Newton's method."""
    if number == 1 or degree == 1:
        return number
    if degree >= number.bit_length():
        return None
    root = 1 << -(-number.bit_length() // degree)
    while (closer := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = closer
    return root if root**degree == number else None


def _approximate(base: Fraction, exponent: Fraction) -> Fraction:
    """Return the power, a shade too high, so that (2 ^ 0.5) ^ 2 is still 2 once it is rounded down."""
    context = Context(prec=DIGITS, traps=[])
    result = context.power(*(context.divide(each.numerator, each.denominator) for each in (base, exponent)))
    largest = Decimal(LARGEST_POWER)
    return Fraction(context.next_plus(min(max(result, context.divide(1, largest)), largest)))
