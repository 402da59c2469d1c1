"""The characters that stand in for markup. A masked text is as long as its source."""

#: Something that a reader sees but zici does not check: inline code, math, an address.
OBJECT = "\ufffc"
#: Markup that a reader does not see. The text on its two sides is adjacent.
HIDDEN = "\u2060"
#: Nothing on one side of this is context for the other.
BREAK = "\u2029"
#: Stands alone for a block that its parser could not read.
UNREAD = "\ufdd3"
#: Stands alone for a comment that seems meant as a directive, but is none.
MISTYPED = "\ufdd4"
