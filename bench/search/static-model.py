"""Makes a stand-in for semble's model where that cannot be downloaded: a static model of the same width, from the word
vectors of all-MiniLM-L6-v2. It costs about as much to run, so it is fit for timing, and not for judging quality.

Usage, with the Python that semble is installed in: static-model.py FOLDER
"""

import sys

from huggingface_hub import hf_hub_download
from model2vec import StaticModel
from safetensors.numpy import load_file
from tokenizers import Tokenizer

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"

vectors = load_file(hf_hub_download(SOURCE, "model.safetensors"))["embeddings.word_embeddings.weight"]
tokenizer = Tokenizer.from_file(hf_hub_download(SOURCE, "tokenizer.json"))
StaticModel(vectors[:, :256].copy(), tokenizer, normalize=True).save_pretrained(sys.argv[1])
