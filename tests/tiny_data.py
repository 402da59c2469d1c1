"""A data folder and encoders so small that every step of training takes a moment."""

import json
import lzma
import random
import re

import torch
from tokenizers import ByteLevelBPETokenizer, processors
from transformers import (
    AutoModelForMaskedLM,
    BertConfig,
    BertTokenizer,
    ModernBertConfig,
    PreTrainedTokenizerFast,
)

WHO, WHEN = "我们 你们 老师 朋友 同学 妈妈", "今天 昨天 早上 晚上 现在"
#: Each error of a learner's: its type, the sentence's end, its span there, and its fix.
ERRORS = (
    ("S", "看了一个书。", 3, 4, "本"),
    ("R", "看了了一本书。", 2, 3, None),
    ("M", "看了一书。", 3, 3, "本"),
    ("W", "一本书看了。", 0, 5, "看了一本书"),
)
USUAL_PAIRS = {"heavy rain": 900, "strong wind": 900, "heavy snow": 500, "strong tea": 400}
RARE_PAIRS = {"strong rain": 1, "heavy wind": 1, "strong snow": 1, "heavy tea": 1}


def _write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    data = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines).encode()
    path.write_bytes(lzma.compress(data) if path.suffix == ".xz" else data)


def _typed(number, line):
    errors = [
        {"start": match.end() - 1, "end": match.end(), "type": "S", "fixes": ["兴"]}
        for match in re.finditer("高兴", line)
    ]
    return {"id": number, "text": line.replace("高兴", "高心"), "target": line, "errors": errors}


def _chinese(chance):
    heads = [chance.choice(WHO.split()) + chance.choice(WHEN.split()) for _ in range(300)]
    ends = ["很高兴", "很幸福", "很开心", "看了一本书", "看了一个人"]
    lines = [f"{head}{chance.choice(ends)}{n}次。" for n, head in enumerate(heads)]
    lines += ["记者王小明说，卡尔·卡特来了。", "记者王明亮说，贝尔·特里来了。"]
    slips = [_typed(number, line) for number, line in enumerate(lines)]
    essays = [{"text": f"{head}看了一本书。", "target": None, "errors": []} for head in heads[:8]]
    for head in heads[:50]:
        for kind, end, low, high, fix in ERRORS:
            error = {"type": kind, "fixes": [fix] if fix else []}
            error |= {"start": len(head) + low, "end": len(head) + high}
            essays.append({"text": head + end, "target": f"{head}看了一本书。", "errors": [error]})
    return {
        "text/everyday.tiny.txt.xz": lines,
        "train/cscd-ns.jsonl.xz": slips,
        "train/cged2018.jsonl.xz": essays,
        "text/everyday.tatoeba.txt.xz": ["他比我高。", "我没把作业做完。"],
        "train/cged2020.jsonl.xz": essays[8:12],
        "train/commits.jsonl.xz": [_typed(0, "大家高兴")],
        "train/cctc.jsonl.xz": [_typed(n, "".join(lines[n : n + 5])) for n in range(0, 50, 5)],
        "dev/cscd-ns.jsonl.xz": slips[:30],
        "dev/cged2016.jsonl.xz": essays[:20],
        "dev/clean.jsonl.xz": [{"text": line} for line in lines[:10]],
        "lexicons/words-libime.tsv.xz": ["高兴\tgao'xing\t0\t-4.1", "老师\tlao'shi\t0\t"],
        "lexicons/words-traditional.tsv.xz": ["開心\t90"],
        "lexicons/words-medical.tsv.xz": ["同学会综合征\tdisease"],
        "lexicons/cedict.txt.xz": ["# A heading", "幸福 幸福 [xing4 fu2] /happy/"],
        "lexicons/hsk.tsv.xz": ["幸福\t幸福\txing4 fu2\tn3\t900\ta\t\thappy"],
        "lexicons/typos.tsv.xz": ["高心\t高兴\ta list\t-"],
        "lexicons/confusions.tsv.xz": ["兴\t心幸"],
        "lexicons/idioms.txt.xz": ["一心一意\t5"],
        "lexicons/people.txt.xz": ["王安石\t500"],
        "lexicons/places.txt.xz": ["长沙市\t500"],
        "lexicons/surnames.txt": ["王\t9"],
        "lexicons/character-parts.txt.xz": ["们\t⿰亻门"],
        "lexicons/wordnet.tab.xz": ["# A heading", "1-n\tlemma\t老师", "1-n\tlemma\t同学+的"],
    }


