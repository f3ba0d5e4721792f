"""A model by name, against a mock on loopback."""

import pickle
import subprocess
import sys
import threading
import traceback
from functools import partial

import openai
import pytest
import spacy
import srsly
from llm_server import completion

from spacy_summ import SummarizerError, summarize
from spacy_summ.engine.settings import Settings

TEXT = "The gate failed on Monday. Water reached the road. Repairs will take weeks."
KEY = "sk-not-for-anyone"


def ask(server, **options):
    return summarize(TEXT, llm="mock", llm_url=server.url, **options)


def failure(server):
    with pytest.raises(SummarizerError) as caught:
        ask(server)
    shown = "".join(traceback.format_exception(caught.value))
    assert KEY not in shown and "127.0.0.1" not in shown
    return str(caught.value)


def test_the_request_and_its_usage(llm_server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", llm_server.url)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    summary = summarize(TEXT, llm="mock")
    assert (summary.text, summary.route) == ("Water reached the road.", "llm")
    assert summary.to_dict()["usage"] == {"calls": 1, "prompt_tokens": 70, "completion_tokens": 9}
    (request,) = llm_server.requests
    assert (request["model"], request["key"]) == ("mock", f"Bearer {KEY}")
    assert "sentences" in request["response_format"]["json_schema"]["schema"]["required"]


@pytest.mark.parametrize("address", [None, ""])
def test_without_an_address_no_client_is_made(llm_server, monkeypatch, address):
    monkeypatch.setattr(openai, "OpenAI", lambda **_: pytest.fail("it would use its default host"))
    if address is not None:
        monkeypatch.setenv("OPENAI_BASE_URL", address)
    with pytest.raises(SummarizerError, match="OPENAI_BASE_URL"):
        summarize(TEXT, llm="mock")
    with pytest.raises(SummarizerError, match="not valid"):
        summarize(TEXT, llm="mock", llm_url=llm_server.url.removeprefix("http://"))


@pytest.mark.parametrize("status", [429, 500])
def test_the_client_retries_and_then_names_the_status(llm_server, monkeypatch, status):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    error = status, {"error": {"message": f"Busy at {llm_server.url} for {KEY}"}}
    llm_server.answer = lambda _: error if len(llm_server.requests) != 2 else completion()
    assert ask(llm_server).text == "Water reached the road."
    assert f"HTTP {status} from its server: Busy at" in failure(llm_server)
    assert len(llm_server.requests) == 2 + 3


def test_a_timeout(llm_server, monkeypatch):
    monkeypatch.setattr(openai, "OpenAI", partial(openai.OpenAI, timeout=0.05, max_retries=0))
    over = threading.Event()
    llm_server.answer = lambda _: over.wait(60) and completion()
    assert "timed out" in failure(llm_server)
    over.set()


@pytest.mark.parametrize(
    "answer, cause",
    [
        (completion(None, refusal="No."), "refused"),
        (completion(None, "content_filter"), "refused"),
        (completion("<think>First, the gate", "length"), "cut off"),
        (completion(None), "did not reply"),
        ((200, {"choices": []}), "no chat completion"),
        ((200, "a web page"), "no chat completion"),
        ((401, {"error": {"message": f"Wrong key {KEY[:6]}***"}}), "Check OPENAI_API_KEY."),
        ((404, {"error": {"message": "model 'mock' not found"}}), "model 'mock' not found"),
        ((400, {"error": {"message": "past the context size"}}), "past the context size"),
        ((307, {}), "HTTP 307"),
    ],
)
def test_an_answer_of_no_use_is_an_error_with_its_cause(llm_server, answer, cause):
    llm_server.answer = lambda _: answer
    assert cause in failure(llm_server)
    assert {request["path"] for request in llm_server.requests} == {"/v1/chat/completions"}


def test_the_start_of_a_cut_off_reply_is_used(llm_server):
    llm_server.answer = lambda _: completion('{"sentences": [3, 1', "length")
    assert ask(llm_server).text == "Repairs will take weeks."


@pytest.mark.parametrize("field, wasted", [("response_format", 1), ("temperature", 2)])
def test_what_a_server_refuses_is_not_asked_for_again(llm_server, field, wasted):
    llm_server.answer = lambda body: (400, {}) if field in body else completion()
    assert ask(llm_server).text == ask(llm_server).text == "Water reached the road."
    assert len(llm_server.requests) == 2 + wasted


def test_a_pipeline_saves_the_name_alone(llm_server, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_BASE_URL", llm_server.url)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"llm": "mock"})
    assert nlp(TEXT)._.summary == "Water reached the road."
    nlp.to_disk(tmp_path)
    saved = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    saved += pickle.dumps(nlp.get_pipe("summarizer")) + srsly.pickle_dumps(nlp)
    assert KEY.encode() not in saved and b"127.0.0.1" not in saved
    assert spacy.load(tmp_path)(TEXT)._.summary == "Water reached the road."
    with pytest.raises(ValueError, match="llm_url"):
        nlp.add_pipe("summarizer", "other", config={"llm": "mock", "llm_url": llm_server.url})
    assert "127.0.0.1" not in repr(Settings(llm="mock", llm_url=llm_server.url))


def test_only_a_name_needs_the_extra(llm_server):
    program = f"""
import sys, spacy_summ
sys.modules["openai"] = None
spacy_summ.summarize({TEXT!r}, llm=lambda prompt: '{{"sentences": [1]}}')
spacy_summ.summarize({TEXT!r}, llm="mock", llm_url={llm_server.url!r})
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "line 5" in done.stderr and "the 'llm' extra" in done.stderr


def test_an_adapter_uses_the_address_and_never_shows_it(llm_server):
    from langchain_core.documents import Document

    from spacy_summ.integrations.langchain import SummCompressor

    compressor = SummCompressor(llm="mock", llm_url=llm_server.url)
    (kept,) = compressor.compress_documents([Document(TEXT)], "What got wet?")
    assert kept.page_content == "Water reached the road."
    assert "127.0.0.1" not in repr(compressor) + str(compressor.model_dump())
