"""Times the tools against their peers and prints Markdown tables.

usage: bench.py WORK_DIRECTORY [TEXT]

With TEXT, only the jobs whose name holds it. The tools must be on PATH.
"""

import filecmp
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import polars as pl
from inputs import GENERATORS
from jobs import DERIVED, JOBS, SCALED, TINY, Job
from polars.testing import assert_frame_equal

HERE = Path(__file__).resolve().parent
RUNS = 9
PEER_RUNS = 3


def shell(command: str) -> str:
    return subprocess.run(["bash", "-o", "pipefail", "-c", command], check=True, stdout=subprocess.PIPE, text=True).stdout


def input_named(name: str, count: int = 0) -> str:
    """Generates it unless it is there; a count asks for another size than the usual."""
    path, unfinished = Path(f"{name}-{count}" if count else name), Path("unfinished")
    if not path.exists():
        shell(f"rm -rf {unfinished}")
        if name in DERIVED:
            command, source = DERIVED[name]
            shell(f"{command.replace('{}', input_named(source))} > {unfinished}")
        else:
            generate, usual = GENERATORS[name]
            generate(unfinished, count or usual)
        unfinished.rename(path)
        os.sync()
    return str(path)


def seconds(command: str, runs: int = RUNS) -> float:
    options = ["--runs", str(runs), "--warmup", "1", "--export-json", "times.json"]
    if not re.search(r"[|*]|; ", re.sub("'.*'", "", command)):
        options.append("--shell=none")
    subprocess.run(["hyperfine", *options, command], check=True, capture_output=True)
    return float(json.loads(Path("times.json").read_text())["results"][0]["median"])


def peak_mib(command: str) -> float:
    timed = ["time", "-f", "%M", "-o", "peak", "sh", "-c", command]
    subprocess.run(timed, check=True, stdout=subprocess.DEVNULL)
    return int(Path("peak").read_text()) / 1024


def mawk_command(job: Job) -> str:
    parts = re.split(r"^# ([a-z-]+)\n", (HERE / "peers.awk").read_text(), flags=re.MULTILINE)
    programs = dict(zip(parts[1::2], parts[2::2], strict=True))
    Path("peer.awk").write_text(programs["all"] + programs[job.mawk])
    return re.sub(r"(ibperf-avg|factorparse)( --\S+)?", "mawk -f peer.awk", job.command).replace("{}", job.input)


def table(path: str) -> pl.DataFrame:
    with open(path) as lines:
        return pl.read_csv(path, separator="\t" if "\t" in lines.readline() else ",", infer_schema=False)


def check_agreement(job: Job) -> None:
    """Compares the peer's columns that ours has too, with rows in any order."""
    if filecmp.cmp("ours", "theirs", shallow=False):
        return
    ours, theirs = table("ours"), table("theirs")
    names = [name for name in theirs.columns if name in ours.columns and name not in job.ignored.split()]
    figures = {"mean", "stddev", "min", "max", "return", "slowdown", "similarity", "value", "result", "v1", "v2", "measured"}
    keys = [name for name in names if name not in figures]
    left, right = (
        frame.select(pl.col(name).cast(float) if name in figures else name for name in names).sort(keys)
        for frame in (ours, theirs)
    )
    assert_frame_equal(left, right, rel_tol=1e-6, abs_tol=1e-12)


def time_peers(job: Job) -> dict[str, tuple[float, float]]:
    """Seconds and peak memory of each peer, once it has given our answer."""
    results = {}
    shell(f"{{ {(job.check or job.command).replace('{}', job.input)}; }} > ours")
    if job.polars:
        command = f"{sys.executable} {HERE}/peers.py {job.polars} {job.input}"
        memory = peak_mib(f"{command} theirs 1")
        check_agreement(job)
        shell("rm theirs; sync")
        results["polars"] = float(shell(f"{command} /dev/null {PEER_RUNS}")), memory
    if job.mawk:
        memory = peak_mib(f"{mawk_command(job)} > theirs")
        check_agreement(job)
        shell("rm theirs; sync")
        results["mawk"] = seconds(mawk_command(job), PEER_RUNS), memory
    return results


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] + ["--:"] * (len(names) - 1))


def compare_with_peers(jobs: list[Job]) -> None:
    header("job", "MB", "ms", "MiB", "peer", "its ms", "its MiB", "speed-up", "wanted", "times `cat`")
    for job in jobs:
        path = Path(input_named(job.input))
        files = list(path.iterdir()) if path.is_dir() else [path]
        peer, (peer_seconds, peer_memory) = min(time_peers(job).items(), key=lambda item: item[1])
        command = job.command.replace("{}", job.input)
        ours, cat = seconds(command), seconds(f"cat {path}/*" if path.is_dir() else f"cat {path}")
        ratio = peer_seconds / ours
        row(
            job.name,
            round(sum(file.stat().st_size for file in files) / 1e6),
            round(ours * 1e3),
            round(peak_mib(command)),
            peer,
            round(peer_seconds * 1e3),
            round(peer_memory),
            f"{ratio:.1f}",
            f"{job.wanted:g}{'' if ratio >= job.wanted else ', **missed**'}",
            f"{ours / cat:.1f}",
        )


def compare_sizes() -> None:
    header("ten times the input", "times the time", "MiB before", "MiB after")
    for job in SCALED:
        small = job.command.replace("{}", input_named(job.input, GENERATORS[job.input][1] // 10))
        large = job.command.replace("{}", job.input)
        row(job.name, f"{seconds(large) / seconds(small):.1f}", f"{peak_mib(small):.1f}", f"{peak_mib(large):.1f}")


def compare_start_up() -> None:
    header("eight records", "ms", "ms more than `cat`")
    for tool, name in TINY:
        ours, cat = (seconds(f"{program} {input_named(name, 8)}", 500) for program in (tool, "cat"))
        row(tool, f"{ours * 1e3:.2f}", f"{(ours - cat) * 1e3:.2f}")


def main() -> None:
    directory, *wanted = sys.argv[1:]
    os.chdir(directory)
    compare_with_peers([job for job in JOBS if all(text in job.name for text in wanted)])
    if not wanted:
        compare_sizes()
        compare_start_up()


if __name__ == "__main__":
    main()