def _essay(pair):
    adjective, noun = pair.split()
    label = {"adj": [7, 7 + len(adjective)], "noun": [8 + len(adjective), 7 + len(pair)]}
    if pair in USUAL_PAIRS:
        label |= {"label": "ok", "fixes": []}
    else:
        label |= {"label": "adj", "fixes": [own for own in USUAL_PAIRS if own.endswith(noun)]}
    return {"text": f"We had {pair} today.", "pairs": [label]}


def _corrected(number, pair):
    essay = _essay(pair)
    (label,) = essay.pop("pairs")
    start, end = label["adj"]
    error = {"start": start, "end": end, "kind": "adjective"}
    errors = [error | {"fixes": [fix.split()[0]]} for fix in label["fixes"]]
    return essay | {"id": f"{number}:0", "errors": errors}


def _treebank(pair):
    words, tags = (
        ["We", "had", *pair.split(), "today", "."],
        ["PRON", "VERB", "ADJ", "NOUN", "ADV", "PUNCT"],
    )
    rows = (f"1\t{word}\t_\t{tag}\t_\t_\t0\tdep" for word, tag in zip(words, tags, strict=True))
    return "\n".join([f"# text = We had {pair} today.", *rows, ""])


def _wordnet():
    senses = {"adj": [["heavy", "strong"]], "noun": [["rain"], ["wind"], ["snow"], ["tea"]]}
    files = {}
    for part in ("adj", "noun", "verb", "adv"):
        own = list(enumerate(senses.get(part, [])))
        files[f"wordnet/index.{part}"] = [f"{w} x 1 0 1 0 {n}" for n, words in own for w in words]
        files[f"wordnet/data.{part}"] = [
            f"{n} 00 x {len(words):02x} {' 0 '.join(words)} 0 000" for n, words in own
        ]
        files[f"wordnet/{part}.exc"] = []
    return files


def _english(chance):
    pairs = USUAL_PAIRS | RARE_PAIRS
    essays = [_essay(pair) for pair in chance.choices(list(pairs), k=300)]
    corrected = [_corrected(n, pair) for n, pair in enumerate(chance.choices(list(pairs), k=1500))]
    lines = [f"We had {pair} today {n}." for n in range(20) for pair in USUAL_PAIRS]
    tagged = {"{}_ADJ {}_NOUN".format(*pair.split()): count for pair, count in USUAL_PAIRS.items()}
    words = sorted(set(" ".join(tagged).split()))
    return _wordnet() | {
        "text/tiny.txt.xz": lines,
        "counts/words.tsv.xz": [f"{word}\t2000" for word in sorted(set(" ".join(pairs).split()))],
        "counts/pairs.tsv.xz": [f"{pair}\t{count}" for pair, count in pairs.items()],
        "counts/books-words.tsv.xz": [f"{word}\t900000" for word in words],
        "counts/books-pairs.tsv.xz": [f"{pair}\t{count}00" for pair, count in tagged.items()],
        "ud/tiny.train.conllu.xz": [_treebank(pair) for pair in pairs] * 60,
        "train/realec.jsonl.xz": essays,
        "train/words-wi.jsonl.xz": corrected,
        "dev/words-wi.jsonl.xz": corrected[:20],
        "dev/clean.jsonl.xz": [{"text": line} for line in lines[:4]],
    }


def write_data(folder):
    chance = random.Random(6)
    for language, files in (("zh", _chinese(chance)), ("en", _english(chance))):
        for name, lines in files.items():
            _write(folder / language / name, lines)
    return folder


def _english_tokenizer():
    marks = {"pad": "[PAD]", "unk": "[UNK]", "cls": "[CLS]", "sep": "[SEP]", "mask": "[MASK]"}
    tokenizer = ByteLevelBPETokenizer()
    words = " we had today heavy strong rain wind snow tea"
    tokenizer.train_from_iterator(
        [words] * 2, special_tokens=[*marks.values()], show_progress=False
    )
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    named = {f"{role}_token": mark for role, mark in marks.items()}
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer._tokenizer, **named)


def write_encoders(folder):
    """Random weights, in the layout of the published encoders."""
    torch.manual_seed(0)
    sizes = {"num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    characters = sorted(set(WHO + WHEN + "很高兴心。") - {" "})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    chinese = BertTokenizer({token: n for n, token in enumerate(tokens)})
    marks = {f"{role}_token_id": 0 for role in ("pad", "bos", "eos", "cls", "sep")}
    modern = ModernBertConfig(hidden_size=32, initializer_range=0.2, **sizes, **marks)
    for name, tokenizer, config in (
        ("bert-base-chinese", chinese, BertConfig(hidden_size=16, **sizes)),
        ("ModernBERT-base", _english_tokenizer(), modern),
    ):
        config.vocab_size = len(tokenizer)
        AutoModelForMaskedLM.from_config(config).save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
    return folder
