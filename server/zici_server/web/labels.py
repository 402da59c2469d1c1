"""The words of the page. It fills in the fields in double braces itself."""

from zici.messages import Message

LABELS = {
    "tagline": Message("Proofreading for Chinese and English", "中英文字词校对"),
    "language": Message("Language", "界面语言"),
    "profile": Message("Profile", "检查方式"),
    "default": Message("Default", "默认"),
    "thorough": Message("Thorough", "详尽"),
    "profileHint": Message(
        "Thorough finds more, above all in learners' Chinese, with more false alarms.",
        "“详尽”能找出更多问题，尤其是学习者的语法问题，但误报也更多。",
    ),
    "syntax": Message("Format", "格式"),
    "plainText": Message("Plain text", "纯文本"),
    "yourText": Message("Your text", "你的文字"),
    "placeholder": Message(
        "Type or paste here, or drop in Word files.", "在这里输入或粘贴文字，也可以拖入 Word 文档。"
    ),
    "keys": Message(
        "F8: next finding · Alt+Enter: its fixes", "F8：下一处问题 · Alt+Enter：查看修改建议"
    ),
    "characters": Message("Characters: {{count}}", "{{count}} 个字符"),
    "findings": Message("Findings", "问题"),
    "oneFinding": Message("1 finding", "1 处问题"),
    "findingCount": Message("{{count}} findings", "{{count}} 处问题"),
    "noFindings": Message("No findings", "没有发现问题"),
    "moreFindings": Message("and {{count}} more", "还有 {{count}} 处"),
    "checking": Message("Checking…", "正在检查…"),
    "nothingYet": Message(
        "Findings appear here as you type. Your text never leaves this computer.",
        "问题会随着输入显示在这里。你的文字不会离开这台电脑。",
    ),
    "example": Message("Try an example", "试试示例"),
    "fixes": Message("Explanation and fixes", "说明和修改建议"),
    "ignore": Message("Ignore", "忽略此处"),
    "addWord": Message("Add to my words", "加入个人词表"),
    "undo": Message("Undo", "撤销"),
    "close": Message("Close", "关闭"),
    "offline": Message(
        "zici is not running. Start `zici web` again; your text is still here.",
        "zici 没有在运行。请重新运行 `zici web`，你的文字还在这里。",
    ),
    "notStored": Message(
        "The browser cannot store this text, so a reload would lose it.",
        "浏览器无法保存这些文字，刷新后会丢失。",
    ),
    "files": Message("Files", "文件"),
    "chooseFiles": Message("Choose files…", "选择文件…"),
    "filesHint": Message(
        "Drop files anywhere. A Word file comes back with tracked changes and comments.",
        "把文件拖到页面任意位置即可。Word 文档会得到带修订和批注的副本。",
    ),
    "dropHere": Message("Drop the files to check them", "松开即可检查这些文件"),
    "download": Message("Download the reviewed copy", "下载审阅副本"),
    "fileTooLarge": Message(
        "The page takes files of up to {{megabytes}} MB. Use `zici review` for this one.",
        "本页面只接受 {{megabytes}} MB 以内的文件。这个文件请用 `zici review` 处理。",
    ),
    "unreadable": Message(
        "This could not be read. If it is a folder, drop in its files.",
        "无法读取。如果这是文件夹，请拖入其中的文件。",
    ),
    "secondOpinion": Message("Second opinion", "复核模型"),
    "notInstalled": Message(
        "Larger models that find more mistakes. They run on this computer too.",
        "更大的模型，能找出更多错误，同样只在这台电脑上运行。",
    ),
    "install": Message("Install ({{megabytes}} MB)", "安装（{{megabytes}} MB）"),
    "downloading": Message("Downloading… {{percent}}%", "正在下载… {{percent}}%"),
    "preparing": Message("Preparing…", "正在准备…"),
    "onlyChinese": Message("Installed for Chinese only.", "只安装了中文复核模型。"),
    "onlyEnglish": Message("Installed for English only.", "只安装了英文复核模型。"),
    "installed": Message("Installed.", "已安装。"),
}
