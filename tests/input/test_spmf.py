import gzip
import random

import pytest

from seqmine_sql import InputError, mine
from tests.io_support import events, saved


def random_file(chance):
    """An SPMF file in some mix of styles, and its events."""
    stamped, named, untidy, in_sets = (chance.random() < share for share in (0.3, 0.3, 0.4, 0.6))
    alphabet = chance.choice([range(5), range(10**9 - 3, 10**9 + 3)])
    names = {item: f"name = {item} #" for item in alphabet[1:]} if named else {}
    lines = ["@CONVERTED_FROM_TEXT", "@ITEM=-1=|"] * named + [
        f"@ITEM={n}={name}" for n, name in names.items()
    ]
    expected = []
    for number in range(1, chance.randint(2, 12)):
        tokens = []
        for position in range(1, chance.randint(1 if untidy else 2, 6)):
            time = position * 7 - 20 if stamped else position
            items = chance.sample(alphabet, chance.randint(1, 3) if in_sets else 1)
            tokens += [f"<{time}>"] * stamped + [*items, -1]
            expected += [(number, time, names.get(item, str(item)) if named else item) for item in items]
        if not tokens:
            expected.append((number, None, None))
        if untidy:
            tokens = tokens[: chance.choice([None, -1])]
            lines += chance.choice([[], [""], ["  "], ["# 1 -1 -2"], ["% note"]])
        lines.append(chance.choice([" ", "  ", "\t"] if untidy else [" "]).join(map(str, [*tokens, -2])))
    endings = ["\n", "\r\n", " \n"] if untidy else [chance.choice(["\n", "\r\n", " \n"])]
    return "".join(line + chance.choice(endings) for line in lines), expected


def test_random_files_give_their_events(tmp_path):
    chance = random.Random(11)
    for _ in range(50):
        text, expected = random_file(chance)
        packed = chance.random() < 0.3
        path = saved(tmp_path / f"a.spmf{'.gz' * packed}", gzip.compress(text.encode()) if packed else text)
        rows = [(id, None if item is None else time, item) for id, time, item in events(path)]
        assert rows == sorted(expected), text


def test_a_late_change_of_form_is_noticed(tmp_path):
    start = "1 -1 2 -1 -2\n" * 2000
    for end, last in (("3 4 -1 -2\n", (2001, 1, 4)), ("\n# end\n007 -1 -2\n", (2001, 1, 7))):
        assert events(saved(tmp_path / "a.spmf", start + end))[-1] == last


def test_an_empty_sequence_counts(tmp_path):
    with mine(saved(tmp_path / "a.txt", "1 -1 -2\n-2\n"), input_format="spmf", min_count=1) as result:
        assert [(row["pattern"], row["support"]) for row in result] == [([[1]], 0.5)]


def test_sequences_are_numbered_through_a_glob(tmp_path):
    saved(tmp_path / "a.spmf", "1 -1 -2\n2 -1 -2\n\n")
    saved(tmp_path / "b.spmf", "# more\n3 -1 -2\n")
    assert events(f"{tmp_path}/*.spmf") == [(1, 1, 1), (2, 1, 2), (3, 1, 3)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 -1 -2\n\n1 -1 tea -1 -2\n", "Line 3 .* 'tea'"),
        ("1 -1 -2\n1 -1 2", "Line 2 .* does not end with -2"),
        ("1 -1 -2 2 -1 -2\n", "goes on after -2"),
        ("1 -3 -1 -2\n", "'-3'"),
        ("1" * 19 + " -1 -2\n", "18 digits"),
        ("<1> 1 -1 -2\n2 -1 -2\n", "Line 2 .* stamp"),
        ("@ITEM=1=a\n@ITEM=2=a\n1 2 -1 -2\n", "Line 2 .* repeats"),
        ("@ITEM=one\n1 -1 -2\n", "Line 1 .* @ITEM=1=name"),
        (b"@ITEM=1=caf\xe9\n1 -1 -2\n", "not UTF-8: line 1"),
        ("", "is empty"),
    ],
)
def test_names_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        events(saved(tmp_path / "a.spmf", text))
