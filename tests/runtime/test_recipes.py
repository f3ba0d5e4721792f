"""The recipes in docs/deployment.md, on a local Spark that stays on loopback, and on `datasets`."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from commands import ROOT, TEXTS

import spacy_summ

pytestmark = pytest.mark.heavy

ROWS = [*TEXTS, "", None, "Ça va très bien, 你好."]
ENVIRONMENT = {
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_LOCAL_HOSTNAME": "localhost",
    "PYSPARK_PYTHON": sys.executable,
    "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",  # for a quick start
    "HF_HUB_OFFLINE": "1",
}
ON_SPARK = """
from pyspark.sql import SparkSession

settings = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "2",
}
with SparkSession.builder.master("local[1]").config(map=settings).getOrCreate() as spark:
    rows = spark.sparkContext.parallelize([(str(n), t) for n, t in enumerate(texts)], 2)
    found = with_summaries(spark.createDataFrame(rows, "id string, text string")).collect()
summaries = [row.summary for row in sorted(found)]
"""
ON_DATASETS = """
from datasets import Dataset

summaries = list(add_summaries(Dataset.from_dict({"text": texts}), processes=2)["summary"])
"""


def run_recipe(heading, driver, folder):
    page = (ROOT / "docs" / "deployment.md").read_text("utf-8")
    recipe = re.search(rf"### {heading}\n.*?```python\n(.*?)```", page, re.DOTALL)[1]
    script = f"{recipe}\ntexts = {ROWS!r}\n{driver}\nimport json\nprint(json.dumps(summaries))"
    (folder / "job.py").write_text(script, "utf-8")
    environment = {**os.environ, **ENVIRONMENT, "HF_HOME": str(folder)}
    environment.pop("SPARK_REMOTE", None)
    options = {"cwd": folder, "env": environment, "capture_output": True, "timeout": 600}
    done = subprocess.run([sys.executable, "job.py"], encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout.splitlines()[-1])


@pytest.fixture(scope="module")
def wanted():
    return [spacy_summ.summarize(text or "", words=60).text for text in ROWS]


@pytest.mark.skipif(not (find_spec("pyspark") and shutil.which("java")), reason="needs Spark")
def test_spark(tmp_path, wanted):
    assert run_recipe("Spark", ON_SPARK, tmp_path) == wanted


@pytest.mark.skipif(not find_spec("datasets"), reason="needs datasets")
def test_datasets(tmp_path, wanted):
    assert run_recipe("Hugging Face datasets", ON_DATASETS, tmp_path) == wanted
