"""Who is stuck on what: in the report, for one learner, and in the spreadsheet."""

import pytest

from bot.features.teaching import spreadsheet
from bot.store import tables
from bot.ui import token_rows
from tests.journeys.lesson_files import number, write_lesson
from tests.journeys.steps import erase, rows_in, typed

SEVERAL = {
    "id": "filters",
    "kind": "multiple",
    "skill": "cut",
    "shuffle": False,
    "text": "Lesquels **coupent** des `tokens` ?",
    "choices": [
        {"text": "Top-k", "right": True},
        {"text": "*Top-p*", "right": True},
        {"text": "T", "mistake": "ignores-t"},
    ],
}


@pytest.fixture
def install(config, teacher):
    async def install(questions):
        write_lesson(config, "10", questions, skills={"cut": "Les **filtres**"})
        assert "chargées" in (await teacher.slash("course reload")).text

    return install


async def tick(person, *choices):
    await (await person.slash("quiz", lesson="10")).choose(*map(str, choices))


async def enrol(world, size):
    rows = [{"learner_id": n, "display_name": f"Zoé {n:04}"} for n in range(1, size + 1)]
    insert = tables.members.insert().values(guild_id=world.env.guild.id, joined_at=0, teacher=False)
    await world.app.db.write(lambda connection: connection.execute(insert, rows))


async def test_one_learners_skills_and_mistakes(install, teacher, learner, other):
    await install([SEVERAL])
    for choices in ([0], [0, 2], [0]):
        await tick(learner, *choices)
    await tick(other, 0, 1, 2)
    await tick(other, 0, 1)
    omitted = "Lesquels coupent des tokens ? → oubli de « Top-p »"

    report = await teacher.slash("course report", lesson="10")
    assert "**2 élèves** · Température oubliée" in report.text
    assert f"**1 élève** · {omitted}" in report.text
    assert "Les filtres: 0" in report.files[0].description
    roster = await report.press("Par élève")
    assert list(roster.options) == ["Élève A", "Élève B"]
    card = await roster.pick("Élève A")
    assert "En difficulté · 3 tentatives" in card.text
    assert "- Les filtres · 3 erreurs sur 3" in card.text
    assert f"- {omitted} · 3 fois\n- Température oubliée" in card.text
    assert (await teacher.slash("course report", lesson="10", learner="eleve a")).text == card.text

    rows = [it for it in rows_in(await teacher.slash("course export")) if it["Leçon"] == "'10"]
    assert [(it["Compétences manquées"], it["Erreurs"].replace("\u00a0", " ")) for it in rows] == [
        ("Les filtres (3)", f"{omitted} (3) | Température oubliée"),
        ("Les filtres", "Température oubliée"),
    ]


async def test_a_number_is_one_answer_however_it_was_written(world, install, teacher):
    await install(number({"value": 75}, percent=True))
    for person, answer in zip(world.people, ("0,3", "0.3", "30 %"), strict=False):
        await typed(person, answer)
    await typed(world.people[0], "30")
    as_once_stored = tables.answers.update().filter_by(given="0,3").values(mistake="n: 0,3")
    await world.app.db.write(lambda connection: connection.execute(as_once_stored))
    report = await teacher.slash("course report", lesson="10")
    assert report.text.endswith("répandues**\n- **3 élèves** · Combien ? → « 30 % »")


async def test_every_mistake_can_be_seen_and_stays_text(install, teacher, learner):
    choices = [{"text": "oui", "right": True}]
    await install([{"id": "w", "kind": "text", "text": "=1 **ou** 2 ?", "choices": choices}])
    for place in range(10):
        await typed(learner, f"**{place}** @everyone" + "_" * 60 + '";\x1e\x1f')
    report = await teacher.slash("course report", lesson="10")
    first = await report.press("Les 10 erreurs")
    both = first.text + (await first.press("Suivant")).text
    assert [both.count(f"=1 ou 2 ? → « \\*\\*{place}\\*\\* @\u200b") for place in range(10)] == [
        1
    ] * 10
    card = await teacher.slash("course report", lesson="10", learner=str(learner.id))
    assert (card.text.count("→"), (await card.press("Suivant")).text.count("→")) == (6, 4)
    row = rows_in(await teacher.slash("course export"))[1]
    assert (row["Compétences manquées"][:3], row["Erreurs"][:3]) == ("'=1", "'=1")


