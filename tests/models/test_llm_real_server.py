"""llama.cpp's server on loopback, with a model too small to choose well: this shows the protocol.

That server holds a reply to our JSON schema. Without one, this model writes no JSON.
"""

import json
import shutil
import socket
import subprocess
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest
from commands import output, read_lines, wait_until

from spacy_summ import SummarizerError, summarize
from spacy_summ.readers.labels import points_of

pytestmark = pytest.mark.heavy

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
LINES = ["The gate failed on Monday.", "Water reached the road."]
TEXT = " ".join(LINES)


def write_gguf(path):
    """The model in llama.cpp's format. The hub's own repository has only safetensors."""
    import gguf
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file

    config, tokenizer, chat = (
        json.loads(Path(hf_hub_download(MODEL, f"{name}.json")).read_text("utf-8"))
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    vocabulary, special = tokenizer["model"]["vocab"], {t["id"] for t in tokenizer["added_tokens"]}
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    kinds = gguf.TokenType.NORMAL, gguf.TokenType.CONTROL
    writer.add_token_types([kinds[i in special] for i in range(len(vocabulary))])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(chat["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(hf_hub_download(MODEL, "model.safetensors")).items():
        array = tensor.float().numpy()
        if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates neighbours, not halves
            array = array.reshape(count, 2, -1, array.shape[1]).swapaxes(1, 2).reshape(array.shape)
        name = names.get_name(name, try_suffixes=[".weight"])
        kind = gguf.GGMLQuantizationType["Q8_0" if array.ndim > 1 else "F32"]
        writer.add_tensor(name, gguf.quantize(array, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    if not shutil.which("llama-server"):
        pytest.skip("needs llama.cpp's llama-server")
    write_gguf(model := tmp_path_factory.mktemp("model") / "model.gguf")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --offline --ctx-size 2048 --parallel 1 --threads 1"

    def is_ready():
        assert process.poll() is None
        with suppress(OSError):
            return urllib.request.urlopen(f"http://127.0.0.1:{port}/health").read()

    with subprocess.Popen(["llama-server", "--model", model, *flags.split()]) as process:
        try:
            wait_until(is_ready)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def test_summarize(url):
    summary = summarize(TEXT, sentences=1, llm=MODEL, llm_url=url)
    assert summary.text in LINES and summary.route == "llm" and summary.usage["calls"] == 1
    assert summary.usage["prompt_tokens"] > summary.usage["completion_tokens"] > 0


def test_label(url, tmp_path):
    source, out = tmp_path / "flood.txt", tmp_path / "tasks.jsonl"
    source.write_text(TEXT)
    output("label", source, out, "--llm", MODEL, "--llm-url", url)
    (task,) = read_lines(out)
    spans = [span for point in points_of(task) for way in point for span in way]
    assert spans and all(TEXT[start:end] in LINES for start, end in spans) and "junk" in task


def test_a_prompt_past_the_servers_context_is_named(url):
    with pytest.raises(SummarizerError, match="HTTP 400.*context"):
        summarize(" ".join(f"Gate {n} failed." for n in range(400)), llm=MODEL, llm_url=url)
