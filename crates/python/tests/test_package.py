import gzip
import json
import multiprocessing
import pickle
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import luckwright
import pytest

ROOT = Path(__file__).parents[3]
VECTORS = ROOT / "crates/fixtures/vectors"
OPS = {
    "deathlord-checks": "deathlord.check",
    "ff6-actions": "ff6.action",
    "ff6-battle-start": "ff6.battle",
    "ff6-encounters": "ff6.walk",
    "ff6-plans": "ff6.plan",
    "ff6-plans-large": "ff6.plan",
    "probe": "probe.run",
}
# So weak a clue leaves millions of seeds to tally.
LONG = {"arrows": 30, "ticks": True}


def test_it_is_the_installed_wheel():
    assert ROOT not in Path(luckwright.__file__).parents


@pytest.mark.parametrize("file", sorted(VECTORS.iterdir()), ids=lambda file: file.name)
def test_a_sample_of_each_vector_file(file):
    name = file.name.removesuffix(".jsonl.gz")
    cases = [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]
    sample = cases[:1] if len(cases) < 20 else cases[:: len(cases) // 10]
    for case in sample:
        op = OPS.get(name) or case.get("op") or name.replace("-", ".", 1)
        game, verb = op.split(".")
        function = getattr(getattr(luckwright, game), verb.replace("-", "_"))
        expect = case["expect"]
        reply = function(case["input"], **({"trace": True} if "trace" in expect else {}))
        for key in expect.keys() - {"wins", "trials", "a_best_plan", "published"}:
            wanted = pytest.approx(expect[key], abs=1e-6) if key == "win" else expect[key]
            assert reply[key] == wanted, key


def test_every_operation_is_a_documented_function():
    for op in luckwright.operations():
        game, verb = op.replace("ff6.import", "ff6.import_").split(".")
        function = getattr(getattr(luckwright, game), verb.replace("-", "_"))
        assert "Returns a dict of" in function.__doc__
    from luckwright.deathlord import check

    assert check(check="lockpick", class_="ninja", level=32, dex=18)["successes"] == 242


def test_an_error_carries_its_key():
    with pytest.raises(luckwright.Error) as raised:
        luckwright.ff6.rng(indx=4)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.key, error.cause, error.suggestions) == ("indx", "unknown_key", ["index"])
    assert str(error) == "indx: unknown key `indx`; did you mean `index`?"
    with pytest.raises(luckwright.Error) as raised:
        luckwright.deathlord.search()
    assert raised.value.key == "failed"
    with pytest.raises(luckwright.LimitError):
        luckwright.rogue.recover(titles=["a" * 5000])
    with pytest.raises(luckwright.Error, match="did you mean `ff6.rng`"):
        luckwright.ask("ff6.rgn")


def test_a_file_goes_as_bytes_or_a_path(tmp_path):
    # One IPS record, which writes B at offset 1.
    patch = b"PATCH\x00\x00\x01\x00\x01BEOF"
    (tmp_path / "a.ips").write_bytes(patch)
    for file in [patch, bytearray(patch), tmp_path / "a.ips", str(tmp_path / "a.ips")]:
        assert luckwright.patch.apply(patch=file, input=b"AAA")["output_base64"] == "QUJB"
    with pytest.raises(FileNotFoundError):
        luckwright.ff6.formations(rom=tmp_path / "none.sfc")
    with pytest.raises(TypeError):
        luckwright.patch.info(patch=1)


def test_a_rom_that_changed_is_read_again(tmp_path):
    rom = tmp_path / "ff6.sfc"
    rom.write_bytes(b"one")
    first = luckwright._files.read_rom(rom)
    assert luckwright._files.read_rom(rom) is first
    rom.write_bytes(b"another")
    assert luckwright._files.read_rom(rom) is not first


def test_a_released_route_file_is_planned():
    file = ROOT / "crates/cli/tests/conventions/released/0.1.0/ff6-narshe.toml"
    assert luckwright.ff6.plan(luckwright.load("ff6-route", file), seed=48)["cost"] == 7654


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_long_work_frees_the_interpreter_and_stops_on_ctrl_c():
    script = f"""
import luckwright, signal, threading
# A shell's background job starts with SIGINT ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, lambda: print("free", flush=True)).start()
try:
    luckwright.rogue.recover({LONG!r})
except KeyboardInterrupt:
    print(luckwright.ff6.rng(index=4, count=1)["draws"][0]["byte"])
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        assert child.stdout.readline() == b"free\n"
        child.send_signal(signal.SIGINT)
        assert child.stdout.read() == b"91\n"


def draw(index):
    return luckwright.ff6.rng(index=index, count=1)["draws"][0]["byte"]


def test_threads_share_the_engine():
    drawn = []
    threads = [threading.Thread(target=lambda: drawn.append(draw(4))) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert drawn == [91] * 8


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_forked_child_can_ask():
    draw(4)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(draw, [4]).get(timeout=60) == 91


def test_the_manual_prints_what_it_shows(capsys, tmp_path, monkeypatch):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```\n+```text\n(.*?)```", page, re.DOTALL)
    assert len(examples) == page.count("```python") > 1
    monkeypatch.chdir(tmp_path)
    (tmp_path / "run.toml").write_bytes(
        (ROOT / "crates/cli/scenarios/ff6-narshe.toml").read_bytes()
    )
    names = {}
    for code, shown in examples:
        exec(code, names)
        assert capsys.readouterr().out.split() == shown.split()
