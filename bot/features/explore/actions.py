"""This feature's button ids. Posted messages keep them, so a value never changes."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    SURPRISE = "surprise"
    ASK_POSITION = "ask_position"
    GO_TO = "go_to"
    PICK = "pick"
    SPIN_ONCE = "spin_once"
    FINISH = "finish"
    OPEN_CHANGED = "open_changed"
    SWITCH_MODEL = "switch_model"
    SHARED = "shared"
    WHY = "why"
    WORKING = "working"
    SPIN = "spin"
    SPIN_TOKEN = "spin_token"
    DECODE = "decode"
    OPEN_DECODER = "open_decoder"
    LEAVE_DECODER = "leave_decoder"
    COMPARE = "compare"
    SWEEP = "sweep"
    FAULTS = "faults"
    VERSUS = "versus"
    SHARE = "share"  # older cards' menus use it directly, in place of OFFER_SHARE
    OFFER_SHARE = "offer_share"
    CODE = "code"
    BEAMS = "beams"
