"""The look. Only the 16 basic colors, and colored text always brings its own background, so that it
reads on light and dark terminals alike. Without color, bold, dim and reverse remain."""

COLOR = {
    "red": "bg:ansired fg:ansiwhite",
    "yellow": "bg:ansibrightyellow fg:ansiblack",
    "green": "bg:ansigreen fg:ansiblack",
    "blue": "bg:ansiblue fg:ansiwhite",
}
WILD = "bg:ansiblack fg:ansiwhite"

BOLD = "bold"
DIM = "dim"
CHOSEN = "reverse bold"
BAR = "reverse"
CHAT = "bold"
CALL = "bg:ansimagenta fg:ansiwhite bold"
ALERT = "bg:ansired fg:ansiwhite bold"
YOUR_TURN = "bg:ansicyan fg:ansiblack"


def of_color(color: str | None) -> str:
    return COLOR.get(color or "", WILD)
