"""Words with more than one accepted spelling. None of them is a slip for another."""

#: In current use wherever Chinese is written. Obsolete forms are left out: today they are slips.
_ANYWHERE = """
按语/案语 保姆/保母 笔画/笔划 标志/标识 掺和/搀和 掺假/搀假 掺杂/搀杂 成分/成份 订单/定单
订户/定户 订婚/定婚 订货/定货 订阅/定阅 订购/定购 勾画/勾划 轰动/哄动 弘扬/宏扬 糊涂/胡涂
皇历/黄历 简练/简炼 交代/交待 精彩/精采 就座/就坐 入座/入坐 连贯/联贯 连接/联接 联结/连结
流连/留连 录像/录象 模仿/摹仿 摩擦/磨擦 漂泊/飘泊 漂流/飘流 凭空/平空 人才/人材 日食/日蚀
月食/月蚀 身份/身分 透彻/透澈 图像/图象 影像/影象 文采/文彩 毋庸/无庸 毋宁/无宁 消夜/宵夜
盈利/赢利 余晖/余辉 渔具/鱼具 缘故/原故 缘由/原由 折中/折衷 唯独/惟独 想象/想像 叫做/叫作
当做/当作 看做/看作 账号/帐号 账户/帐户 账本/帐本 账单/帐单 账目/帐目 转账/转帐 结账/结帐
记账/记帐 制定/制订 拟定/拟订 启程/起程 启航/起航 倚赖/依赖 下功夫/下工夫 词典/辞典 词汇/辞汇
措辞/措词 磨炼/磨练 历练/历炼 红彤彤/红通通 玩意儿/玩艺儿 叫花子/叫化子 热乎乎/热呼呼
黑乎乎/黑糊糊 浑水摸鱼/混水摸鱼 毕恭毕敬/必恭必敬 发人深省/发人深醒 归根结底/归根结柢
指手画脚/指手划脚 原原本本/源源本本 莫名其妙/莫明其妙
"""
#: Current in Taiwan or Hong Kong. In Simplified text, editors correct them.
_REGIONAL = """
部分/部份 充分/充份 分子/份子 计划/计画 规划/规画 策划/策画 企划/企画 刻画/刻划 记录/纪录
网络/网路 程序/程式 信息/讯息 信号/讯号 通信/通讯 链接/连结 连接/连结 纳米/奈米 意大利/义大利
借由/藉由 借口/藉口 凭借/凭藉 回复/回覆 反复/反覆 订制/定制 模板/模版 板块/版块 界面/介面
磁盘/磁碟 咨询/谘询 咨商/谘商 联系/连系 联络/连络 联署/连署 含义/涵义 含意/涵意 作出/做出
作为/做为 作梦/做梦 辈分/辈份 坐落/座落 什么/甚么 缘分/缘份 关联/关连 过分/过份 本分/本份
天分/天份 水分/水份 养分/养份 分量/份量 分内/份内 分外/份外 摩拳擦掌/磨拳擦掌 丰富多彩/丰富多采
光彩/光采 喝彩/喝采 答复/答覆 筹划/筹画 倒霉/倒楣 小题大做/小题大作 唯一/惟一 唯有/惟有 唯恐/惟恐
做法/作法 致辞/致词
"""


def _pairs(listed: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for both in listed.split():
        first, second = both.split("/")
        found.setdefault(first, set()).add(second)
        found.setdefault(second, set()).add(first)
    return found


_SPELLINGS = {False: _pairs(_ANYWHERE), True: _pairs(_ANYWHERE + _REGIONAL)}


def only_respells(written: str, changed: str, at: int, traditional: bool) -> bool:
    """Whether the change at `at` turns one spelling of a word into another, in Simplified form."""
    spellings = _SPELLINGS[traditional]
    return any(
        changed[start : start + length] in spellings.get(written[start : start + length], ())
        for length in (2, 3, 4)
        for start in range(max(at - length + 1, 0), at + 1)
    )
