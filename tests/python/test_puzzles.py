"""What the package does, for every type."""

import copy
import gzip
import json
import pickle
import random
import tempfile
import tracemalloc
import unittest
from pathlib import Path
from xml.etree import ElementTree

import gadgetry

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
BOARD = "..Z.\nAAZ.\n....\n....\n"
CROZZLE = {"type": "crozzle", "height": 3, "width": 3, "goal": 20, "words": ["ZOO", "ZIP", "PI"]}


def puzzles():
    names = ["square", "traffic", "cards", "formula"]
    return [gadgetry.load(EXAMPLES / f"{name}.txt") for name in names] + [gadgetry.parse(CROZZLE)]


def games():
    names = ["regex-game", "card-game", "quantified"]
    return [gadgetry.load(EXAMPLES / f"{name}.txt") for name in names]


class Reading(unittest.TestCase):
    def test_each_form_reads_back_as_the_same_puzzle(self):
        for puzzle in puzzles() + games():
            text = puzzle.to_json()
            for form in [str(puzzle), text, json.loads(text), text.encode("utf-16")]:
                self.assertEqual(gadgetry.parse(form).id, puzzle.id)
            for twin in [pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle)]:
                self.assertEqual((twin, hash(twin)), (puzzle, hash(puzzle)))

    def test_an_error_has_its_place_and_can_be_pickled(self):
        with self.assertRaises(ValueError) as caught:
            gadgetry.parse("p cnf 2 1\n1 x 0\n")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertIsInstance(error, gadgetry.InputError)
        self.assertEqual((error.line, error.column), (2, 3))

    def test_a_file_goes_on_after_a_broken_puzzle(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "boards.txt.gz")
            path.write_bytes(gzip.compress(b"..B.AAB.........\n..B.AA..........\n...BAA.B........"))
            series = gadgetry.load_all(path)
            self.assertEqual(next(series).type, "rush-hour")
            with self.assertRaises(gadgetry.InputError) as caught:
                next(series)
            self.assertEqual((caught.exception.file, caught.exception.line), (str(path), 2))
            self.assertEqual(list(series), [gadgetry.load(path, index=2)])
            self.assertRaisesRegex(gadgetry.InputError, "3 puzzles", gadgetry.load, path)

    def test_a_broken_compressed_file_is_an_input_error(self):
        whole = gzip.compress(BOARD.encode())
        with tempfile.TemporaryDirectory() as folder:
            for name, data in [("a.gz", whole[:-9]), ("a.xz", b"AA.."), ("a.bz2", b"AA..")]:
                Path(folder, name).write_bytes(data)
                self.assertRaises(gadgetry.InputError, gadgetry.load, Path(folder, name))
            self.assertRaises(FileNotFoundError, gadgetry.load, Path(folder, "none.gz"))

    def test_a_small_file_takes_little_memory(self):
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        gadgetry.load(EXAMPLES / "traffic.txt")
        self.assertLess(tracemalloc.get_traced_memory()[1], 10_000_000)

    def test_a_wrong_option_is_an_error_and_an_idle_one_a_warning(self):
        puzzle = gadgetry.parse(BOARD)
        for options in [{"tiem": 5}, {"time": "soon"}, {"time": -1}, {"output": "file"}]:
            self.assertRaises(gadgetry.UsageError, puzzle.solve, **options)
        with self.assertWarnsRegex(gadgetry.InputWarning, "goal") as caught:
            puzzle.solve(goal=9)
        self.assertEqual(caught.filename, __file__)


