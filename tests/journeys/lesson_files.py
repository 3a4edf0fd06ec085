"""Lesson files as an author would write them, for the tests of own lessons."""

from pathlib import Path

import tomli_w

THREE = [{"id": f"q{n}", "text": f"Est-ce **vrai**, n° {n} ?", "answer": True} for n in range(3)]


def number(*choices, **keys):
    listed = [choice | {"right": True} for choice in choices]
    return [{"id": "n", "kind": "number", "text": "Combien ?", "choices": listed, **keys}]


def write_lesson(config, lesson_id, questions=THREE, **keys):
    place = int(lesson_id)
    header = {"id": lesson_id, "slot": place, "number": place, "title": f"Titre {lesson_id}"}
    config.lessons_dir.mkdir(exist_ok=True, parents=True)
    path = config.lessons_dir / f"{lesson_id}.toml"
    path.write_text(tomli_w.dumps(header | keys | {"questions": questions}), "utf-8")
    return path


EXAMPLE = (Path(__file__).parents[2] / "docs" / "examples" / "10-training.toml").read_text("utf-8")
OPEN = EXAMPLE.replace('requires = ["09"]', "")
