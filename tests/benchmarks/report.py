"""The table of results, and the percentiles in it."""

from typing import NamedTuple


def percentile(values, percent):
    """The least value with more than `percent` in a hundred at or below it. 50 is the median."""
    ordered = sorted(values)
    return ordered[len(ordered) * percent // 100]


class Row(NamedTuple):
    label: str
    value: float
    unit: str
    must: float | None = None
    aim: float | None = None
    detail: str = ""
    more_is_better: bool = False

    def reaches(self, target):
        if target is None:
            return True
        return self.value >= target if self.more_is_better else self.value <= target

    @property
    def verdict(self):
        if self.must is None:
            return ""
        if not self.reaches(self.must):
            return "MISSED"
        return "aim" if self.aim is not None and self.reaches(self.aim) else "must"


def _line(label, value, must, aim, verdict, detail):
    return f"{label:<62}{value:>10}{must:>8}{aim:>7}  {verdict:<8}{detail}".rstrip()


HEADING = _line("Measure", "Measured", "Must", "Aim", "Reaches", "")


def line(row):
    unit = row.unit if row.unit in ("×", "") else f" {row.unit}"
    must, aim = ("" if target is None else f"{target:g}{unit}" for target in (row.must, row.aim))
    value = f"{row.value:.{2 if row.unit in ('×', '') else 1}f}{unit}"
    return _line(row.label, value, must, aim, row.verdict, row.detail)
