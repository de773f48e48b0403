"""How many random cases a test tries. `make test` tries them all, and `make quick` a quarter."""

import os
from math import ceil

IS_WHOLE = not os.environ.get("PARLEY_QUICK")


def cases(number):
    return number if IS_WHOLE else ceil(number / 4)
