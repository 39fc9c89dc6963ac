#!/usr/bin/env python3
# SPDX-License-Identifier: BSL-1.0
"""Times state classes against untimed markings, and timed-arc queries against verifydtapn.

All are whole programs, and the least of some tries counts. Fails if a verdict differs.
"""
from __future__ import annotations

import argparse
import re
import statistics
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path

UNTIMED = ["DiscoveryGPU-PT-06a", "HealthRecord-PT-01", "ParamProductionCell-PT-5", "ResAllocation-PT-R003C010"]
EXTRA_TOKENS = [3, 8]
SECONDS = 20
# Its default, and time darts with constants divided. The faster counts.
PEER_METHODS = [[], ["--verification-method", "1", "--gcd-lower"]]


def timed(command: list[str | Path]) -> tuple[float, str]:
    """The output is empty if it ran out of time."""
    best, output = float(SECONDS), ""
    for _ in range(5):
        start = time.perf_counter()
        try:
            output = subprocess.run(command, capture_output=True, text=True, timeout=SECONDS, check=False).stdout
        except subprocess.TimeoutExpired:
            return best, ""
        best = min(best, time.perf_counter() - start)
        if best > 3:
            break
    return best, output


def field(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text, re.MULTILINE)
    return found[1] if found else None


def cost_of_a_state(pn_tools: Path, net: Path, name: str) -> float:
    seconds, output = timed([pn_tools, "states", net])
    states, peak = int(field(r"^states: (\d+)", output) or 0), int(field(r"^peak_bytes: (\d+)", output) or 0)
    print(f"{name}: {states} states, {1e9 * seconds / states:.0f} ns and {peak / states:.0f} bytes each")
    return seconds / states


def compare_classes(pn_tools: Path, corpus: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in UNTIMED:
            with tarfile.open(corpus / "contest" / f"{name}.tgz") as archive:
                archive.extractall(folder)
        untimed = [cost_of_a_state(pn_tools, Path(folder, name, "model.pnml"), name) for name in UNTIMED]
    classes = cost_of_a_state(pn_tools, corpus / "timed/tina/plant.net", "plant.net")
    print(f"a class costs {classes / statistics.geometric_mean(untimed):.2f} markings, and {classes / min(untimed):.2f} of the cheapest")


def compare_with_peer(pn_check: Path, peer: Path, examples: Path) -> None:
    ratios: list[float] = []
    for query in sorted(examples.glob("*.q")):
        nets = [each for each in examples.glob("*.xml") if query.stem.startswith(each.stem)]
        if not nets:
            continue
        net = max(nets, key=lambda each: len(each.stem))
        tokens = sum(map(int, re.findall(r'initialMarking="(\d+)"', net.read_text())))
        for extra in EXTRA_TOKENS:
            tries = [timed([peer, "-k", str(tokens + extra), *method, net, query]) for method in PEER_METHODS]
            answered = [(seconds, "FALSE" if "is NOT" in output else "TRUE") for seconds, output in tries if "Query is" in output]
            if not answered and min(tries)[0] < SECONDS:
                continue  # It refuses open intervals.
            theirs, expected = min(answered, default=(float(SECONDS), None))
            ours, output = timed([pn_check, net, query.read_text(), "--extra-tokens", str(extra)])
            verdict = field(r"^FORMULA \S+ (TRUE|FALSE)", output)
            print(f"{query.stem} +{extra}: {verdict} in {ours:.4f} s; verifydtapn {expected} in {theirs:.4f} s")
            if verdict and expected and verdict != expected:
                raise SystemExit("another verdict")
            ratios.append(theirs / (ours if verdict else SECONDS))
    print(f"{statistics.geometric_mean(ratios):.2f} times as fast in the geometric mean; faster on {sum(r > 1 for r in ratios)} of {len(ratios)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--peer", type=Path, nargs=2, metavar=("VERIFYDTAPN", "ITS_EXAMPLE_NETS"))
    arguments = parser.parse_args()
    compare_classes(arguments.build / "bin/pn_tools", arguments.corpus)
    if arguments.peer:
        compare_with_peer(arguments.build / "bin/pn_check", *arguments.peer)


if __name__ == "__main__":
    main()