async def test_questions_go_by_their_words(install, teacher, learner):
    async def listed():
        return (await (await teacher.slash("course report", lesson="10")).press("question")).text

    await install([SEVERAL])
    await tick(learner, 0)
    assert "Lesquels coupent des tokens ?\n-# **0 %**" in await listed()
    await install([SEVERAL | {"id": "other"}])
    assert "`filters`, question retirée" in await listed()


async def test_anyone_in_a_large_class_can_be_picked(world, teacher, learner):
    await enrol(world, 230)
    await learner.take_quiz([False] * 3)
    card, names = await (await teacher.slash("course report")).press("Par élève"), []
    for _ in range(10):
        names += card.options
        card = await card.press("Suivant")
    assert (names[0], len(names), len(set(names))) == ("Élève A", 231, 231)
    last = await (await card.press("Précédent")).pick("Zoé 0230")
    assert "Aucune réponse" in last.text
    assert "Zoé 0230" in (await last.press("Par élève")).options

    assert await teacher.suggestions("course report", "learner", "ZOE 0217") == {"217": "Zoé 0217"}
    assert len(await teacher.suggestions("course report", "learner", "")) == 25
    for name, told in (("zoé", "plusieurs élèves"), ("Bob", "Personne"), ("<@17>", "Zoé 0017")):
        assert told in (await teacher.slash("course report", learner=name)).text


async def test_only_the_class_and_its_work_here_can_be_seen(world, teacher, learner, other):
    await world.person(learner.actor.user, world.env.create_guild("A")).take_quiz([False] * 3)
    await other.in_dm().take_quiz([False] * 3)
    await learner.slash("help")
    assert await learner.suggestions("course report", "learner", "") == {}
    assert list(await teacher.suggestions("course report", "learner", "")) == [str(learner.id)]
    card = await teacher.slash("course report", learner="Élève A")
    assert ("Aucune réponse" in card.text, "Ses erreurs" in card.text) == (True, False)
    assert {it["Erreurs"] for it in rows_in(await teacher.slash("course export"))} == {""}
    await erase(learner)
    for outsider in (learner, other, teacher):
        assert "plus dans la classe" in (await card.forge(f"learner:09:{outsider.id}:0:0")).text


async def test_a_large_export_is_zipped_then_split(world, teacher, learner, monkeypatch):
    monkeypatch.setattr(spreadsheet, "FULL_BYTES", 20_000)
    await enrol(world, 6000)
    card = await teacher.slash("course export")
    assert (card.files[0].filename, "ne tient pas" in card.text) == ("minilab.csv.zip", True)
    first, names = card, [it["Nom"] for it in rows_in(card)]
    await learner.slash("help")  # joins meanwhile
    while "Fichier suivant" in card.buttons:
        card = await card.press("Fichier suivant")
        names += [it["Nom"] for it in rows_in(card)]
    assert names == [f"Zoé {n:04}" for n in range(1, 6001) for _ in range(2)] + ["Élève A"] * 2
    assert "à 6 001 sur 6 001" in card.text

    resumed_at = int(first.ids[0].split(":")[2])
    renamed = tables.members.update().filter_by(learner_id=resumed_at).values(display_name="Autre")
    await world.app.db.write(lambda connection: connection.execute(renamed))
    assert "Reprenez du début" in (await first.press("Fichier suivant")).text


async def test_the_report_says_what_the_class_asks(teacher, learner):
    assert "/ask" not in (await teacher.slash("course report")).text
    await learner.slash("ask", question="c’est quoi top-p ?")
    report = await teacher.slash("course report")
    assert "top-p" in report.text.lower()
    assert "top-p" in (await (await report.press("Questions posées")).press("Bilan")).text.lower()


