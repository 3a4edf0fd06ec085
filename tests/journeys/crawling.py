"""Press everything that can be reached. The harness checks each reply against Discord's limits."""

import re
from collections import deque

from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.speaker import Speaker
from tests.journeys.harness import Form

FILLED = {
    "position": "1",
    "answer": "3",
    "title": "Et ceci ?",
    "text": "Oui.",
    "question": "@everyone ```" * 46,
}


def kind_of(custom_id):
    """Buttons that differ only by a run, an attempt, a code or a far position do the same thing."""
    custom_id = re.sub(r"\b\d{6,}\b", "#", custom_id)
    # test_asking.py checks the cards behind these two for every reply.
    custom_id = re.sub(r"^(faq_show|faq_not_mine):[^:]+", r"\1:#", custom_id)
    # It also opens every specific reply, whose id has a dot. The crawl opens every topic.
    custom_id = re.sub(r"^(faq_\w+):[^:.]+\.[^:]+", r"\1:specific", custom_id)
    if custom_id.startswith(("compare", "widen")):
        return custom_id
    return re.sub(r":(\d{2,}|[2-9]|[0-9A-Z]{6})\b", ":#", custom_id)


def controls(card):
    for button in card.buttons.values():
        if not button.get("disabled"):
            yield button["custom_id"], lambda it=button: card.press_id(it["custom_id"])
    for place, menu in enumerate(card.menus):
        for value in (option["value"] for option in menu["options"]):
            routed = value if menu["custom_id"].startswith(Link.MENU) else menu["custom_id"]
            yield routed, lambda value=value, place=place: card.choose(value, menu=place)


async def crawl(cards, language, depth=100):
    failures = [
        Speaker(language)(it).replace("\u00a0", " ") for it in (common.CRASHED, common.STALE)
    ]
    waiting, pressed, last = deque((card, 0) for card in cards), set(), []
    while waiting:
        card, level = waiting.popleft()
        assert not [failure for failure in failures if failure in card.text], card.text
        for custom_id, press in controls(card) if level < depth else ():
            if kind_of(custom_id) in pressed:
                continue
            pressed.add(kind_of(custom_id))
            if custom_id == "erase":  # it would take the other buttons' data with it
                last.append((card, press))
                continue
            card.put_back()
            reply = await press()
            if isinstance(reply, Form):
                pressed.add(reply.id)
                reply = await reply.submit(**{k: v for k, v in FILLED.items() if k in reply.values})
            waiting.append((reply, level + 1))
    for card, press in last:
        card.put_back()
        await press()
    return {custom_id.split(":")[0] for custom_id in pressed}
