"""Discord's documented limits, counted in UTF-16 units, and reading a message's components."""

TEXT, BUTTON, MENU, ROW, GALLERY, FILE = 10, 2, 3, 1, 12, 13
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))


def of_type(components, kind):
    return [component for component in walk(components) if component["type"] == kind]


def media(components):
    pictures = [item["media"] for it in of_type(components, GALLERY) for item in it["items"]]
    return pictures + [it["file"] for it in of_type(components, FILE)]


def file_name(media):
    return media["url"].partition("?")[0].rpartition("/")[2]


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_message(components):
    everything = list(walk(components))
    assert len(everything) <= 40
    texts = [text["content"] for text in of_type(components, TEXT)]
    assert all(text.strip() for text in texts)
    assert sum(map(units, texts)) <= 4000
    ids = [component["custom_id"] for component in everything if "custom_id" in component]
    assert len(ids) == len(set(ids)), ids
    assert all(units(custom_id) <= 100 for custom_id in ids)
    assert all(1 <= len(row["components"]) <= 5 for row in of_type(components, ROW))
    assert all(1 <= units(button["label"]) <= 80 for button in of_type(components, BUTTON))
    for menu in of_type(components, MENU):
        options = menu["options"]
        assert units(menu["placeholder"]) <= 150
        assert 1 <= len({option["value"] for option in options}) == len(options) <= 25
        for option in options:
            assert option["label"].strip()
            assert all(units(option.get(key)) <= 100 for key in ("label", "value", "description"))
    for gallery in of_type(components, GALLERY):
        assert all(1 <= units(item["description"]) <= 1024 for item in gallery["items"])


def check_form(form):
    assert 1 <= units(form["title"]) <= 45
    assert units(form["custom_id"]) <= 100
    assert 1 <= len(form["components"]) <= 5
    for label in form["components"]:
        assert 1 <= units(label["label"]) <= 45
        assert units(label.get("description")) <= 100
        box = label["component"]
        assert len(box.get("value") or "") <= (box.get("max_length") or 4000)
