"""Downloads a model by name and writes it in llama.cpp's format. Its own converter needs PyTorch, which takes minutes
to install, so this one does only the three kinds of model that the tests and the benchmark use.

Usage: to-gguf.py NAME FILE
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

name, target = sys.argv[1:]
for file in ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]:
    folder = Path(hf_hub_download(name, file)).parent
config = json.loads((folder / "config.json").read_text())
tokenizer = json.loads((folder / "tokenizer.json").read_text())
kind, layers, heads = config["model_type"], config["num_hidden_layers"], config["num_attention_heads"]
arch = {"bert": gguf.MODEL_ARCH.BERT, "modernbert": gguf.MODEL_ARCH.MODERN_BERT, "llama": gguf.MODEL_ARCH.LLAMA}[kind]

out = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[arch])
out.add_block_count(layers)
out.add_head_count(heads)
out.add_context_length(config["max_position_embeddings"])
out.add_embedding_length(config["hidden_size"])
out.add_feed_forward_length(config["intermediate_size"])
if kind == "llama":
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(float(config["rope_theta"]))
else:
    out.add_causal_attention(False)
    out.add_layer_norm_eps(config["layer_norm_eps"])
    out.add_pooling_type(gguf.PoolingType.MEAN if kind == "bert" else gguf.PoolingType.CLS)
if kind == "modernbert":
    out.add_sliding_window(config["local_attention"])
    out.add_sliding_window_pattern(config["global_attn_every_n_layers"])
    out.add_rope_freq_base(float(config["global_rope_theta"]))
    out.add_rope_freq_base_swa(float(config["local_rope_theta"]))

added = tokenizer["added_tokens"]
by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()} | {t["id"]: t["content"] for t in added}
special = {token["id"] for token in added if token["special"]}
tokens = [by_id.get(number, f"[PAD{number}]") for number in range(config["vocab_size"])]
if kind == "bert":
    # llama.cpp marks the start of a word, where WordPiece marks the rest.
    tokens = [t if n in special else t[2:] if t.startswith("##") else f"▁{t}" for n, t in enumerate(tokens)]
    out.add_token_type_count(config["type_vocab_size"])
out.add_tokenizer_model("bert" if kind == "bert" else "gpt2")
out.add_tokenizer_pre({"bert": "default", "modernbert": "modern-bert", "llama": "smollm"}[kind])
out.add_token_list(tokens)
out.add_token_types([gguf.TokenType.CONTROL if n in special else gguf.TokenType.NORMAL for n in range(len(tokens))])
gguf.SpecialVocab(folder, load_merges=kind != "bert").add_to_gguf(out)

names = gguf.get_tensor_name_map(arch, layers)
for key, tensor in load_file(folder / "model.safetensors").items():
    if key.startswith(("pooler.", "embeddings.position_ids")):
        continue
    tensor = tensor.astype("float32")
    if kind == "llama" and key.endswith(("q_proj.weight", "k_proj.weight")):
        # llama.cpp rotates neighbouring dimensions, where the original rotates the two halves of a head.
        half = config["hidden_size"] // heads // 2
        tensor = tensor.reshape(-1, 2, half, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
    is_large = tensor.ndim == 2 and "position" not in key and "token_type" not in key
    form = gguf.GGMLQuantizationType.Q8_0 if is_large else gguf.GGMLQuantizationType.F32
    out.add_tensor(names.get_name(key, try_suffixes=(".weight", ".bias")), gguf.quantize(tensor, form), raw_dtype=form)

out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
out.close()
