"""Serves all-MiniLM-L6-v2 as an OpenAI-compatible endpoint, in 8-bit ONNX: on a CPU that is several times as fast as
conda-forge's llama.cpp, which is what makes 24 corpora affordable.

Usage, with onnxruntime and tokenizers==0.23.3 installed: embedding-server.py PORT
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

SOURCE = "Xenova/all-MiniLM-L6-v2"

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(hf_hub_download(SOURCE, "onnx/model_quantized.onnx"), options)
tokenizer = Tokenizer.from_file(hf_hub_download(SOURCE, "tokenizer.json"))
tokenizer.no_padding()
tokenizer.enable_truncation(512)


def embed(text):
    ids = tokenizer.encode(text).ids
    inputs = {"input_ids": [ids], "attention_mask": [[1] * len(ids)], "token_type_ids": [[0] * len(ids)]}
    return session.run(None, inputs)[0][0].mean(axis=0).tolist()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["content-length"])))["input"]
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"data": [{"index": i, "embedding": embed(t)} for i, t in enumerate(texts)]}).encode())

    def log_message(self, *_):
        pass


HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
