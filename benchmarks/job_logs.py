"""Writes the logs of a simulated many-rank job, as each launcher and logger would."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta

LAUNCHERS = (
    *("torchrun", "torchrun-unprefixed", "torchrun-tee", "srun", "srun-torchrun", "openmpi", "mpich", "pals"),
    *("deepspeed", "ray", "files", "attempt-folders"),
)
SITE = "/opt/venv/lib/python3.11/site-packages"
LIBRARY_FRAMES = (
    (f"{SITE}/torch/nn/modules/module.py", "_call_impl", "return forward_call(*args, **kwargs)"),
    (f"{SITE}/torch/_tensor.py", "backward", "torch.autograd.backward("),
    (f"{SITE}/torch/utils/_contextlib.py", "decorate_context", "return func(*args, **kwargs)"),
)


@dataclass
class Row:
    rank: int | None
    """None for what the launcher, the scheduler or the kernel wrote."""
    text: str
    hooked: bool = False
    """Printed by PyTorch's exception hook, which adds the rank."""
    first_failure: bool = False


class Job:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.launcher = self.random.choice(LAUNCHERS)
        self.size = self.random.choice((4, 8, 16, 32, 64))
        self.culprit = self.random.randrange(self.size)
        self.style = self.random.choice(("titan", "megatron", "trainer", "bar", "plain"))
        per_rank = self.launcher in ("files", "attempt-folders")
        self.speakers = range(self.size) if per_rank or self.random.random() < 0.4 else [0]
        self.now = datetime(2026, 3, 14, 2) + timedelta(seconds=self.random.randrange(80_000))
        self.step, self.total = 0, 5000
        self.rows = []

    def tick(self, seconds=0.003):
        self.now += timedelta(seconds=seconds)
        return self.now

    def logged(self, level, text):
        stamp = f"{self.tick():%Y-%m-%d %H:%M:%S,%f}"[:-3]
        formats = {"titan": f"[titan] {stamp} - root - {level} - {text}", "megatron": f"[{stamp}] [{level}] {text}"}
        formats["trainer"] = f"[{level}|trainer.py:812] {stamp} >> {text}"
        return formats.get(self.style, f"{stamp} {level} {text}")

    def native(self, level, place, text):
        return f"[{level}{self.tick().month}{self.now:%d %H:%M:%S.%f}123 {place}] {text}"

    def agent(self, level, text):
        return f"{level}{self.tick():%m%d %H:%M:%S.%f} 911 torch/distributed/elastic/multiprocessing/api.py:897] {text}"

    def say(self, rank, *texts):
        self.rows += [Row(rank, text) for text in texts]

    def train(self, steps):
        for _ in range(steps):
            self.step += 1
            self.tick(1.7)
            for rank in self.speakers:
                self.say(rank, self._progress())

    def _progress(self):
        step, loss = self.step, 2 + 9 / (1 + self.step / 40) + self.random.random() / 10
        if self.style == "titan":
            return self.logged("INFO", f"\x1b[31mstep: {step:2}  \x1b[32mloss: {loss:7.4f}  \x1b[34mtps: 6,995\x1b[39m")
        if self.style == "megatron":
            return f" iteration {step:8}/{self.total:8} | lm loss: {loss:.6E} | number of nan iterations:   0 |"
        if self.style == "trainer":
            return f"{{'loss': {loss:.4f}, 'grad_norm': 1.2, 'word_error_rate': 0.31, 'epoch': {step / 1000:.3f}}}"
        if self.style == "bar":
            return f"\r  1%|▏  | {step - 1}/{self.total} [00:12<2:10:00]\r  1%|▏  | {step}/{self.total} [00:14<2:10:00]"
        return self.logged("INFO", f"epoch 0 step {step}/{self.total} loss={loss:.4f} val_error: 0.214")

    def traceback(self, rank, *message, caught=False, through=None, first=False):
        frames = [] if caught else [("/srv/job/train.py", "<module>", "main()")]
        frames.append(("/srv/job/train.py", "main", "loss = run_step(batch)"))
        frames += self.random.choices(LIBRARY_FRAMES, k=self.random.randrange(9))
        frames += [through] if through else []
        texts = ["Traceback (most recent call last):"]
        for path, function, code in frames:
            texts += [f'  File "{path}", line {self.random.randrange(20, 900)}, in {function}', f"    {code}"]
        rows = [Row(rank, text, hooked=not caught) for text in (*texts, *message)]
        rows[len(texts)].first_failure = first
        return rows

    def together(self, groups):
        """Ranks that write at once: in turns of a few lines, or one after the other."""
        groups, rows = [list(group) for group in groups if group], []
        turn = self.random.choice((3, 1000))
        while groups:
            group = self.random.choice(groups[:4]) if turn == 3 else groups[0]
            rows += group[:turn]
            del group[:turn]
            groups = [group for group in groups if group]
        return rows

    def launcher_report(self, code):
        """What is printed once the culprit has exited with `code`, negative for a signal."""
        rank, host = self.culprit, f"node{self.culprit // 8:02}"
        name = {-6: "Aborted", -7: "Bus error", -9: "Killed", -11: "Segmentation fault"}.get(code)
        if self.launcher == "srun":
            ending = name or f"Exited with exit code {code}"
            texts = [f"srun: error: {host}: task {rank}: {ending}", "srun: Terminating StepId=4411.0"]
            texts.append(
                f"slurmstepd: error: *** STEP 4411.0 ON node00 CANCELLED AT {self.tick():%Y-%m-%dT%H:%M:%S} ***"
            )
            texts += [
                f"srun: error: node00: task {(rank + 1) % self.size}: Killed",
                "srun: Force Terminated StepId=4411.0",
            ]
        elif self.launcher in ("openmpi", "mpich"):
            texts = ["-" * 74, "Primary job  terminated normally, but 1 process returned", "a non-zero exit code."]
            ending = f"on signal {-code} ({name})" if name else f"with exit code {code}"
            texts += [f"mpirun noticed that process rank {rank} with PID 0 on node {host} exited {ending}.", "-" * 74]
        elif self.launcher == "pals":
            ending = f"died from signal {-code}" if name else f"exited with code {code}"
            texts = [f"x30{rank // 8}c0s1b0n0: rank {rank} {ending}"]
            texts.append(f"x300c0s1b0n0: rank {(rank + 1) % self.size} died from signal 15")
        elif self.launcher == "deepspeed":
            start = f"{host}: [{self.tick():%Y-%m-%d %H:%M:%S},001]"
            texts = [f"{start} [INFO] [launch.py:316:sigkill_handler] Killing subprocess {pid}" for pid in (71, 72)]
            texts.append(f"{start} [ERROR] [launch.py:322:sigkill_handler] ['python'] exits with return code = {code}")
            texts.append(f"pdsh@node00: {host}: ssh exited with exit code {code % 256}")
        elif self.launcher == "ray":
            texts = ["ray.exceptions.ActorDiedError: The actor died unexpectedly before finishing this task."]
        else:
            return self._torchrun_report(code)
        return [Row(None, text) for text in texts]

    def _torchrun_report(self, code):
        rank = self.random.randrange(self.size) if code == 1 else self.culprit  # it blames whom it reaps first
        texts = [self.agent("W", f"Sending process {pid} closing signal SIGTERM") for pid in range(700, 703)]
        texts.append(self.agent("E", f"failed (exitcode: {code}) local_rank: {rank % 8} (pid: 77) of binary: python"))
        texts += ["Traceback (most recent call last):", '  File "/opt/venv/bin/torchrun", line 8, in <module>']
        texts += ["    sys.exit(main())", "torch.distributed.elastic.multiprocessing.errors.ChildFailedError: "]
        texts += ["=" * 60, "train.py FAILED", "-" * 60, "Failures:", "  <NO_OTHER_FAILURES>", "-" * 60]
        texts += ["Root Cause (first observed failure):", "[0]:", f"  time      : {self.now:%Y-%m-%d_%H:%M:%S}"]
        texts += [f"  rank      : {rank} (local_rank: {rank % 8})", f"  exitcode  : {code} (pid: 77)"]
        detail = f"Signal {-code} received by PID 77" if code < 0 else "To enable traceback see the documentation"
        return [Row(None, text) for text in (*texts, "  error_file: <N/A>", f"  traceback : {detail}", "=" * 60)]

    def files(self):
        """Each file's text, and the places (file, line, rank) that count as the first failure."""
        lines, places = {}, []
        for row in self.rows:
            name = self._file_of(row.rank)
            lines.setdefault(name, []).append(self._prefix(row) + row.text + "\n")
            if row.first_failure:
                places.append((name, len(lines[name]), row.rank if self._names_rank(row) else None))
        return {name: "".join(lines[name]) for name in sorted(lines)}, places

    def _file_of(self, rank):
        if rank is not None and self.launcher == "files":
            return f"logs/rank{rank}.log"
        if rank is not None and self.launcher == "attempt-folders":
            return f"none_x1/attempt_0/{rank}/stderr.log"
        return "job.log"

    def _names_rank(self, row):
        if self.launcher in ("torchrun", "srun-torchrun", "torchrun-tee", "deepspeed", "ray"):
            return row.hooked
        return self.launcher != "torchrun-unprefixed"

    def _prefix(self, row):
        rank = row.rank
        if rank is None:
            return "0: " if self.launcher == "srun-torchrun" else ""
        hook = f"[rank{rank}]: " if row.hooked else ""
        return {
            "torchrun": hook,
            "torchrun-tee": f"[default{rank % 8}]:{hook}",
            "srun": f"{rank:2}: ",
            "srun-torchrun": f"{rank // 8}: {hook}",
            "openmpi": f"[1,{rank}]<stderr>:",
            "mpich": f"[{rank}] ",
            "pals": f"x30{rank // 8}c0s1b0n0.hsn.example.org {rank}: ",
            "deepspeed": f"node{rank // 8:02}: {hook}",
            "ray": f"\x1b[36m(RayTrainWorker pid={4000 + rank}, ip=10.0.0.{rank // 8})\x1b[0m {hook}",
        }.get(self.launcher, "")
