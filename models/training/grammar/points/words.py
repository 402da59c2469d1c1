"""Cut a sentence into short words, and mark each with a letter for its class: r我v喝n茶x。"""

import re
from collections.abc import Iterable

import rjieba

from zici.chinese.script import HAN

#: Verbs made of a verb and its object, which come apart: 见过面.
SEPARABLE = (
    "见面 结婚 离婚 聊天 睡觉 游泳 跳舞 唱歌 洗澡 散步 帮忙 生气 吵架 打架 握手 请假 放假 跑步 "
    "上课 上班 开会 照相 说话 吃饭 看书 开车 爬山 滑雪 排队 上网 打工 加班 看病 生病 理发 下雨"
)
_CLOSED = {
    "r": "我 你 您 他 她 我们 你们 他们 她们 咱们 大家",
    "h": "老师 学生 朋友 同学 妈妈 爸爸 哥哥 姐姐 弟弟 妹妹 爷爷 奶奶 孩子 儿子 女儿 父母 父亲 "
    "母亲 医生 同事 经理 老板 妻子 丈夫 男朋友 女朋友 警察 小偷 客人 邻居 家人 别人 汤姆 玛丽",
    "l": "家 学校 图书馆 教室 食堂 宿舍 医院 公司 银行 商店 超市 饭馆 饭店 餐厅 公园 机场 车站 "
    "大学 办公室 房间 厨房 电影院 操场 酒店 书店 这儿 那儿 这里 那里 外面",
    "t": "今天 明天 昨天 后天 前天 今年 明年 去年 早上 上午 中午 下午 晚上 今晚 昨晚 周末 每天 "
    "现在 刚才 下周 上周 星期一 星期二 星期三 星期四 星期五 星期六 星期天 星期日",
    "g": "很 非常 太 真 特别 十分 挺 最 更",
    "o": "想 要 会 能 可以 应该 愿意 必须 敢 打算",
    "k": "这 那 哪 每",
    "m": "一 二 两 三 四 五 六 七 八 九 十 百 千 万 几 半",
    "q": "个 件 条 张 本 辆 双 位 台 支 座 棵 匹 首 封 片 块 顶 间 部 杯 节 瓶 碗 朵 篇 份 幅 架 "
    "所 套 场 颗 根 艘 顿 副 次 遍 岁 天 年 些",
    "p": "把 被 比 在 跟 和 与 从 离 对 给 向",
    "d": "不 没 别 也 都 就 才 还 又 再 只 已经 常常 经常 总是 正在 一起 一直 从来 一样",
    "u": "了 过 着 的 地 得 吗 呢 吧 啊 们",
    "w": "什么 谁 哪儿 哪里 多少 怎么 怎么样 为什么",
    "f": "上 下 里 中 上面 下面 里面 旁边 前面 后面",
    "a": "忙 累 好 多 少 快 慢 早 晚 饿 渴 贵 远 近 长 高兴 好吃 好看 年轻 便宜 重 热 冷 难",
    "e": "是 有",
    "z": "它 它们 自己 时候",
}
_CLASSES = {word: letter for letter, words in _CLOSED.items() for word in words.split()}
#: After a number or 这, these are measure words too.
_ALSO_MEASURES = frozenset("只把家头门口")
#: The classes of the parts of speech that jieba and the HSK list share. Any other is z.
_OPEN = {"n": "n", "nz": "n", "ng": "n", "vn": "n", "v": "v", "a": "a", "ad": "a", "an": "a"}
_OPEN |= {"ns": "s", "s": "l", "t": "t", "d": "d", "q": "q", "f": "f", "p": "p", "c": "c"}
#: jieba takes many short phrases for words: 不是, 三本, 去过.
_PHRASE = re.compile(
    "[不没很太这那每哪把我你他她一二两三四五六七八九十几半].+|.+[了过着得上里完好到在给]|[本个].+"
)
_ALWAYS_CUT = re.compile(
    f"{SEPARABLE.replace(' ', '|')}|没有|不[是要会能用想太]|[这那哪一][个些]|穿着|.+毕业"
    "|[称选看当][为成作]|才能|就是|就要"
)
_PUNCTUATION = frozenset("，。！？；：,!?;“”")
_LETTER = re.compile("[a-z]")


def _stand_in(character: str) -> str:
    """Small letters are the marks, so the text's own become capitals."""
    return character.upper() if _LETTER.match(character) else character


class WordMarker:
    def __init__(self, hsk: Iterable[list[str]]) -> None:
        """`hsk` holds the columns of the HSK list, whose words are the ones that stay whole."""
        self._known = {row[0]: _OPEN.get(row[5].partition(",")[0], "z") for row in hsk} | _CLASSES
        self._marked: dict[tuple[str, str], str] = {}

    def _parts(self, word: str) -> list[str] | None:
        """The shorter known words that make it up, longest first from the left."""
        for end in range(len(word) - 1, 0, -1):
            first, rest = word[:end], word[end:]
            if first in self._known and (
                others := [rest] if rest in self._known else self._parts(rest)
            ):
                return [first, *others]
        return None

    def _mark(self, word: str, tag: str) -> str:
        if not HAN.fullmatch(word):
            return "".join(f"x{c}" if c in _PUNCTUATION else f"z{_stand_in(c)}" for c in word)
        if len(word) == 2 and word in SEPARABLE.split():
            return f"v{word[0]}n{word[1]}"
        phrase = word not in self._known and (tag in ("l", "m") or _PHRASE.fullmatch(word))
        if (phrase or _ALWAYS_CUT.fullmatch(word)) and (parts := self._parts(word)):
            return "".join(self._mark(part, "") for part in parts)
        if word not in _CLASSES and tag == "ns" and self._known.get(word, "z") == "z":
            return f"s{word}"
        return self._known.get(word, _OPEN.get(tag, "z")) + word

    def __call__(self, text: str) -> str:
        words = []
        for pair in rjieba.tag(text, False):
            if pair not in self._marked:
                self._marked[pair] = self._mark(*pair)
            words.append(self._marked[pair])
        return _COUNTED.sub(r"\1q", "".join(words))


_COUNTED = re.compile(f"([mk].)[a-z](?=[{''.join(sorted(_ALSO_MEASURES))}][anhlg])")


def unmarked(marked: str) -> str:
    return _LETTER.sub("", marked)