async def test_the_spreadsheet_in_english_and_without_a_removed_lesson(
    config, install, teacher, learner
):
    await install([SEVERAL])
    await tick(learner, 2)
    await teacher.slash("language", language="en")
    lines = (await teacher.slash("course export")).file().decode("utf-8-sig").split("\r\n")
    assert lines[0].endswith(",Right practice answers,Missed skills,Mistakes")
    assert lines[1] == f"Élève A,<@{learner.id}>,'09,Sampling and decoding,not started,0,0,0,,0,0,,"
    assert lines[2].startswith(
        f"Élève A,<@{learner.id}>,'10,Titre 10,started,1,1,0,2027-01-15 08:00,0,0,"
        "Les filtres,Leaving T out | "
    )
    (config.lessons_dir / "10.toml").unlink()
    await teacher.slash("course reload")
    assert b"Titre 10" not in (await teacher.slash("course export")).file()


@pytest.mark.parametrize("ending", ["", " {n}"])
async def test_questions_that_open_alike_are_counted_apart(install, teacher, learner, ending):
    text = "Laquelle de ces propositions est vraie ? " * 3 + ending
    await install([{"id": f"q{n}", "text": text.format(n=n), "answer": True} for n in range(3)])
    await learner.take_quiz([False] * 3, lesson="10")
    card = await teacher.slash("course report", lesson="10", learner=str(learner.id))
    assert [card.text.count(f"n° {n} · Laquelle") for n in (1, 2, 3)] == [2, 2, 2]
    assert "3 fois" not in card.text


async def test_the_chart_tells_questions_apart_and_is_out_of_100(
    install, teacher, learner, other, monkeypatch
):
    drawn = []
    monkeypatch.setattr(token_rows, "bar_chart", lambda _, rows: drawn.extend(rows) or b"png")
    texts = {f"q{n}": f"Laquelle de ces propositions vaut {n} ?" for n in range(2)}
    await install([{"id": it, "text": text, "answer": True} for it, text in texts.items()])
    await learner.take_quiz([True] * 2, lesson="10")
    await other.take_quiz([False] * 2, lesson="10")
    await teacher.slash("course report", lesson="10")
    assert [(row.label[:4], row.cells[0].share, row.cells[0].frame) for row in drawn] == [
        ("n° 1", 0.5, 1),
        ("n° 2", 0.5, 1),
    ]


async def test_choices_that_open_alike_are_counted_apart(world, install, teacher, learner, other):
    start = "Le modèle calcule une distribution sur tout le vocabulaire, puis la stratégie choisie "
    choices = [{"text": start + end, "right": end == "tire"} for end in ("tire", "trie", "oublie")]
    await install([{"id": "q", "text": "Alors ?", "shuffle": False, "choices": choices}])
    for person, letter in ((learner, "B"), (other, "C")):
        await (await person.slash("quiz", lesson="10")).press(letter)

    async def reported():
        rows = rows_in(await teacher.slash("course export"))
        cells = [it["Erreurs"].replace("\u00a0", " ") for it in rows if it["Erreurs"]]
        return (await teacher.slash("course report", lesson="10")).text, cells

    card, cells = await reported()
    assert card.count("**1 élève**") == 2
    assert [cell.split()[-2] for cell in cells] == ["trie", "oublie"]

    as_0_2_0_stored_it = tables.answers.update().values(mistake=f"q: {start[:60]}")
    await world.app.db.write(lambda connection: connection.execute(as_0_2_0_stored_it))
    card, cells = await reported()
    assert ["réponse incertaine" in it for it in (card, *cells)] == [True] * 3


async def test_answers_to_the_shipped_lesson_are_kept_apart(config, teacher, learner):
    async def seen():
        report = await teacher.slash("course report")
        detail = await teacher.slash("course report", learner=str(learner.id))
        row = rows_in(await teacher.slash("course export"))[0]
        texts = [report.files[0].description, report.text, detail.text]
        return [*texts, (await report.press("Par question")).text, row]

    for _ in range(3):
        await learner.take_quiz([False] * 3)
    before = await seen()
    own = write_lesson(config, "09")
    await teacher.slash("course reload")
    report, export = await teacher.slash("course report"), await teacher.slash("course export")
    assert (report.files, rows_in(export)[0]["État"]) == ([], "pas commencée")
    own.unlink()
    await teacher.slash("course reload")
    assert await seen() == before
