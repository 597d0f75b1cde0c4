"""The arithmetic by which a design turns one round into many."""

from functools import cache


def prime_factors(number: int) -> list[int]:
    factors = []
    for factor in range(2, number + 1):
        while number % factor == 0:
            factors.append(factor)
            number //= factor
    return factors


@cache
def differences(size: int) -> list[list[int]]:
    """Return a table in which `[a][b]` is a - b among the numbers below `size`, digit by digit with no borrowing.

    There is one digit for each prime factor of `size`, the smallest lowest. For a prime this is subtraction modulo
    `size`, and for 4, 8 or 9 it is that of the finite field, which has designs that counting in a circle lacks.
    """
    primes = prime_factors(size)

    def subtract(a: int, b: int) -> int:
        difference, place = 0, 1
        for prime in primes:
            difference += (a // place - b // place) % prime * place
            place *= prime
        return difference

    return [[subtract(a, b) for b in range(size)] for a in range(size)]
