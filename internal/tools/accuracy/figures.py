"""The figures that score prints: how they are saved, judged against a baseline, and shown in the docs."""

import json
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    hits: int
    total: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.hits, self.total or 1)

    def __str__(self) -> str:
        return f"{self.hits}/{self.total}"


Figures = dict[str, Figure]  # By measure.
Scores = dict[str, Figures]  # By the name of the truth file.

MUST_BE_ZERO = ("false_absences", "false_gaps")
MUST_NOT_FALL = ("precision", "recall")
# Without a floor, a build that never says "absent" would pass.
LEAST_PLANTED_CONFIRMED = Fraction(82, 100)

LANGUAGES = {"cpp": "C++", "csharp": "C#", "php": "PHP", "typescript": "TypeScript"}
PERCENT_COLUMNS = ("indexed", "precision", "recall", "tests_found", "tests_proven", "proven_really_run")
COUNT_COLUMNS = ("false_absences", "false_gaps", "planted_confirmed", "zeros_confirmed", "untested_flagged", "gaps_confirmed")


def parse(pairs: dict[str, list[int]]) -> Figures:
    return {measure: Figure(*pair) for measure, pair in pairs.items()}


def load(path: Path) -> Scores:
    return {name: parse(pairs) for name, pairs in json.loads(path.read_text()).items()}


def save(path: Path, scores: Scores) -> None:
    """Writes one figure a line, so that a diff shows what moved."""
    blocks = []
    for name, figures in sorted(scores.items()):
        lines = ",\n".join(f'    "{measure}": {json.dumps(figure)}' for measure, figure in figures.items())
        blocks.append(f'  "{name}": {{\n{lines}\n  }}')
    path.write_text("{\n" + ",\n".join(blocks) + "\n}\n")


def faults(name: str, figures: Figures, baseline: Figures | None) -> Iterator[str]:
    """What is wrong with one repository's figures. No baseline excuses a false absence or a false gap."""
    for measure in MUST_BE_ZERO:
        if figures[measure].hits:
            yield f"{name}: {measure} is {figures[measure]}, and must be none"
    if baseline is None:
        yield f"{name}: the baseline has no figures for it"
        return
    for measure in MUST_NOT_FALL:
        now, before = figures[measure], baseline[measure]
        if now.share < before.share:
            yield f"{name}: {measure} fell from {before} ({float(before.share):.2%}) to {now} ({float(now.share):.2%})"


def pooled_faults(scores: Scores) -> Iterator[str]:
    planted = [figures["planted_confirmed"] for figures in scores.values()]
    pooled = Figure(sum(figure.hits for figure in planted), sum(figure.total for figure in planted))
    if pooled.share < LEAST_PLANTED_CONFIRMED:
        yield f"all: planted_confirmed is {pooled}, under {float(LEAST_PLANTED_CONFIRMED):.0%}"


def percent(figure: Figure) -> str:
    """Only a whole is shown as 100."""
    return "100" if figure.share == 1 else f"{min(float(figure.share) * 100, 99.9):.1f}"


def tables(scores: Scores, languages: dict[str, str]) -> str:
    """Two Markdown tables with a row for each repository. A measure that judged nothing is left blank."""
    lines: list[list[str]] = []
    for title, columns, show in (("Percent", PERCENT_COLUMNS, percent), ("Count", COUNT_COLUMNS, Figure.__str__)):
        lines += [[title, "Language", *(f"`{column}`" for column in columns)], ["---"] * (len(columns) + 2)]
        for name in sorted(scores, key=lambda name: (languages[name], name)):
            cells = [show(scores[name][column]) if scores[name][column].total else "" for column in columns]
            lines.append([name, LANGUAGES.get(languages[name], languages[name].title()), *cells])
        lines.append([])
    return "\n".join(f"| {' | '.join(cells)} |" if cells else "" for cells in lines)
