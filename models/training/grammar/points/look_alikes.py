"""Correct patterns that resemble an error. These rewrite a correct sentence into one of them.

Without them, a tagger learns a rule and not its exceptions.
"""

from dataclasses import replace

from training.grammar.points.variants import variant

_THEN = "吃了早饭就 吃了晚饭就 下了课就 下了班就 起了床就 放了学就 洗了澡再 做完了作业再"
_PLAN = " ".join(
    when + then for when in ("每天", "常常", "总是", "明天", "想", "打算") for then in _THEN.split()
)
_ROUTINE = "(去|回|看|听|打|做|写|玩|睡|学|学习|复习|练习|休息)"
_SINCE = ("好久", "很久", "三天", "已经两年", "好几个月", "一个星期")

_PATTERNS = (
    # 了 marks the first of two actions, even in a habit or a plan.
    variant("[要想在去]", f"^ H [(要|想|在)?] {_ROUTINE} (V? N)? 。", _PLAN),
    # With a length of time, 没 goes with 了.
    variant(
        "了",
        "^ H [看|吃|喝|写|去|见|打|买|回] [了] [N|P] 。",
        " ".join(f"{since}没{{0}}{{2}}了" for since in _SINCE),
    ),
    # A past habit takes 不.
    variant("不", "^ H [] 不 (V|O) X? 。", "以前 从前 小时候 那时候 平时 过去"),
    # 是 concedes a point before an adjective.
    variant("[可但就]是|不过", "(N|P|虽然|确实) [] G A ， (就是|可是|但是|但|不过|只是)", "是"),
    # A question word that means "any", or is reported, goes with 吗.
    variant(
        "什么",
        "^ (你|您|你们) 还? O [吃|喝|买|说|看|做] [点儿?|些?] [什么] ？",
        "{0}点儿{2}吗 {0}点{2}吗 {0}些{2}吗",
    ),
    variant("什么", "^ H 还? 有 什么 N [] ？", "吗"),
    variant(
        "[谁哪么]",
        "^ [(他|她|他们|K Q? N?|J|Y) (是|在|叫|去|住 在?|O? V) I N?] ？",
        "你知道{0}吗 你还记得{0}吗",
    ),
    # 了 may stand before a plain object.
    variant("[去到]", "^ H [(想|要)?] [去|到] Y 。", "{1}了 昨天{1}了 已经{1}了 上午{1}了"),
)
#: Few sentences fit them, so each counts for more than a rule.
LOOK_ALIKES = tuple(replace(rule, weight=5) for rule in _PATTERNS)
