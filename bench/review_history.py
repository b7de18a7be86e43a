"""What the two review benchmarks share: real commits, and running a review."""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# Commits are counted back from these.
TIPS = {
    "caddyserver/caddy": "0cf03d32f7d99cf160d5375e8a40fbe3d910d515",
    "gin-gonic/gin": "dcaa4296d111981ffb31ac3eba90bb63e1eb5ab9",
    "spf13/cobra": "adbc8813901bba65827259daa8e22ff94ec1f30e",
}
SOURCE = ("*.go", ":!*_test.go", ":!*.pb.go")


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--repos", type=Path, required=True, help="a folder of clones, each named owner+name")
    parser.add_argument("--binary", default="isolate-ls", help="the program to measure")
    return parser


def git(tree: Path, *args: str) -> str:
    return subprocess.run(["git", "-C", tree, *args], check=True, capture_output=True, text=True, errors="replace").stdout


@contextmanager
def scratch_clone(repos: Path, name: str) -> Iterator[Path]:
    """Yield a clone that may be checked out and edited, with no files yet."""
    folder = repos.resolve() / name.replace("/", "+")
    source = folder / "repo" if (folder / "repo").is_dir() else folder
    if not source.is_dir():
        raise SystemExit(f"no clone of {name} at {folder}")
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch).resolve() / "tree"
        git(Path(scratch), "clone", "--quiet", "--shared", "--no-checkout", str(source), str(tree))
        yield tree


def commits(tree: Path, name: str) -> list[str]:
    """Return the commits that change Go code other than tests, newest first."""
    return git(tree, "rev-list", "--no-merges", "--min-parents=1", TIPS[name], "--", *SOURCE).split()


def added_lines(tree: Path, commit: str) -> Iterator[tuple[str, int, str]]:
    """Yield the path, number and text of each line of Go code that a commit adds."""
    path, number = "", 0
    for line in git(tree, "diff", "-U0", "--no-color", f"{commit}^", commit, "--", *SOURCE).split("\n"):
        if line.startswith("+++ b/"):
            path = line.removeprefix("+++ b/").rstrip("\t")
        elif line.startswith("@@"):
            number = int(line.split()[2].split(",")[0])
        elif line.startswith("+") and not line.startswith("+++"):
            yield path, number, line[1:]
            number += 1


def review(binary: str, tree: Path, *args: str) -> dict[str, Any]:
    """Review with a cache and state of its own, so that no earlier answer or verdict counts."""
    env = os.environ | {"XDG_CACHE_HOME": str(tree.parent / "cache"), "XDG_STATE_HOME": str(tree.parent / "state")}
    done = subprocess.run([binary, "review", "--root", tree, "--format", "json", *args], env=env, capture_output=True, text=True)
    if not done.stdout:
        raise SystemExit(f"review {' '.join(args)} failed: {done.stderr.strip()}")
    result: dict[str, Any] = json.loads(done.stdout)
    return result
