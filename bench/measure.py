"""Timing, and the report of each figure beside its target."""

import gc
import statistics
import time

missed = []


def side_by_side(*runs, rounds=7):
    """The median time of each function, taking turns so that all meet the same noise."""
    times = [[] for _ in runs]
    for _ in range(rounds):
        for run, taken in zip(runs, times, strict=True):
            gc.collect()
            start = time.perf_counter()
            run()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def report(what, figure, unit, *, least=None, most=None, detail=""):
    met = (least is None or figure >= least) and (most is None or figure <= most)
    target = f"≥ {least:g}" if least is not None else f"≤ {most:g}" if most is not None else ""
    verdict = ("met" if met else "MISSED") if target else ""
    print(f"{what:<58}{figure:>9.2f}{unit:<4}{target:<9}{verdict:<8}{detail}", flush=True)
    if not met:
        missed.append(what)


def ratio(what, over, under, **target):
    detail = f"{over * 1000:,.1f} ms / {under * 1000:,.1f} ms"
    report(what, over / under, "×", detail=detail, **target)
