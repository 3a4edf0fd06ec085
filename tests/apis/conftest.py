"""The five packages with nothing behind them: a loopback server, and a tiny random model."""

import json
import socket
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import anthropic
import mistralai.client
import ollama
import openai
import pytest
import tokenizers
import torch
import transformers

_MESSAGE = {"role": "assistant", "content": "Bonjour"}
_USAGE = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
# One body serves the four hosted APIs, since each package reads only its own fields.
_REPLY = {
    "id": "1",
    "object": "chat.completion",
    "model": "any",
    "created": 0,
    "usage": _USAGE | {"input_tokens": 1, "output_tokens": 1},
    "choices": [{"index": 0, "message": _MESSAGE, "finish_reason": "length"}],
    "content": [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "Bonjour"}],
    "stop_reason": "max_tokens",
    "message": _MESSAGE,
    "done_reason": "length",
}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        streamed = request.get("stream")
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.end_headers()
        self.wfile.write(b"" if streamed else json.dumps(_REPLY).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def server():
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="package")
def tokenizer():
    """One token a byte, and an end token."""
    alphabet = sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())
    vocabulary = {token: number for number, token in enumerate([*alphabet, "<|endoftext|>"])}
    tokenizer = transformers.GPT2Tokenizer(vocab=vocabulary, merges=[], model_max_length=1024)
    tokenizer.chat_template = "{% for it in messages %}{{ it.content }}{% endfor %}"
    return tokenizer


@pytest.fixture(scope="package")
def model(tokenizer):
    torch.manual_seed(0)
    end = tokenizer.eos_token_id
    config = transformers.GPT2Config(
        vocab_size=end + 1, n_embd=8, n_layer=1, n_head=1, bos_token_id=end, eos_token_id=end
    )
    return transformers.GPT2LMHeadModel(config).eval()


@pytest.fixture(scope="package", autouse=True)
def offline(server, model, tokenizer):
    """Each package is pointed at a stand-in, and no other host can be looked up."""
    look_up = socket.getaddrinfo

    def loopback_only(host, *args, **options):
        assert host == "127.0.0.1", f"These tests must not reach {host}."
        return look_up(host, *args, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", loopback_only)
        for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
            patch.setenv(name, "any")
        patch.setenv("no_proxy", "127.0.0.1")
        patch.setenv("OPENAI_BASE_URL", server.url)
        patch.setenv("ANTHROPIC_BASE_URL", server.url)
        mistral = partial(mistralai.client.Mistral, server_url=server.url)
        patch.setattr(mistralai.client, "Mistral", mistral)
        patch.setattr(ollama, "chat", ollama.Client(server.url).chat)
        patch.setattr(ollama, "generate", ollama.Client(server.url).generate)
        patch.setattr(transformers.AutoTokenizer, "from_pretrained", lambda _: tokenizer)
        patch.setattr(transformers.AutoModelForCausalLM, "from_pretrained", lambda _: model)
        yield


@pytest.fixture(scope="package")
def names(offline, model, tokenizer):
    """For each provider, what the code in its replies takes for granted."""
    messages = [{"role": "user", "content": "Salut"}]
    chat = {"model": "any", "messages": messages}
    inputs = tokenizer("Salut", return_tensors="pt")
    return {
        "openai": {"client": openai.OpenAI(), "request": chat},
        "anthropic": {
            "client": anthropic.Anthropic(),
            "request": chat | {"max_tokens": 5},
            "schema": {"type": "object"},
        },
        "mistral": {"client": mistralai.client.Mistral("any"), "request": chat, "key": "any"},
        "ollama": {"ollama": ollama, "request": chat},
        "transformers": {
            "transformers": transformers,
            "TextStreamer": transformers.TextStreamer,
            "model": model,
            "tokenizer": tokenizer,
            "tok": tokenizer,
            "request": dict(inputs),
            "inputs": inputs,
            "ids": inputs["input_ids"],
            "prompt": "Salut",
            "prompts": ["Salut", "Bonjour"],
            "messages": messages,
        },
    }
