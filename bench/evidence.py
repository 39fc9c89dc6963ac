#!/usr/bin/env python3
# SPDX-License-Identifier: BSL-1.0
"""How many of the scoreboard's answers get evidence, what verifying costs, and how many outlast an edit.

Each question has a process and 10 s. Fails if evidence is invalid, or a kept answer is not that of a fresh check.
"""
from __future__ import annotations

import argparse
import csv
import json
import random
import re
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

EDITS_FOR_EACH = 3
ARC = re.compile(r"<arc\b[^>]*?(?:/>|>.*?</arc>)", re.DOTALL)


@dataclass
class Result:
    question: dict[str, str]
    verdict: bool | int | str | None = None
    status: str = "NONE"
    cost: float = 0  # Of verifying, over that of reading the net and the evidence.
    edits: int = 0
    kept: int = 0
    differing: int = 0


def timed(*command: str | Path) -> tuple[str, float]:
    start = time.perf_counter()
    printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return printed, time.perf_counter() - start


def with_one_arc_changed(pnml: str, dice: random.Random) -> str:
    """It is deleted, gets one more weight, or gets another place."""
    arc = dice.choice(list(ARC.finditer(pnml)))
    places = re.findall(r'<place\s+id="([^"]*)"', pnml)
    ends = dict(re.findall(r'\b(id|source|target)="([^"]*)"', arc[0].split(">")[0]))
    given = re.search(r"<inscription>.*?<text>\s*(\d+)", arc[0], re.DOTALL)
    weight = int(given[1]) if given else 1
    kind = dice.choice(["delete", "weight", "place"])
    if kind == "place":
        ends["source" if ends["source"] in places else "target"] = dice.choice(places)
    changed = ('<arc id="{id}" source="{source}" target="{target}">'.format(**ends)
               + f"<inscription><text>{weight + (kind == 'weight')}</text></inscription></arc>")
    return pnml[:arc.start()] + ("" if kind == "delete" else changed) + pnml[arc.end():]


def measure(question: dict[str, str], programs: Path, work: Path) -> Result:
    folder = work / question["instance"]
    net = folder / "model.pnml"
    evidence = folder / f"{question['id']}.json"
    asked: list[str | Path] = (["--examination", question["examination"]] if question["category"] == "Global" else
                               ["--formulas", folder / f"{question['examination']}.xml", "--only", question["id"]])

    def check(model: Path, *flags: str | Path) -> dict[str, object]:
        return json.loads(timed(programs / "pn_check", model, *asked, "--json", *flags)[0] or "[{}]")[0]

    result = Result(question, check(net, "--timeout", "10", "--evidence", evidence).get("verdict"))
    if result.verdict is None:
        return result
    verify = [programs / "pn_tools", "verify", net, evidence]
    result.status = timed(*verify)[0].split()[-1]
    if result.status == "VALID":
        result.cost = timed(*verify)[1] / timed(*verify, "--formula", "TRUE")[1]
    if question["category"] == "Reachability" and "-PT-" in question["instance"]:
        dice = random.Random(question["id"])
        edited = folder / f"{question['id']}.pnml"
        for _ in range(EDITS_FOR_EACH):
            result.edits += 1
            if result.status != "VALID":
                continue
            edited.write_text(with_one_arc_changed(net.read_text(), dice))
            again = check(edited, "--timeout", "0.5", "--reuse", evidence)
            if again.get("techniques") == ["EVIDENCE"]:
                result.kept += 1
                result.differing += check(edited, "--timeout", "1").get("verdict") not in (None, again["verdict"])
            edited.unlink()
    return result


def group_of(result: Result) -> str:
    question = result.question
    if "-PT-" not in question["instance"]:
        return "coloured"
    if question["category"] == "LTL":
        return "LTL that " + ("holds" if result.verdict else "fails")
    return question["examination"] if question["category"] == "Global" else question["category"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--match", default=r"-PT-.*(Reachability|UpperBounds|LTL)",
                        help="a regular expression for 'instance examination consensus released id'")
    options = parser.parse_args()
    with open(options.corpus / "scoreboard/questions.tsv", newline="") as table:
        questions = [row for row in csv.DictReader(table, delimiter="\t") if row["category"] != "StateSpace"
                     and re.search(options.match, "{instance} {examination} {consensus} {released} {id}".format(**row))]
    with tempfile.TemporaryDirectory() as work, ThreadPoolExecutor(2) as pool:
        for instance in {row["instance"] for row in questions}:
            with tarfile.open(options.corpus / f"scoreboard/{instance}.tar.xz") as archive:
                archive.extractall(work)
        results = []
        for each in pool.map(lambda row: measure(row, options.build / "bin", Path(work)), questions):
            if each.verdict is not None:
                print(each.question["instance"], each.question["id"], each.verdict, each.status,
                      f"{each.cost:.2f}", each.kept, flush=True)
                results.append(each)
    for group in sorted({group_of(each) for each in results}):
        statuses = [each.status for each in results if group_of(each) == group]
        print(f"{group}: {statuses.count('VALID')} of {len(statuses)} answers have valid evidence")
    print(f"verifying over reading, median: {statistics.median([each.cost for each in results if each.cost] or [0]):.2f}")
    print(f"kept after an edit: {sum(each.kept for each in results)} of {sum(each.edits for each in results)},",
          f"and {sum(each.differing for each in results)} differ from a fresh check")
    return int(any(each.differing or each.status == "INVALID" for each in results))


if __name__ == "__main__":
    sys.exit(main())
