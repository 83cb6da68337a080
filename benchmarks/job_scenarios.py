"""What happens to a simulated job: harmless noise, errors that it gets past, and one ending."""

from benchmarks.job_logs import SITE, Job, Row

COLLECTIVE = (f"{SITE}/torch/distributed/distributed_c10d.py", "all_reduce", "work.wait()")
WATCHDOG = (
    "Watchdog caught collective operation timeout: WorkNCCL(SeqNum=812, OpType=ALLREDUCE, Timeout(ms)=600000)"
    " ran for 600041 milliseconds before timing out."
)
EXCEPTIONS = (
    "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB. GPU 3 has a total capacity of 79.15 GiB",
    "RuntimeError: mat1 and mat2 shapes cannot be multiplied (512x4096 and 1024x4096)",
    "FileNotFoundError: [Errno 2] No such file or directory: '/data/shard-00417.tar'",
    "OSError: [Errno 28] No space left on device",
    "AssertionError",
    "KeyError: 3",
    "ValueError: loss is NaN at step 812",
    "torch._dynamo.exc.Unsupported: Data-dependent branching",
    "loader.ShardCorrupt: checksum mismatch",
    "TimeoutError: reading s3://bucket/shard-12 timed out",
    "ConnectionResetError: [Errno 104] Connection reset by peer",
    "RuntimeError: CUDA error: uncorrectable ECC error encountered",
    "cerebras.appliance.errors.ApplianceUnknownError: Ran into error while receiving activation tensor",
)
NOISE = (
    f"{SITE}/torch/cuda/__init__.py:611: UserWarning: Can't initialize NVML, error: driver not loaded",
    "node00:71:71 [0] NCCL INFO NET/Plugin: libnccl-net.so: cannot open shared object file: No such file or directory",
    "node00:71:92 [0] misc/ibvwrap.cc:94 NCCL WARN Call to ibv_open_device failed",
    "2026-03-14 01:00:00.1: E external/xla/cuda_fft.cc:607] Unable to register cuFFT factory: already registered",
    "ERROR: ld.so: object 'libtcmalloc.so' from LD_PRELOAD cannot be preloaded: ignored.",
    "df: /home/me/.triton/autotune: No such file or directory",
    "  exit_on_error ................................... False",
    "TORCH_NCCL_ASYNC_ERROR_HANDLING=1",
    '{"on_error": "raise", "max_failures": 3, "timeout": 1800}',
    "[W314 01:00:00.1 socket.cpp:697] [c10d] The client socket has failed to connect to [node00]:29500 (errno: 97).",
    "Registered a handler for SIGTERM; ECC errors: 0; watchdog timeout 600 s",
)


def _retried(job, rank):
    job.say(rank, job.logged("ERROR", "Could not fetch shard 12: HTTP 503"))
    job.rows += job.traceback(rank, "requests.exceptions.HTTPError: 503 Server Error", caught=True)
    job.say(rank, job.logged("WARNING", "Retrying in 5 s (attempt 1/3)"))


def _caught(job, rank):
    job.rows += job.traceback(rank, job.random.choice(EXCEPTIONS[:4]), caught=True)


def _ignored(job, rank):
    job.say(rank, "Exception ignored in: <function _Iterator.__del__ at 0x7f10>")
    job.rows += job.traceback(rank, "AssertionError: can only test a child process", caught=True)


def _in_warning(job, rank):
    job.say(rank, job.logged("WARNING", "Could not upload the profile:"))
    job.rows += job.traceback(rank, "PermissionError: [Errno 13] Permission denied: '/prof'", caught=True)


def _restarted(job, rank):
    job.rows += job.traceback(rank, "RuntimeError: CUDA error: unspecified launch failure")
    job.say(None, job.agent("E", f"failed (exitcode: 1) local_rank: {rank % 8} (pid: 70) of binary: python"))
    job.say(None, job.agent("I", "[default] Worker group FAILED. 2/3 attempts left; will restart worker group"))
    job.step -= 3


def _peer(job, rank, kind):
    if kind == "watchdog":
        place = "ProcessGroupNCCL.cpp:616"
        texts = [job.native("E", place, f"[Rank {rank}] {WATCHDOG}")]
        texts.append(
            job.native("E", place, f"[Rank {rank}] To avoid data inconsistency, we are taking the entire process down.")
        )
        texts += ["terminate called after throwing an instance of 'c10::DistBackendError'", f"  what():  {WATCHDOG}"]
        return [Row(rank, text, hooked=number < 2) for number, text in enumerate(texts)]
    messages = {
        "gloo": ["RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.4]:4711"],
        "reset": ["RuntimeError: Connection reset by peer"],
        "nccl": [
            "torch.distributed.DistBackendError: NCCL error in: ProcessGroupNCCL.cpp:1970, remote process exited",
            "ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.",
        ],
        "store": ["torch.distributed.DistNetworkError: failed to recv, got 0 bytes"],
    }
    return job.traceback(rank, *messages[kind], through=COLLECTIVE)


