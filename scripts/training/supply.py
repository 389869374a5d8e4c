"""Shards from other processes, which keep ahead of the training."""

import multiprocessing
import os
import pickle
import tempfile
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path

import cv2

from .samples import Shard, make_shard

SHARDS_AHEAD = 6
"""For each process."""
NICENESS = 3


def write_shard(path: Path, seed: int, handwriting: Path, kinds: list[str]) -> Path:
    """A file is far quicker than a pipe."""
    cv2.setNumThreads(1)
    with path.open("wb") as file:
        pickle.dump(make_shard(seed, False, handwriting, kinds), file, pickle.HIGHEST_PROTOCOL)
    return path


class Supply:
    def __init__(self, first_seed: int, handwriting: Path, kinds: list[str], processes: int) -> None:
        self.next_seed, self.handwriting, self.kinds = first_seed, handwriting, kinds
        self.folder = tempfile.TemporaryDirectory(prefix="cagescan-shards-")
        # Drawing gives way to learning, and to whatever else the machine is doing.
        self.makers = ProcessPoolExecutor(processes, multiprocessing.get_context("fork"), os.nice, (NICENESS,))
        self.ordered: deque[Future[Path]] = deque()
        for _ in range(processes * SHARDS_AHEAD):
            self.order()

    def order(self) -> None:
        path = Path(self.folder.name, str(self.next_seed))
        self.ordered.append(self.makers.submit(write_shard, path, self.next_seed, self.handwriting, self.kinds))
        self.next_seed += 1

    def is_ready(self) -> bool:
        return self.ordered[0].done()

    def take(self) -> Shard:
        self.order()
        path = self.ordered.popleft().result()
        with path.open("rb") as file:
            shard: Shard = pickle.load(file)
        path.unlink()
        return shard

    def close(self) -> None:
        self.makers.shutdown(cancel_futures=True)
        self.folder.cleanup()
