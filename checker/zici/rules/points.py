"""The points of Chinese grammar that a finding can name, by their kinds of reason.

`zici.chinese.grammar.points` recognises them.
"""

import re
from typing import NamedTuple

from zici.messages import Message


class Point(NamedTuple):
    #: What a teacher counts as one sort of error.
    topic: Message
    #: One sentence, for the finding's message.
    advice: Message
    pattern: Message
    #: In English, it has its translation.
    example: Message


MEASURES = Message("Measure words", "量词")
TWO = Message("二 and 两", "“二”和“两”")
BA = Message("Sentences with 把", "“把”字句")
BEI = Message("Sentences with 被", "“被”字句")
COMPARISON = Message("Comparisons", "比较句")
SEPARABLE = Message("Separable verbs", "离合词")
ASPECT = Message("了, 过 and 着", "“了、过、着”")
NEGATION = Message("不 and 没", "“不”和“没”")
PAIRED = Message("Paired conjunctions", "关联词")
PHRASES = Message("The place of time, place and other phrases", "时间、地点等短语的位置")
ADVERBS = Message("Adverbs", "副词")
QUESTIONS = Message("Questions", "疑问句")
OR = Message("还是 and 或者", "“还是”和“或者”")
ADJECTIVES = Message("Adjectives", "形容词谓语句")
COMPLEMENTS = Message("Complements with 得", "带“得”的补语")

#: The words of a pattern that stand for a part of a sentence.
_SLOTS = {
    "number": "数词",
    "measure word": "量词",
    "noun": "名词",
    "subject": "主语",
    "object": "宾语",
    "verb": "动词",
    "modal": "能愿动词",
    "result": "结果",
    "doer": "施事",
    "adjective": "形容词",
    "adverb": "副词",
    "amount": "数量",
    "time": "时间",
    "place": "地点",
    "duration": "时长",
    "question word": "疑问词",
}


def _point(topic: Message, english: str, chinese: str, pattern: str, example: str) -> Point:
    """A bar parts the example from its translation."""
    slots = re.sub("[a-z]+(?: word)?", lambda slot: _SLOTS[slot[0]], pattern)
    sentence, translation = example.split("|")
    return Point(
        topic,
        Message(english, chinese),
        Message(pattern, slots),
        Message(f"{sentence} ({translation})", sentence),
    )