def _peers(job, kind=None):
    kind = kind or job.random.choice(("watchdog", "gloo", "reset", "nccl", "store"))
    return [_peer(job, rank, kind) for rank in range(job.size) if rank != job.culprit]


def _die(job, rows, code=1):
    """The culprit's last words, somewhere among those of its peers, and the launcher's report."""
    peers = _peers(job) if job.random.random() < 0.8 else []
    peers.insert(job.random.choice((0, job.random.randint(0, len(peers)))), rows)
    job.rows += job.together(peers)
    if job.random.random() < 0.2:  # standard output empties last
        job.say(
            0, *[row.text for row in job.rows if row.rank == 0 and "loss" in row.text and row.text[:4] != "    "][-1:]
        )
    job.rows += job.launcher_report(code)


def _says(job, *texts, first=(0,)):
    return [Row(job.culprit, text, first_failure=number in first) for number, text in enumerate(texts)]


def exception(job):
    _die(job, job.traceback(job.culprit, job.random.choice(EXCEPTIONS), first=True))


def every_rank_alike(job):
    message = job.random.choice(EXCEPTIONS[:9])
    rows = job.together(job.traceback(rank, message, first=True) for rank in range(job.size))
    if job.launcher not in ("files", "attempt-folders"):
        for row in [row for row in rows if row.first_failure][1:]:
            row.first_failure = False
    job.rows += rows + job.launcher_report(1)


def chained(job):
    link = job.random.choice(
        (
            "The above exception was the direct cause of the following exception:",
            "During handling of the above exception, another exception occurred:",
        )
    )
    rows = job.traceback(job.culprit, job.random.choice(EXCEPTIONS[:4]), "", link, "", caught=True, first=True)
    rows += job.traceback(job.culprit, "RuntimeError: the training step failed")
    for row in rows:
        row.hooked = True
    _die(job, rows)


def loader_worker(job):
    rows = job.traceback(job.culprit, "ValueError: Caught ValueError in DataLoader worker process 2.")
    inner = job.traceback(job.culprit, "ValueError: empty sample", first=True)
    inner[0].text = f"Original {inner[0].text}"
    _die(job, rows + inner)


def native_abort(job):
    texts = ("terminate called after throwing an instance of 'std::bad_alloc'", "  what():  std::bad_alloc")
    _die(job, _says(job, *texts, first=(1,)), -6)


def segfault(job):
    said = job.random.choice(
        (
            "Fatal Python error: Segmentation fault",
            "Fatal Python error: Bus error",
            "[node03:7711:0:7711] Caught signal 11 (Segmentation fault: address not mapped to object at address 0x10)",
        )
    )
    stack = ("", "Current thread 0x00007f (most recent call first):", '  File "/srv/job/ops.py", line 31 in fused')
    _die(job, _says(job, said, *stack), -11)


def device_assert(job):
    kernel = "Indexing.cu:1289: indexSelectLargeIndex: block: [4,0,0], thread: [{},0,0] Assertion `i < size` failed."
    rows = _says(job, *(kernel.format(thread) for thread in range(64)))
    _die(job, rows + job.traceback(job.culprit, "RuntimeError: CUDA error: device-side assert triggered"))


def neuron_runtime(job):
    start = f"{job.tick():%Y-%b-%d %H:%M:%S.%f} 4471:4471 ERROR"
    rows = _says(
        job, f"{start}  TDRV:dmem_alloc  Failed to alloc DEVICE memory: 1073741824", f"{start}   NRT:nrt_load  Failed"
    )
    _die(job, rows + job.traceback(job.culprit, "RuntimeError: Failed to load the model, status=4"))


def compiler(job):
    said = job.random.choice(
        (
            "[NCC_EVRF007] Instructions generated by compiler 6000000 exceeds the typical limit",
            '/tmp/ext/fused.cu(88): error: identifier "__hadd3" is undefined',
            "/tmp/tmpk1/main.c:5:10: fatal error: Python.h: No such file or directory",
        )
    )
    failed = "subprocess.CalledProcessError: Command '['cc']' returned non-zero exit status 1."
    _die(job, _says(job, said) + job.traceback(job.culprit, failed))


def kernel_oom(job):
    _die(job, [], -9)
    said = job.random.choice(
        (
            "slurmstepd: error: Detected 1 oom_kill event in StepId=4411.0. Some tasks have been OOM Killed.",
            "[81234.100200] Out of memory: Killed process 77 (python) total-vm:912345678kB, anon-rss:512345678kB",
        )
    )
    job.rows.append(Row(None, said, first_failure=True))


def silent_kill(job):
    job.launcher = "srun" if job.launcher == "ray" else job.launcher
    code = job.random.choice((-9, -11))
    _die(job, [], code)
    marks = (f"(exitcode: {code})", f"task {job.culprit}: ", f"signal {-code}", f"code = {code}")
    next(row for row in job.rows if row.rank is None and any(mark in row.text for mark in marks)).first_failure = True


