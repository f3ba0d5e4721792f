"""Every Ray here starts under `loopback_environment`, and contacts nothing beyond loopback."""

import os
import re
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec

import psutil
import pytest
from commands import (
    COMMAND,
    gate,
    gated_tasks,
    has_ended,
    run,
    start,
    wait_until,
    write_tasks,
)

from spacy_summ.runtime.cluster import loopback_environment

pytestmark = [pytest.mark.heavy, pytest.mark.skipif(not find_spec("ray"), reason="needs Ray")]

TWO_NODES = """
import sys
from ray.cluster_utils import Cluster

node = dict(num_cpus=1, node_ip_address="127.0.0.1", object_store_memory=200 << 20)
cluster = Cluster(True, head_node_args=dict(node, include_dashboard=False), enable_token_auth=False)
cluster.add_node(**node)
print("address", cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
"""


@pytest.fixture(autouse=True)
def no_cluster_of_the_user_s(monkeypatch):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


@pytest.fixture(scope="module")
def cluster():
    """The environment in which `batch --ray` joins a cluster of two nodes."""
    with loopback_environment():
        command, pipe = [sys.executable, "-c", TWO_NODES], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as owner:
            address = next(line for line in owner.stdout if line.startswith("address")).split()[1]
            yield {**os.environ, "RAY_ADDRESS": address, "RAY_AUTH_MODE": "disabled"}
            processes = descendants(owner)
            owner.communicate(timeout=120)
    wait_until(lambda: all(map(has_ended, processes)))


def unbroken(tasks):
    run("batch", tasks, tasks.with_name("unbroken.jsonl"))
    return tasks.with_name("unbroken.jsonl").read_bytes()


def test_a_local_ray_gives_the_same_file_and_stays_on_loopback(tmp_path):
    tasks, out = write_tasks(tmp_path / "tasks.jsonl", 100), tmp_path / "out.jsonl"
    tasks.write_text(tasks.read_text() + "{broken\n")
    trace = tmp_path / "trace"
    calls = "trace=connect,bind,sendto,sendmsg,sendmmsg"
    tracer = ["strace", "-f", "--seccomp-bpf", "-qq", "-s0", "-e", calls, "-o", trace]
    command = [*(tracer if shutil.which("strace") else []), *COMMAND, "batch", tasks, out, "--ray"]
    done = subprocess.run([*command, "--jobs", "2"], capture_output=True, text=True, timeout=300)
    assert "1 of 101 tasks failed" in done.stderr, done.stderr
    assert done.returncode == 1 and out.read_bytes() == unbroken(tasks)
    if not shutil.which("strace"):
        pytest.skip("the file is the same; checking the addresses needs strace")
    addresses = set(re.findall(r'(?:inet_addr\(|AF_INET6, )"([^"]*)"', trace.read_text()))
    assert addresses and addresses <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}


def test_killing_a_worker_and_then_batch_itself_loses_no_task(tmp_path, cluster):
    tasks, out = gated_tasks(tmp_path / "tasks.jsonl", 200, stop_at=150), tmp_path / "out.jsonl"
    arguments, waiting = ["batch", tasks, out, "--ray", *gate(tmp_path)], tmp_path / "waiting"
    ledger = tmp_path / "out.jsonl.partial.ledger"

    def kill_the_waiting_worker():
        wait_until(waiting.exists)
        pid = int(waiting.read_text())
        waiting.unlink()
        os.kill(pid, signal.SIGKILL)

    with start(*arguments, env=cluster) as process:
        try:
            wait_until(lambda: waiting.exists() and ledger.stat().st_size)
            actor = psutil.Process(int(waiting.read_text()))
        finally:
            process.kill()
    wait_until(lambda: has_ended(actor))
    waiting.unlink()
    assert not out.exists()

    with start(*arguments, env=cluster) as process:
        try:
            kill_the_waiting_worker()
            (tmp_path / "closed").unlink()
            message = process.communicate(timeout=300)[1]
        finally:
            process.kill()
    assert process.returncode == 0 and "resuming after" in message, message
    assert waiting.exists(), "another worker took the task up"
    assert out.read_bytes() == unbroken(tasks)


def test_a_bad_setting_is_named(tmp_path, cluster):
    tasks = write_tasks(tmp_path / "tasks.jsonl", 1)
    with start("batch", tasks, tmp_path / "out", "--ray", "--method", "x", env=cluster) as process:
        message = process.communicate(timeout=300)[1]
    assert "spacy-summ: Unknown method" in message and "Traceback" not in message


def test_actors_read_and_write_a_folder_s_files(tmp_path, cluster, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    for count in (1, 2, 3):
        write_tasks(tmp_path / "in" / f"{count}.jsonl", count)
    (tmp_path / "in" / "a.txt").write_text("The gate failed.")
    with start("batch", "in", "ray/", "--ray", env=cluster) as process:
        message = process.communicate(timeout=300)[1]
    assert process.returncode == 0, message
    run("batch", "in", "here/")
    on_ray, here = (
        {path.name: path.read_bytes() for path in (tmp_path / name).glob("*.jsonl")}
        for name in ("ray", "here")
    )
    assert on_ray == here and len(here) == 4