class Questions(unittest.TestCase):
    def test_every_puzzle_is_solved_counted_and_drawn(self):
        for puzzle in puzzles():
            result = puzzle.solve()
            for form in [result, result.solution, result.to_json(), result.to_dict()]:
                verdict = puzzle.verify(form)
                self.assertEqual((verdict.valid, verdict.fault, verdict.closeness), (True, None, 1))
            self.assertEqual(pickle.loads(pickle.dumps(result)), result)
            self.assertGreater(int(puzzle.count().count), 0)
            self.assertEqual(puzzle.hint().status, "solved")
            self.assertEqual(puzzle.analyze().id, puzzle.id)
            if puzzle.type != "cnf":
                self.assertNotEqual(puzzle.render(result), puzzle.render())
                self.assertTrue(ElementTree.fromstring(puzzle._repr_svg_()).tag.endswith("svg"))

    def test_a_setters_brief_and_its_walkthrough(self):
        draft = gadgetry.parse(
            {"type": "regex-crossword", "rows": ["(TO|BE)+", "", ""], "columns": [""] * 4}
        )
        [puzzle] = gadgetry.generate("regex-crossword", theme=["bard"], from_=draft, hide="OK")
        self.assertRegex(str(puzzle), r"(?s)\(TO\|BE\)\+.*BARD")
        self.assertEqual(puzzle.solve().hidden_message, "OK")
        steps = puzzle.walkthrough()
        self.assertEqual((len(steps), steps[-1].solution), (12, puzzle.solve().solution))

    def test_every_game_is_decided(self):
        for game in games():
            result = game.solve(strategy=True)
            self.assertIn(result.winner, [1, 2])
            self.assertTrue(game.verify(result).valid)
            self.assertEqual(game.analyze().id, game.id)

    def test_options_count_for_one_call(self):
        puzzle = gadgetry.parse(BOARD)
        result = puzzle.solve(max_moves=1)
        self.assertEqual((result.status, result.solution), ("unsolvable", None))
        self.assertFalse(result)
        self.assertEqual(puzzle.solve().solution, ["Z+2", "A+2"])

    def test_all_solutions_are_listed(self):
        formula = gadgetry.parse("a or b")
        self.assertIs(formula.solve(unique=True).unique, False)
        found = sorted(result.solution for result in formula.solve_all())
        self.assertEqual(found, [[-1, 2], [1, -2], [1, 2]])
        self.assertEqual(len(formula.solve_all(2)), 2)
        self.assertEqual(gadgetry.parse("a and not a").solve_all(), [])

    def test_each_proof_runs_both_ways(self):
        formula = gadgetry.parse("(a or b) and not a")
        for type in ["rush-hour", "regex-crossword", "crozzle", "cards"]:
            reduced = pickle.loads(pickle.dumps(formula.reduce(type)))
            solution = reduced.embed(formula.solve())
            self.assertTrue(reduced.verify(solution).valid)
            self.assertEqual(reduced.lift(solution).assignment, {"a": False, "b": True})

    def test_nonsense_is_a_verdict(self):
        looped = []
        looped.append(looped)
        nonsense = [None, 3.5, "", "?!", "\0", "\ud800", b"\xff\xfe\x00", "[" * 100_000, {}]
        nonsense += [object(), looped, {"solution": {"a": None}}, [float("nan")], 10**5000, {1j: 2}]
        for puzzle in puzzles() + games():
            for answer in nonsense:
                verdict = puzzle.verify(answer)
                self.assertFalse(verdict.valid)
                self.assertRegex(verdict.fault, "^[a-z_]+$")
                self.assertTrue(0 <= verdict.closeness < 1)

    def test_a_verdict_finds_its_members_later_and_they_agree_with_it(self):
        for puzzle in puzzles() + games():
            for answer in [puzzle.solve(), [], "?!", {"winner": 2}]:
                with gadgetry.parse(puzzle.to_json()) as twin:
                    verdict = twin.verify(answer)
                at_once = puzzle.verify(answer, time=1000)
                self.assertEqual((verdict.valid, verdict), (at_once.valid, at_once))

    def test_the_pickles_of_each_release_open(self):
        paths = list((EXAMPLES.parent / "tests" / "released").glob("*/puzzle.pickle"))
        self.assertTrue(paths)
        for path in paths:
            puzzle, game, result, verdict = pickle.loads(path.read_bytes())
            self.assertEqual((puzzle, game.history), (gadgetry.parse(BOARD), ["Z+2"]))
            self.assertEqual((result.moves, verdict.fault), (2, "incomplete"))

    def test_a_damaged_answer_or_one_to_another_puzzle_is_a_verdict(self):
        chooser, everything = random.Random(1), puzzles() + games()
        answers = [puzzle.solve().to_json() for puzzle in everything]
        for i, puzzle in enumerate(everything):
            for other in puzzles():
                self.assertEqual(puzzle.verify(other.solve()).valid, other == puzzle)
            for _ in range(200):
                damaged = list(answers[i])
                damaged[chooser.randrange(len(damaged))] = chooser.choice('-+0129AZ[]{}",: ')
                verdict = puzzle.verify("".join(damaged))
                self.assertEqual(verdict.valid, verdict.closeness == 1)
                self.assertEqual(verdict.valid, verdict.fault is None)


class Generating(unittest.TestCase):
    def test_every_type_comes_out_the_same_for_a_seed(self):
        for model in puzzles() + games():
            options = {"seed": 4, "distinct": True}
            if model.type == "crozzle":
                options.update(dictionary=EXAMPLES / "dictionary.txt", words=4)
            first, second = (list(gadgetry.generate(model.type, 2, **options)) for _ in range(2))
            self.assertEqual(first, second)
            self.assertEqual([puzzle.type for puzzle in first], [model.type] * 2)
            self.assertNotEqual(first[0].id, first[1].id)

    def test_excluded_puzzles_are_left_out(self):
        options = {"size": 5, "moves": 3, "seed": 1, "distinct": True}
        train = list(gadgetry.generate("rush-hour", 20, **options))
        ids = {puzzle.id for puzzle in train}
        with tempfile.NamedTemporaryFile("w") as file:
            print(*(puzzle.to_json() for puzzle in train), sep="\n", file=file, flush=True)
            for exclude in [train, ids, file.name]:
                test = gadgetry.generate("rush-hour", 10, exclude=exclude, **options)
                self.assertEqual(len(ids | {puzzle.id for puzzle in test}), 30)

    def test_a_supply_that_runs_out_says_so(self):
        series = gadgetry.generate("cnf", 1000, variables=3, clauses=1, distinct=True)
        self.assertEqual(next(series).type, "cnf")
        self.assertRaises(gadgetry.SupplyError, list, series)


class Playing(unittest.TestCase):
    def test_an_illegal_move_changes_nothing(self):
        game = gadgetry.parse(BOARD).play()
        self.assertRaises(gadgetry.IllegalMove, game.undo)
        for move in ["A+1", "Q+1", "undo", "", "\0", "\ud800", None]:
            self.assertRaises(gadgetry.IllegalMove, game.step, move)
        self.assertEqual((game.moves(), game.history), (["Z+1", "Z+2"], []))

    def test_a_pickled_game_goes_on(self):
        game = gadgetry.parse(BOARD).play()
        game.step("Z+2")
        twin = pickle.loads(pickle.dumps(game))
        twin.step("A+2")
        self.assertEqual((twin.solved, twin.history, game.solved), (True, ["Z+2", "A+2"], False))

    def test_hints_win_a_game_for_its_winner(self):
        for puzzle in games():
            game, winner = puzzle.play(), puzzle.solve().winner
            while not game.over:
                game.step(game.hint().move if game.player == winner else game.moves()[0])
            self.assertEqual((game.winner, game.solved), (winner, winner == 1))