def scheduler(job):
    at = f"{job.tick():%Y-%m-%dT%H:%M:%S}"
    said = job.random.choice(
        (
            f"slurmstepd: error: *** JOB 4411 ON node00 CANCELLED AT {at} DUE TO TIME LIMIT ***",
            f"slurmstepd-node00: error: *** STEP 4411.0 ON node00 CANCELLED AT {at} DUE TO PREEMPTION ***",
            "=>> PBS: job killed: walltime 3620 exceeded limit 3600",
        )
    )
    stopped = "torch.distributed.elastic.multiprocessing.api.SignalException: Process 911 got signal: 15"
    groups = [[Row(None, said, first_failure=True)], job.traceback(None, stopped), *_peers(job, "gloo")[:3]]
    job.random.shuffle(groups)
    job.rows += [row for group in groups for row in group]


def only_fallout(job):
    job.tick(600)
    job.rows += job.together(_peers(job, "watchdog")) + job.launcher_report(-6)
    return "fallout"


def healthy(job):
    job.total = job.step + 5
    job.train(5)
    job.say(0, job.logged("INFO", job.random.choice(("Training completed", "Saved checkpoint to /ckpt/last", "Done."))))
    if job.style in ("titan", "trainer"):
        job.say(0, job.logged("INFO", "Finished training in 2.4 h"))
    if job.random.random() < 0.3:
        _ignored(job, job.culprit)
    return "healthy"


def just_stops(job):
    return "stall"


def gpu_fault(job):
    said = "NVRM: Xid (PCI:0000:4f:00): 79, pid=77, GPU has fallen off the bus."
    job.rows.append(Row(None, f"{job.tick():%b %d %H:%M:%S} node03 kernel: {said}", first_failure=True))
    job.tick(2)
    job.say(job.culprit, job.logged("ERROR", "The step failed"))
    _die(job, job.traceback(job.culprit, "RuntimeError: CUDA error: unspecified launch failure"))


def logged_then_exit(job):
    _die(job, _says(job, job.logged(job.random.choice(("ERROR", "CRITICAL")), "Shard 7 has 0 rows, expected 4096")))


def logged_exception(job):
    rows = _says(job, job.logged("ERROR", "Training crashed"), first=())
    rows += job.traceback(job.culprit, job.random.choice(EXCEPTIONS), caught=True, first=True)
    cleanup = ("Flushing metrics", "Waiting for the checkpoint writer", "Removing the lock file", "Bye")
    _die(job, rows + _says(job, *(job.logged("INFO", text) for text in cleanup), first=()))


def second_error_in_cleanup(job):
    rows = job.traceback(job.culprit, job.random.choice(EXCEPTIONS[:9]), first=True)
    job.rows += rows
    job.tick(3)
    other = (job.culprit + 1) % job.size
    job.say(other, job.logged("INFO", "Writing a last checkpoint"))
    job.rows += job.traceback(other, "RuntimeError: checkpoint is incomplete") + job.launcher_report(1)


def others_run_on(job):
    job.rows += job.traceback(job.culprit, job.random.choice(EXCEPTIONS), first=True)
    job.speakers = [rank for rank in job.speakers if rank != job.culprit]
    job.train(job.random.choice((1, 2, 30)))
    job.rows += job.together(_peers(job)) + job.launcher_report(1)


def retries_run_out(job):
    for attempt in (1, 2, 3):
        job.say(job.culprit, job.logged("WARNING", f"OSError: stale file handle; retrying ({attempt}/3)"))
    _die(job, job.traceback(job.culprit, "OSError: [Errno 116] Stale file handle: '/data/x'", first=True))


ENDINGS = (
    *(exception, every_rank_alike, chained, loader_worker, native_abort, segfault, device_assert, neuron_runtime),
    *(compiler, kernel_oom, silent_kill, scheduler, only_fallout, healthy, just_stops, gpu_fault, logged_then_exit),
    *(logged_exception, second_error_in_cleanup, others_run_on, retries_run_out),
)


def simulate(ending, seed):
    """The job, and what should be found in its logs: `failure`, `fallout`, `stall` or `healthy`."""
    job = Job(f"{ending.__name__} {seed}")
    job.say(0, job.logged("INFO", f"Starting with world_size={job.size}"))
    for text in job.random.sample(NOISE, 4):
        job.say(job.random.randrange(job.size), text)
    for rank in job.speakers:
        job.say(
            rank, *(job.logged("INFO", f"Building {part}") for part in ("the model", "the loader", "the optimizer"))
        )
    if ending in (healthy, just_stops, only_fallout) or job.random.random() < 0.85:
        job.train(job.random.randrange(5, 40))
        for episode in job.random.sample(
            (_retried, _caught, _ignored, _in_warning, _restarted), job.random.randrange(3)
        ):
            episode(job, job.random.randrange(job.size))
            job.train(job.random.randrange(5, 40))
    return job, ending(job) or "failure"
