"""No use of the package crashes the interpreter, hangs it or leaks."""

import contextlib
import ctypes
import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor

import gadgetry

BOARD = "..Z.\nAAZ.\n....\n....\n"


def hard_formula():
    return next(gadgetry.generate("cnf", variables=900, clauses=3834, answer="any"))


@contextlib.contextmanager
def meanwhile(work):
    """Runs the block while another thread is inside `work`, which takes a second."""
    with ThreadPoolExecutor() as pool:
        future = pool.submit(work)
        time.sleep(0.2)
        yield future


def fewest_moves(puzzle):
    return puzzle.solve(threads=2).moves


class HeapFigures(ctypes.Structure):
    _fields_ = (("before", ctypes.c_size_t * 7), ("used", ctypes.c_size_t))
    _fields_ += (("after", ctypes.c_size_t * 2),)


def in_use():
    """The bytes that malloc has given out, and the blocks that Python has."""
    gc.collect()
    figures = ctypes.CDLL(None).mallinfo2
    figures.restype = HeapFigures
    return figures().used, sys.getallocatedblocks()


class Safety(unittest.TestCase):
    def test_use_after_close_is_an_error(self):
        with gadgetry.parse(BOARD) as puzzle, puzzle.play() as game:
            series = gadgetry.parse_all(BOARD)
        series.close()
        puzzle.close()
        for use in [puzzle.solve, puzzle.play, puzzle.to_json, game.moves, series.__next__]:
            self.assertRaisesRegex(ValueError, "closed", use)

    def test_what_came_from_a_closed_object_lives_on(self):
        with gadgetry.parse_all(BOARD) as series, next(series) as puzzle:
            game = puzzle.play()
        gc.collect()
        game.step("Z+2")
        self.assertEqual(game.hint().move, "A+2")

    def test_a_forged_object_is_an_error(self):
        game = gadgetry.parse(BOARD).play()
        for handle in [7, "puzzle", game._handle]:
            self.assertRaises(ValueError, gadgetry.Puzzle(handle).solve)

    def test_other_threads_run_during_a_search_and_may_close_its_puzzle(self):
        formula = hard_formula()
        with meanwhile(lambda: formula.solve(time=1)) as search:
            formula.close()
            self.assertFalse(search.done())
        self.assertEqual(search.result().status, "unknown")

    def test_a_game_serves_one_call_at_a_time(self):
        game = hard_formula().play()
        with meanwhile(lambda: game.hint(time=1)):
            self.assertRaises(RuntimeError, game.step, "1=true")
            self.assertRaises(RuntimeError, lambda: game.history)
        game.step("1=true")

    def test_threads_share_puzzles(self):
        puzzles = list(gadgetry.generate("rush-hour", 4, difficulty="easy")) * 100

        def use(puzzle):
            result = puzzle.solve()
            return puzzle.id, puzzle.verify(result.solution[:-1]), puzzle.play().moves()

        with ThreadPoolExecutor(8) as pool:
            self.assertEqual(list(pool.map(use, puzzles)), list(map(use, puzzles)))

    def test_a_fork_in_the_middle_of_a_search_leaves_both_sides_working(self):
        formula, puzzle = hard_formula(), gadgetry.parse(BOARD)
        with meanwhile(lambda: formula.solve(time=1)), warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # newer Pythons warn of this fork
            with multiprocessing.get_context("fork").Pool(2) as pool:
                self.assertEqual(pool.map_async(fewest_moves, [puzzle] * 4).get(60), [2] * 4)
        self.assertEqual(fewest_moves(puzzle), 2)

    def test_ctrl_c_stops_a_search_and_not_the_next(self):
        formula = hard_formula()
        words = gadgetry.parse(
            {"type": "crozzle", "words": [f"A{a}B{b}" for a in "CDEFG" for b in "CDEFG"]}
        )
        searches = [
            lambda: formula.solve(time=60),
            lambda: formula.count(time=60),
            lambda: words.solve(time=60, threads=2),
            lambda: next(gadgetry.generate("rush-hour", moves=50, time=60)),
        ]
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, previous)
        for search in searches:
            threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
            start = time.monotonic()
            self.assertRaises(KeyboardInterrupt, search)
            self.assertLess(time.monotonic() - start, 30)
            self.assertEqual(gadgetry.parse(BOARD).solve().moves, 2)

    def test_python_exits_while_a_daemon_thread_searches(self):
        script = """if True:
            import gadgetry, threading, time
            [formula] = gadgetry.generate("cnf", variables=900, clauses=3834, answer="any")
            threading.Thread(target=formula.solve, daemon=True).start()
            time.sleep(0.2)"""
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
        self.assertEqual((done.returncode, done.stderr), (0, b""))

    def test_nothing_leaks(self):
        def use():
            puzzle = next(gadgetry.parse_all(BOARD))
            result, game = puzzle.solve(), puzzle.play()
            puzzle.verify(result), puzzle.verify("?"), puzzle.verify("Z+1"), puzzle.render(result)
            game.step(game.moves()[0]), game.hint(), game.position(), game.save().id, game.history
            gadgetry.parse("a | b").reduce("cards").solve_all()
            list(gadgetry.generate("cnf", variables=3, exclude=[puzzle]))
            for mistake in [gadgetry.parse, game.step, puzzle.reduce, puzzle.lift]:
                self.assertRaises(gadgetry.Error, mistake, "?")

        rounds, figures = 500, []
        for _ in range(2):
            for _ in range(rounds):
                use()
            figures.append(in_use())
        (heap, blocks), (later_heap, later_blocks) = figures
        self.assertLess(later_heap - heap, 16 * rounds)  # malloc's least block is 32 bytes
        self.assertLess(later_blocks - blocks, rounds / 2)
