import zlib


async def test_a_next_file_button_posted_by_0_2_0_still_resumes(teacher, learner, other):
    for person in (learner, other):
        await person.slash("help")
    card = await teacher.slash("course report")
    as_posted = f"export_from:2:{other.id}:{zlib.crc32('Élève B'.encode())}"
    rows = (await card.forge(as_posted)).file().decode()
    assert ("Élève A" in rows, "Élève B" in rows) == (False, True)
