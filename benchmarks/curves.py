"""Plot precision against recall on the Chinese test sets, and show how well confidence holds."""

import argparse
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from accuracy import Results, above, chinese, sets
from zici import Checker
from zici.chinese.spelling.check import SpellingCheck
from zici.pipeline.options import Options

SETS = {"zh/sighan2015": "SIGHAN 2015", "zh/cscd-ns": "CSCD-NS", "zh/ecspell-law": "ECSpell, law"}
BANDS = (0.3, 0.5, 0.7, 0.9, 1.01)


def calibration(results: Results) -> str:
    """For each band of confidence, its mean and the share of first fixes that are right."""
    confidence, right = np.array(
        [
            (f.confidence, row["target"][f.start : f.end] in f.replacements[:1])
            for row, found in results
            for f in found
            if f.code == "zh-selection"
        ]
    ).T
    bands = (np.digitize(confidence, BANDS) == band for band in range(1, len(BANDS)))
    return ", ".join(
        f"{confidence[b].mean():.2f} → {right[b].mean():.2f} ({b.sum()})" for b in bands
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("plot", type=Path, help="the picture to write")
    arguments = parser.parse_args()
    figure = Figure(figsize=(9, 3.3), layout="constrained")
    rows = {name: found for name, _, found in sets(arguments.data, "test")}
    axes = figure.subplots(1, len(SETS), sharey=True, squeeze=False)[0]
    for axis, (name, title) in zip(axes, SETS.items(), strict=True):
        for models in ("bundled", "full"):
            checker = Checker(models=models, sensitivity=1)
            results = [(row, checker.check(row["text"])) for row in rows[name]]
            print(f"{name}, {models}: {calibration(results)}", flush=True)
            default = SpellingCheck(checker.models).threshold(Options())
            cuts = sorted([default, *np.linspace(0.1, 0.95, 18)])
            points = [chinese(above(results, least)) for least in cuts]
            recall, precision = ([p[key] for p in points] for key in ("recall", "precision"))
            axis.plot(recall, precision, "o-", markevery=[cuts.index(default)], label=models)
        axis.set(title=title, xlabel="sentence recall", xlim=(0.1, 0.9), ylim=(0.4, 1))
        axis.grid(alpha=0.3)
    axes[0].set_ylabel("sentence precision")
    axes[0].legend(loc="lower left")
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(arguments.plot)


if __name__ == "__main__":
    main()
