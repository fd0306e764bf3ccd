from walkup_shared.parsed_cache import parsed_once


def test_it_parses_again_only_after_a_change_or_damage_or_where_it_cannot_write(tmp_path):
    (source := tmp_path / "deep" / "words.txt").parent.mkdir()
    parses, kept = [], tmp_path / "__pycache__" / "words.msgpack"

    def parse():
        parses.append(source.read_text().split())
        return parses[-1]

    def read():
        return parsed_once(tmp_path, "words", parse, tuple[str, ...]), len(parses)

    source.write_text("a b")
    assert [read(), read()] == [(("a", "b"), 1)] * 2
    source.write_text("a b c")
    assert read() == (("a", "b", "c"), 2)
    kept.write_bytes(kept.read_bytes()[:-1] + b"d")
    assert read() == (("a", "b", "c"), 3)
    kept.unlink()
    kept.mkdir()
    assert [read(), read()] == [(("a", "b", "c"), 4), (("a", "b", "c"), 5)]
