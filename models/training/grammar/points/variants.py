"""Some patterns are rare in print. These rewrite a correct sentence into another that has one."""

import re
from random import Random

from training.grammar.points.patterns import Rule
from training.grammar.points.words import unmarked
from zici.chinese.grammar.spans import Kind

_DAILY = "(看|吃|喝|写|做|学|学习|听|买|打|踢|玩|复习|练习|洗)"
_HANDLED = "(做|写|吃|喝|看|洗|关|打|弄|拿|卖|偷|借|骑|修|摔|扔)"
_PASTIME = "[睡|游|跳|唱|散|跑|聊|爬|看|开] [觉|泳|舞|歌|步|天|山|书|车]"


def variant(clue: str, pattern: str, written: str) -> Rule:
    return Rule(Kind.S, clue, pattern, written)


#: Each also sees what those before it have made.
VARIANTS = (
    variant("了", f"^ H [] {_DAILY} 了 M+ Q N 。", "昨天 昨天下午 刚才 昨天在商店"),
    variant("了", f"^ H [{_HANDLED} C? 了] [(P 的|K Q) U] 。", "把{1}{0}"),
    variant("把", "^ [H] [把] [(P 的|K Q)? U] V C? 了 。", "{2}被{0}"),
    variant("把", "^ H [把 X V C?] [了] 。", "没{0} 没有{0} 还没{0}"),
    variant("把", "^ 请? [把 X V (C|(在|到) L)] $", "你应该{0} 我想{0} 别{0} 你不要{0} 他没{0}"),
    variant("被", "^ X [被 (H|人) V C?] [了] 。", "没{0} 没有{0}"),
    variant("比", "比 (X|T) [更|还|还要|要] A", ""),
    variant("很", "^ (他|她) [很] [高|忙|累|胖|瘦|聪明|年轻|漂亮] 。", "比我{1} 比你{1} 比妈妈{1}"),
    variant("比", "^ (X|T) [比 (X|T) A] 。", "不{0} {0}一点儿 {0}得多 {0}多了"),
    variant("比", "^ X [比] [X] [A] 。", "跟{1}一样{2} 和{1}一样{2} 没有{1}那么{2}"),
    variant("很", "^ X [很] (忙|累|贵|冷|热|难|远|饿|慢|小|紧张|麻烦|辣|脏) $", "有点儿 有点"),
    variant(
        "[睡游跳唱散跑聊爬书车]",
        f"^ H T? [(在|去|喜欢|想 去?|要 去?|正在)?] {_PASTIME} [了?] $",
        "{1}了一个小时{2} {1}了两个小时的{2} {1}了半个小时{2} {1}了一会儿{2} {1}了二十分钟{2}",
    ),
    variant(
        "见面|吵架|结婚",
        "^ H T? D? ((跟|和) H)? [见|吵|结] [面|架|婚] [了?] $",
        "{0}过{1} {0}过一次{1} {0}过两次{1}",
    ),
    variant(
        "[学看听打做写玩]",
        "^ H T? [(在|喜欢|想|要|正在)] [学|学习|看|听|打|做|写|玩] [U] 。",
        "{1}了两个小时{2} {1}了一个小时的{2} {1}了半个小时的{2}",
    ),
    variant(
        "在|喜欢|想|要",
        f"^ H [在|喜欢|想|要|正在] {_DAILY} N{{1,2}} 。",
        "每天 常常 每天晚上 晚上八点 明天 周末 在家 每天在学校 下午在教室 常常跟朋友一起 也",
    ),
    variant(
        "了", f"^ H [{_DAILY}|去] [了] [N{{1,2}}] 。", "昨天没{0}{2} 昨天没有{0}{2} 没{0}过{2}"
    ),
    variant(
        "去",
        "^ H [(想|要)?] 去 Y 。",
        "坐飞机 坐火车 骑自行车 坐出租车 明天 下午三点 明年要 跟朋友一起 明天不 每天早上八点",
    ),
    variant(
        "[去来]了", "^ H [去|来] [了] [Y] 。", "是昨天{0}{2}的 是坐飞机{0}{2}的 是去年{0}{2}的"
    ),
    variant("[回进]", "(H|O|请|快) (回|进) [家|宿舍|教室|房间|屋] (了|吧)? $", "{0}去 {0}来"),
    variant("得", "^ H [汉语|中文|英语|法语|字|歌|舞|饭] [V] 得", "{1}{0}{1}"),
    *(
        variant(f"{word[0]}得", f"^ H [] {word[0]} 得 (G|不)", word)
        for word in ("唱歌", "跳舞", "游泳", "跑步", "睡觉", "说话", "写字")
    ),
    variant("来自", "^ H [来自] [S] $", "从{1}来 是从{1}来的 刚从{1}回来"),
    variant("喜欢", "^ H [G? 喜欢] [音乐|历史|数学|足球|电影|中文|艺术|运动] $", "对{1}很感兴趣"),
)

#: Words that can stand for each other, so that a tagger learns a pattern and not its sentences.
_ALIKE = (
    "我 他 她 汤姆 玛丽 妈妈 老师 弟弟 姐姐 小王 小李 我朋友 我哥哥 我爸爸",
    "昨天 前天 上个月 上个星期",
    "明天 后天 下个月 下个星期",
    "北京 上海 中国 美国 日本 韩国 法国 波士顿 西安 台北",
    "汉语 中文 英语 法语 日语",
    "图书馆 教室 宿舍 学校 食堂 公园 办公室",
)
_GROUPS = {word: group.split() for group in _ALIKE for word in group.split()}
#: The share of such words that change.
RECAST = 0.3
#: A time word, or a word that is no part of a longer noun phrase.
_FREE = re.compile("(?:t|^[a-z]|(?<=[，在跟和给比被去到学说])[a-z])([^a-z]+)(?=[adegoptuvx])")


def recast(marked: str, chance: Random) -> str:
    """The plain text of marked words, with some words changed for others of their kind."""

    def changed(found: re.Match[str]) -> str:
        if found[1] not in _GROUPS or chance.random() > RECAST:
            return found[0]
        other = chance.choice(_GROUPS[found[1]])
        return found[0] if other in marked else other

    return unmarked(_FREE.sub(changed, marked))
