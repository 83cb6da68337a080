"""Picks the few rows of a block that are worth reading in Python.

One native pass finds the rows that hold a telling string. However many there are, the work on each block is bounded:
repeats of a row already read are passed over, and once the allowance is spent only the first of each string is read.
"""

from contextlib import suppress
from itertools import accumulate

import hyperscan

from retrieval.failure.blocks import Block

# Exact case, so that the metrics, settings and warnings of a healthy log cause few calls into Python.
_TELLING = (
    "Traceback (most|Error:|Error\x1b|Error\n|Error (|Error in |Error from|Error response|Error at |Exception|ERROR|FATAL"
    "|CRITICAL|Fatal|fatal|FAILED|error: |error:\x1b|error\x1b|error[|[error|: error|error while|error occurred|ERR!"
    "|[E |[E0|[E1|[E2|[E3|[E4|[E5|[E6|[E7|[E8|[E9|[E]|[F |\nE0|\nE1|\nF0|\nF1|:E0|:E1| E0| E1|:F0|:F1| F0| F1|: E |: F |\nE: "
    "|Interrupt|terminate called|what():|Segmentation|segmentation|segfault|Bus error|Illegal instr|point exception|Aborted"
    "|core dumped|Killed|killed|Terminated|panic|Check failed|Assertion|smashing|corrupt|free(): |malloc(): |access fault"
    "|oom-kill|oom_kill|OOMKilled|Out of memory|Out Of Memory|memory limit|Xid|ncorrectable|off the bus|ECC error"
    "|ardware error|ardware Error|HW_ERR|CANCELLED|DUE TO|TERM_|Evicted|signal |Signal |SIGTERM|SIGSEGV|SIGBUS|SIGKILL"
    "|exitcode|exit code|Exit code|exit status|Exit status|Exit_status|EXIT CODE|return code|exited with|MPI_ABORT"
    "|NCCL WARN|atchdog|by peer|[NCC_|[TEN|undefined reference|: No such file|: Permission denied|: command not found"
    "|: not found|No space left|quota exceeded|: Connection |: Cannot |: cannot |: can't |unbound variable|[Errno "
    "|: No module|make: ***|Root Cause|local_rank: |estarting|will restart|esuming from|esumed from|equeued"
    "|world_size|WORLD_SIZE|orld size|nproc_per_node|nproc-per-node"
).split("|")
_DIGITS = b"0123456789"
_MOST_SHAPES = 50_000
_SHAPE_BYTES = 300
_TRACEBACK_BYTES = 48 << 10
_ROWS_BEFORE, _ROWS_AFTER = 2, 24

Span = tuple[int, int]


class Literals:
    """Finds many strings in one pass."""

    def __init__(self, strings: list[bytes], *, caseless: bool = False, once: bool = False) -> None:
        flags = hyperscan.HS_FLAG_CASELESS * caseless | hyperscan.HS_FLAG_SINGLEMATCH * once
        self._database = hyperscan.Database()
        self._database.compile(expressions=strings, ids=list(range(len(strings))), flags=flags, literal=True)

    def find(self, data: bytes, limit: int) -> list[tuple[int, int]]:
        """Up to `limit` pairs of a string's number and the offset of its last byte."""
        hits: list[tuple[int, int]] = []

        def on_hit(number: int, _start: int, end: int, _flags: int, _context: object) -> bool:
            hits.append((number, end - 1))
            return len(hits) >= limit

        with suppress(hyperscan.ScanTerminated):
            self._database.scan(data, on_hit)
        return hits


class Candidates:
    def __init__(self) -> None:
        strings = [string.encode() for string in _TELLING]
        self._every = Literals(strings)
        self._first_of_each = Literals(strings, once=True)
        self._shapes: set[int] = set()

    def forget(self) -> None:
        self._shapes.clear()

    def spans(self, block: Block, allowance: int, *, thorough: bool) -> list[Span]:
        """Stretches of about `allowance` rows in all. A `thorough` search reads repeats of earlier blocks' rows too."""
        limit = 20_000 if thorough else 1000
        hits = self._every.find(block.data, limit)
        starts = list(dict.fromkeys(block.row_start(offset) for _, offset in hits))
        shapes = {start: _shape(block.data[start : block.row_end(start)]) for start in starts}
        if len(hits) >= limit:
            shapes |= self._unusual_rows(block, thorough)
        wanted = sorted(start for start, shape in shapes.items() if thorough or shape not in self._shapes)
        if len(self._shapes) > _MOST_SHAPES:
            self.forget()
        self._shapes.update(shapes.values())
        spans, complete = _around(block, wanted, allowance)
        if not complete:
            # Rare rows first: one of them may be the failure, in a flood of the rest.
            firsts = {shapes[start]: start for start in reversed(wanted)}
            spans += _around(block, sorted(firsts.values()), allowance // 2)[0]
            rare = {block.row_start(offset) for _, offset in self._first_of_each.find(block.data, len(_TELLING))}
            spans += _around(block, sorted({*rare, wanted[-1]}), 2000)[0]
        return spans

    def _unusual_rows(self, block: Block, thorough: bool) -> dict[int, int]:
        """In a block with too many hits to visit, the first row of each shape, found without a loop over rows."""
        rows = block.data.translate(None, _DIGITS).split(b"\n")
        distinct = set(rows)
        if len(distinct) > 1000:
            offsets = [offset for _, offset in self._first_of_each.find(block.data, len(_TELLING))]
            starts = [block.row_start(offset) for offset in offsets]
        else:
            new = {row for row in distinct if thorough or _shape(row + b"\n") not in self._shapes}
            self._shapes.update(_shape(row + b"\n") for row in new if not self._every.find(b"\n" + row + b"\n", 1))
            telling = {row for row in new if self._every.find(b"\n" + row + b"\n", 1)}
            if not telling:
                return {}
            ends = [0, *accumulate(len(row) + 1 for row in block.data.split(b"\n"))]
            starts = [ends[rows.index(row)] for row in telling]
        return {start: _shape(block.data[start : block.row_end(start)]) for start in starts}


def _shape(row: bytes) -> int:
    return hash(row.translate(None, _DIGITS)[:_SHAPE_BYTES])


def _around(block: Block, starts: list[int], allowance: int) -> tuple[list[Span], bool]:
    """Each row with its neighbours, and with the traceback that it starts or ends; and whether all fitted."""
    data, spans, reached = block.data, [], 0
    for start in starts:
        if allowance <= 0:
            return spans, False
        header = data.rfind(b"Traceback (most", max(reached, start - _TRACEBACK_BYTES), start)
        begin = max(reached, block.rows_back(block.row_start(header) if header >= 0 else start, _ROWS_BEFORE))
        end = block.rows_on(start, _ROWS_AFTER)
        while (frame := data.rfind(b'File "', max(start, end - 1500), end)) >= 0 and end - start < _TRACEBACK_BYTES:
            further = block.rows_on(frame, _ROWS_AFTER)
            if further <= end:
                break
            end = further
        if end > begin:
            spans.append((begin, end))
            allowance -= data.count(b"\n", begin, end)
            reached = end
    return spans, True


def merged(spans: list[Span]) -> list[Span]:
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return result
