"""Undo, redo and refusals, under random play."""

import random

import pytest

from parley import campaign as play
from parley.campaign import Campaign
from parley.campaign.export import archive, restore
from tests.helpers.cast import seated
from tests.helpers.sampling import cases
from tests.helpers.states import attempt, refused, state_of, stored_state, stored_whole
from tests.helpers.twins import opened, random_actions

# An evening lasts until so many actions have been tried, and so many of those were allowed.
TRIED, PLAYED = 52, 24


def try_every_offered_step(book):
    for step in book.next_steps():
        if step.action.kind != "counter":
            book.play(step.action, dry_run=True)


class RandomPlay:
    def __init__(self, seed):
        self.book, self.chance = opened(), random.Random(seed)
        self.tried = self.played = 0
        self.past, self.future = [stored_state(self.book)], []
        self.visited = set()

    def step(self):
        ways = [self.act] + [self.undo] * (len(self.past) > 1) + [self.redo] * bool(self.future)
        self.chance.choice(ways)()
        assert stored_state(self.book) == self.past[-1]
        # With no action between, the same place in the journal is the same campaign.
        if (place := (self.played, len(self.past))) not in self.visited:
            self.visited.add(place)
            try_every_offered_step(self.book)

    def act(self):
        for _ in range(2):
            for action in random_actions(self.book, self.chance.getrandbits(32)):
                before = stored_whole(self.book)
                self.tried += 1
                if not attempt(self.book, action):
                    assert stored_whole(self.book) == before
                    break
                self.played += 1
                self.past.append(stored_state(self.book))
                self.future.clear()

    def undo(self):
        self.book.undo()
        self.future.append(self.past.pop())

    def redo(self):
        self.book.redo()
        self.past.append(self.future.pop())


@pytest.mark.parametrize("seed", range(cases(60)))
def test_random_play_can_be_undone_and_redone_and_a_refusal_changes_nothing(seed):
    evening = RandomPlay(seed)
    while evening.tried < TRIED or evening.played < PLAYED:
        evening.step()
    with evening.book as book:
        for state in reversed(evening.past[:-1]):
            book.undo()
            assert stored_state(book) == state
        for state in evening.past[1:]:
            book.redo()
            assert stored_state(book) == state
        book.check()


@pytest.mark.parametrize(
    "check",
    [
        play.Bargain("Tobin", "Voss", die=10),
        play.Bargain("Tobin", ("Voss", "Ilse"), die=5),
        play.Bargain("Tobin", ("Voss", "Ilse"), decides="alone", roll=(5, 5)),
        play.Befriend("Tobin", "Voss", die=12),
        play.Negotiate(("Tobin", "Voss"), roll=(8, 8)),
        play.TryClock("Tobin", "Voss", attribute="deft", roll="3"),
        play.TryClock("Tobin", "Ilse", attribute="deft", roll="3"),
    ],
    ids=lambda check: check.kind,
)
def test_no_step_is_offered_that_needs_someone_who_has_left(check):
    """Random play seldom finds these, since they take three actions in a row."""
    book = seated(Campaign.in_memory())
    book.play(play.StartClock("party", "Voss", defense=7))
    book.play(play.StartClock("Tobin", "Ilse", defense=7))
    book.play(check)
    assert any(step.action.kind.startswith("spend/") for step in book.next_steps())
    for name in ("Tobin", "Voss", "Ilse"):
        recast = play.Edit(name, hero=name != "Tobin")
        for leaving in (play.Remove(name), play.Retire(name), recast):
            if attempt(book, leaving):
                try_every_offered_step(book)
                book.undo()


@pytest.mark.parametrize("seed", range(cases(30)))
def test_export_then_restore_is_equal(seed, tmp_path):
    book, chance = opened(), random.Random(f"export {seed}")
    for _ in range(chance.randint(15, 40)):
        steps = random_actions(book, chance.getrandbits(32))
        for step in chance.choice([steps, steps, steps, steps, ["undo"], ["redo"]]):
            if not attempt(book, step):
                break
    with book, restore(archive(book), tmp_path / "restored") as copy:
        assert archive(copy) == archive(book)
        for step in ["redo", "undo", "undo", "undo"]:
            assert attempt(copy, step) == attempt(book, step)
            assert (state_of(copy), copy.log(undone=True)) == (
                state_of(book),
                book.log(undone=True),
            )


def test_a_new_action_clears_redo_and_the_log_omits_the_undone(book):
    entry = book.play(play.Note("first")).entry
    with refused(book, "conflict", "Note: first"):
        book.undo(expect=entry - 1)
    assert book.undo(expect=entry).summary == "Undid: Note: first"
    book.play(play.Note("second"))
    with refused(book, "conflict", "nothing to redo"):
        book.redo()
    assert [e.summary for e in book.log(2)] == ["Added Ilse.", "Note: second"]
    assert [e.undone for e in book.log(2, undone=True)] == [True, False]