POINTS = {
    "measure-word": _point(
        MEASURES,
        "The measure word must suit its noun.",
        "量词要与名词搭配。",
        "number + measure word + noun",
        "两条鱼、三张票|two fish, three tickets",
    ),
    "measure-missing": _point(
        MEASURES,
        "A measure word goes between a number and its noun.",
        "数词和名词之间要用量词。",
        "number + measure word + noun",
        "桌上有四本杂志。|There are four magazines on the table.",
    ),
    "measure-extra": _point(
        MEASURES,
        "年, 天, 岁 and 分钟 follow a number without 个.",
        "“年、天、岁、分钟”前面不用“个”。",
        "number + 年/天/岁/分钟",
        "雨下了五天。|It rained for five days.",
    ),
    "liang": _point(
        TWO,
        "Before a measure word, two is 两.",
        "量词前用“两”。",
        "两 + measure word + noun",
        "院子里有两棵树。|There are two trees in the yard.",
    ),
    "er": _point(
        TWO,
        "After 第 and beside 十, two is 二.",
        "“第”的后面和“十”的前后用“二”。",
        "第二、十二、二十",
        "请看第二页。|Please look at page two.",
    ),
    "ba-negation": _point(
        BA,
        "没, 不 and 别 go before 把.",
        "“没、不、别”要放在“把”的前面。",
        "subject + 没/不/别 + 把 + object + verb + result",
        "他没把灯关上。|He did not turn the light off.",
    ),
    "ba-modal": _point(
        BA,
        "A verb such as 要, 能 or 应该 goes before 把.",
        "“要、能、应该”等要放在“把”的前面。",
        "subject + modal + 把 + object + verb + result",
        "你应该把伞带上。|You should take the umbrella.",
    ),
    "ba-order": _point(
        BA,
        "把 and its object go before the verb.",
        "“把”和它的宾语要放在动词前面。",
        "subject + 把 + object + verb + result",
        "妹妹把杯子洗干净了。|My sister washed the cup.",
    ),
    "ba-result": _point(
        BA,
        "After 把, the verb needs a result or 了.",
        "“把”字句的动词后面要有结果或“了”。",
        "subject + 把 + object + verb + result",
        "请把汤喝完。|Please finish the soup.",
    ),
    "ba-or-bei": _point(
        BEI,
        "把 comes before what is acted on, and 被 before who does it.",
        "“把”引出动作的对象，“被”引出动作的发出者。",
        "object + 被 + doer + verb + result",
        "猫把鱼吃了。鱼被猫吃了。|The cat ate the fish. The fish was eaten by the cat.",
    ),
    "bei-negation": _point(
        BEI,
        "没 and 不 go before 被.",
        "“没、不”要放在“被”的前面。",
        "subject + 没/不 + 被 + doer + verb",
        "花没被雨打坏。|The flowers were not damaged by the rain.",
    ),
    "bei-modal": _point(
        BEI,
        "A verb such as 会 or 可能 goes before 被.",
        "“会、可能”等要放在“被”的前面。",
        "subject + modal + 被 + doer + verb",
        "帽子会被风吹走。|The hat will be blown away.",
    ),
    "bei-order": _point(
        BEI,
        "被 and the doer go before the verb.",
        "“被”和动作的发出者要放在动词前面。",
        "subject + 被 + doer + verb + result",
        "椅子被邻居借走了。|The chair was borrowed by a neighbour.",
    ),
    "bi-degree": _point(
        COMPARISON,
        "After 比, the adjective takes 更 or 还, but not 很, 非常 or 太.",
        "“比”字句的形容词前可以用“更、还”，不用“很、非常、太”。",
        "A + 比 + B + (更/还) + adjective",
        "地铁比公交车更快。|The metro is even faster than the bus.",
    ),
    "bi-negation": _point(
        COMPARISON,
        "不 goes before 比.",
        "“不”要放在“比”的前面。",
        "A + 不比 + B + adjective",
        "这条路不比那条路远。|This way is no longer than that one.",
    ),
    "bi-amount": _point(
        COMPARISON,
        "The size of a difference follows the adjective.",
        "相差的数量要放在形容词后面。",
        "A + 比 + B + adjective + amount",
        "茶比咖啡便宜五块。|Tea is five yuan cheaper than coffee.",
    ),
    "bi-order": _point(
        COMPARISON,
        "比 and what is compared go before the adjective.",
        "“比”和比较的对象要放在形容词前面。",
        "A + 比 + B + adjective",
        "西瓜比苹果重。|A watermelon is heavier than an apple.",
    ),
    "same-as": _point(
        COMPARISON,
        "一样 goes with 跟 or 和, not with 比.",
        "“一样”与“跟、和”搭配，不与“比”搭配。",
        "A + 跟/和 + B + (不)一样",
        "你的杯子跟我的一样。|Your cup is the same as mine.",
    ),
    "separable": _point(
        SEPARABLE,
        "This word is a verb and its object, so 了, 过, a count or a duration goes inside it.",
        "这是离合词，“了、过”、次数和时长要放在它的中间。",
        "verb + 了/过 + (amount) + object",
        "我们散了半个小时步。|We walked for half an hour.",
    ),
    "mei-le": _point(
        ASPECT,
        "A verb after 没 takes no 了.",
        "用“没”否定动词时，后面不用“了”。",
        "subject + 没 + verb + object",
        "早上我没喝牛奶。|I did not drink milk this morning.",
    ),
    "habit-le": _point(
        ASPECT,
        "A verb for a habit takes no 了, even in the past.",
        "表示经常性的动作时，动词后面不用“了”。",
        "每天/常常 + verb + object",
        "那时他常常写信。|In those days he often wrote letters.",
    ),
    "cai-le": _point(
        ASPECT,
        "When 才 means later than expected, the sentence takes no 了.",
        "“才”表示比预想的晚时，句末不用“了”。",
        "time + 才 + verb",
        "客人九点才到。|The guests did not come until nine.",
    ),
    "aspect-le": _point(
        ASPECT,
        "了 after a verb shows that the action took place.",
        "动词后的“了”表示动作已经实现。",
        "verb + 了 + (amount) + object",
        "她寄了两张明信片。|She sent two postcards.",
    ),
    "aspect-guo": _point(
        ASPECT,
        "过 after a verb tells whether something has ever happened.",
        "动词后的“过”表示曾经有某种经历。",
        "(没) + verb + 过 + object",
        "我没骑过马。|I have never ridden a horse.",
    ),
    "aspect-zhe": _point(
        ASPECT,
        "着 after a verb shows that an action or state goes on.",
        "动词后的“着”表示动作或状态在持续。",
        "verb + 着 + (object)",
        "门口停着一辆车。|A car is parked at the gate.",
    ),
    "aspect-order": _point(
        ASPECT,
        "过 and 着 follow the verb, before its object.",
        "“过、着”要紧跟动词，放在宾语前面。",
        "verb + 过/着 + object",
        "他学过书法。|He has studied calligraphy.",
    ),
    "mei-you": _point(
        NEGATION,
        "The negative of 有 is 没有.",
        "“有”要用“没”来否定。",
        "subject + 没有 + object",
        "冰箱里没有鸡蛋。|There are no eggs in the fridge.",
    ),
    "mei": _point(
        NEGATION,
        "没 says that something did not happen, or has not yet.",
        "“没”表示事情没有发生，或还没有发生。",
        "subject + 没(有) + verb",
        "昨天没下雪。|It did not snow yesterday.",
    ),
    "bu": _point(
        NEGATION,
        "不 is for habits, wishes, states and plans.",
        "否定习惯、意愿、状态或打算，要用“不”。",
        "subject + 不 + verb",
        "爷爷不喝咖啡。|Grandfather does not drink coffee.",
    ),
    "although": _point(
        PAIRED,
        "虽然 and 尽管 pair with 但是, 可是 or 却.",
        "“虽然、尽管”与“但是、可是、却”等搭配。",
        "虽然……，但是……",
        "虽然房间小，但是很亮。|Although the room is small, it is bright.",
    ),
    "because": _point(
        PAIRED,
        "因为 and 由于 pair with 所以.",
        "“因为、由于”与“所以”等搭配。",
        "因为……，所以……",
        "因为雾大，所以船没开。|Because of the fog, the boat did not sail.",
    ),
    "not-only": _point(
        PAIRED,
        "不但 and 不仅 pair with 而且, 还 or 也.",
        "“不但、不仅”与“而且、还、也”等搭配。",
        "不但……，而且……",
        "这里不但安静，而且凉快。|It is not only quiet here, but also cool.",
    ),
    "if": _point(
        PAIRED,
        "如果 and 要是 pair with 就 or 那么.",
        "“如果、要是”与“就、那么”搭配。",
        "如果……，就……",
        "如果你累了，就歇一会儿。|If you are tired, have a rest.",
    ),
    "as-long-as": _point(
        PAIRED,
        "只要 pairs with 就, and 只有 with 才.",
        "“只要”与“就”搭配，“只有”与“才”搭配。",
        "只要……，就……",
        "只要有票，就能进去。|As long as you have a ticket, you can go in.",
    ),
    "only-if": _point(
        PAIRED,
        "只有 pairs with 才, and 只要 with 就.",
        "“只有”与“才”搭配，“只要”与“就”搭配。",
        "只有……，才……",
        "只有天晴，才看得见山。|Only on a clear day can you see the hills.",
    ),
    "no-matter": _point(
        PAIRED,
        "无论 and 不管 pair with 都 or 也.",
        "“无论、不管”与“都、也”搭配。",
        "不管……，都……",
        "不管多冷，他都去跑步。|However cold it is, he goes running.",
    ),
    "even-if": _point(
        PAIRED,
        "即使 and 哪怕 pair with 也.",
        "“即使、哪怕”与“也”搭配。",
        "即使……，也……",
        "即使打车，也来不及。|Even by taxi, we would be late.",
    ),
    "since": _point(
        PAIRED,
        "既然 pairs with 就 or 那么.",
        "“既然”与“就、那么”搭配。",
        "既然……，就……",
        "既然饿了，就先吃吧。|Since you are hungry, start eating.",
    ),
    "time-order": _point(
        PHRASES,
        "The time when something happens goes before the verb.",
        "表示动作发生时间的词语要放在动词前面。",
        "subject + time + verb + object",
        "商店十点开门。|The shop opens at ten.",
    ),
    "place-order": _point(
        PHRASES,
        "A phrase with 在 that says where or when something is done goes before the verb.",
        "表示动作发生的地点或时间的“在……”要放在动词前面。",
        "subject + 在 + place + verb + object",
        "奶奶在阳台上浇花。|Grandmother is watering flowers on the balcony.",
    ),
    "duration-order": _point(
        PHRASES,
        "How long an action lasts follows the verb.",
        "表示动作持续多久的词语要放在动词后面。",
        "subject + verb + (了) + duration",
        "我们排了二十分钟。|We queued for twenty minutes.",
    ),
    "preposition-order": _point(
        PHRASES,
        "This phrase with 跟, 给, 对, 向 or 从 goes before the verb or adjective.",
        "这个带“跟、给、对、向、从”的短语要放在动词或形容词前面。",
        "subject + 跟/给/对/向/从 + noun + verb",
        "我跟邻居下棋。|I play chess with my neighbour.",
    ),
    "adverb-order": _point(
        ADVERBS,
        "An adverb such as 也, 都 or 就 follows the subject.",
        "“也、都、就”等副词要放在主语后面。",
        "subject + adverb + verb",
        "她也会弹琴。|She can play the piano too.",
    ),
    "again": _point(
        ADVERBS,
        "又 is for what has happened again, and 再 for what is yet to come.",
        "“又”用于已经重复的动作，“再”用于还没有发生的动作。",
        "又/再 + verb",
        "他又来了。请明天再来。|He has come again. Please come again tomorrow.",
    ),
    "question-ma": _point(
        QUESTIONS,
        "A question with a question word, 还是 or a form such as 去不去 takes no 吗.",
        "有疑问词、“还是”或“去不去”这类格式的问句不用“吗”。",
        "subject + verb + question word + (呢)？",
        "你在找谁？|Who are you looking for?",
    ),
    "question-order": _point(
        QUESTIONS,
        "A question word stands where its answer would.",
        "疑问词要放在答案所在的位置。",
        "subject + verb + question word",
        "你画什么？我画竹子。|What are you painting? I am painting bamboo.",
    ),
    "or-question": _point(
        OR,
        "A question that offers a choice uses 还是.",
        "选择问句用“还是”。",
        "A + 还是 + B？",
        "你要米饭还是面条？|Would you like rice or noodles?",
    ),
    "or-statement": _point(
        OR,
        "Outside a question, “or” is usually 或者.",
        "陈述句里表示选择，一般用“或者”。",
        "A + 或者 + B",
        "可以刷卡或者付现金。|You can pay by card or in cash.",
    ),
    "shi-adjective": _point(
        ADJECTIVES,
        "An adjective describes the subject without 是.",
        "形容词作谓语时，一般不用“是”。",
        "subject + 很 + adjective",
        "湖水很清。|The lake is clear.",
    ),
    "a-little": _point(
        ADJECTIVES,
        "有点儿 goes before an adjective, and 一点儿 after it.",
        "“有点儿”用在形容词前面，“一点儿”用在后面。",
        "有点儿 + adjective",
        "汤有点儿咸。|The soup is a little salty.",
    ),
    "complement-de": _point(
        COMPLEMENTS,
        "得 links a verb to how well or how much it is done.",
        "动词和表示程度或状态的补语之间用“得”。",
        "verb + 得 + (很) + adjective",
        "她讲得很清楚。|She explains clearly.",
    ),
}
