"""The real server, which logs each sentence that the Bi-LSTM reads to calls.txt.

While a file named hold exists, the model waits, as it would in a long check. While one named
hold-encoder exists, the second opinion does not finish loading. A file such as loaded-chinese
appears for each encoder that has.
"""

import sys
import time
from pathlib import Path

from zici.chinese.language_model import LanguageModel
from zici.cli import main
from zici.inference.encoders.encoder import Encoder

real_init, real_read = LanguageModel.__init__, LanguageModel.read


real_encoder = Encoder.__init__


def wait_for(name):
    while Path(name).exists():
        time.sleep(0.01)


def encoder(self, *arguments):
    wait_for("hold-encoder")
    real_encoder(self, *arguments)
    Path(f"loaded-{arguments[-1]}").touch()


def log(line):
    with open("calls.txt", "a", encoding="utf-8") as calls:
        print(line, file=calls)
    wait_for("hold")


def init(self, folder):
    log("load")
    real_init(self, folder)


def read(self, ids):
    log(self.vocabulary.decode(ids[1:-1]))
    return real_read(self, ids)


LanguageModel.__init__, LanguageModel.read = init, read
Encoder.__init__ = encoder
sys.exit(main())
