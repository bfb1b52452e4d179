from django.urls import reverse


def test_a_new_gloss_makes_a_linked_entry_and_leaves_the_verdicts(project, press, entries, speakers, judge):
    old = entries[0]
    judge(speakers[0], old, "incorrect")
    page = press("edit_entry", old, form="mata", gloss="Face", part_of_speech="noun", homonym=2)
    new = project.entries.get(gloss="face")
    old.refresh_from_db()
    assert (new.corrects, new.status, new.part_of_speech, new.homonym) == (old, "unjudged", "noun", 2)
    assert (old.gloss, old.merged_into, old.judgments.count()) == ("eye", new, 1)
    assert all(text in page.text for text in ("Corrected from", "speaker-1"))


def test_an_edit_can_be_edited_back(project, press, entries):
    press("edit_entry", entries[0], form="matta", gloss="eye", homonym=0)
    press("edit_entry", project.entries.get(form="matta"), form="mata", gloss="eye", homonym=0)
    assert list(project.entries.listed()) == entries


def test_describing_an_entry_makes_no_other(project, press, entries):
    assert (
        "part of speech to noun"
        in press("edit_entry", entries[0], form="mata", gloss="eye", part_of_speech="noun", homonym=0).text
    )
    assert project.entries.count() == 12


def test_merges_redirect_in_one_step_and_can_be_undone(site, project, press, entries):
    first, second, third = entries[:3]
    assert "kɛ́mi" in site.get(reverse("merge_entry", args=[project.pk, first.uuid]), {"q": "fish"}).text
    press("merge_entry", first, into=second.pk)
    press("merge_entry", second, into=third.pk)
    assert set(third.merged.all()) == {first, second}
    assert press("merge_entry", third, into=third.pk).status_code == 400
    press("unmerge_entry", first)
    assert list(project.entries.listed()[:2]) == [first, third]


def test_adding_an_entry(site, project):
    page = site.post(reverse("add_entry", args=[project.pk]), {"form": "ɲa ma", "gloss": "Meat"}, follow=True)
    assert "Added by hand" in page.text
    assert str(project.entries.listed().get()) == "ɲama ‘Meat’"
