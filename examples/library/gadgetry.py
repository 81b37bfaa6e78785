"""Calls Gadgetry through ctypes. As a program, it makes three boards and solves them."""

import ctypes
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

Pointer, String, Status = ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int
Receiver = ctypes.CFUNCTYPE(ctypes.c_int, Pointer, Pointer)

library = ctypes.CDLL("libgadgetry.so.1")


def declare(name: str, returns: Any, *takes: Any) -> Any:
    """Without this, ctypes would cut pointers down to the size of an int."""
    function = library["gadgetry_" + name]
    function.restype, function.argtypes = returns, takes
    return function


job_new = declare("job_new", Pointer, String)
job_free = declare("job_free", None, Pointer)
job_set = declare("job_set", Status, Pointer, String, String)
job_add_file = declare("job_add_file", Status, Pointer, String)
job_add_text = declare("job_add_text", Status, Pointer, String, String, ctypes.c_size_t)
job_run = declare("job_run", Status, Pointer, Receiver, Pointer)
job_error = declare("job_error", String, Pointer)
result_status = declare("result_status", Status, Pointer)
result_channel = declare("result_channel", ctypes.c_int, Pointer)
result_output = declare("result_output", String, Pointer)
result_messages = declare("result_messages", String, Pointer)


class Text(NamedTuple):
    """An input that is in memory."""

    name: str
    contents: str


class Result(NamedTuple):
    status: int
    channel: int
    output: str
    messages: str


def run(command: str, *inputs: str | Path | Text, **options: object) -> list[Result]:
    """Runs a command. An option that takes no value is given as True; max_size is --max-size."""
    results: list[Result] = []

    def receive(result: int, _user: int | None) -> int:
        output, messages = result_output(result).decode(), result_messages(result).decode()
        results.append(Result(result_status(result), result_channel(result), output, messages))
        return 0

    def check() -> None:
        if job_error(job):
            raise ValueError(job_error(job).decode())

    job = job_new(command.encode())
    if not job:
        raise MemoryError
    try:
        for name, value in options.items():
            text = None if value is True else str(value).encode()
            job_set(job, name.replace("_", "-").encode(), text)
            check()
        for item in inputs:
            if isinstance(item, Text):
                contents = item.contents.encode()
                job_add_text(job, item.name.encode(), contents, len(contents))
            else:
                job_add_file(job, os.fsencode(item))
            check()
        job_run(job, Receiver(receive), None)
        check()
    finally:
        job_free(job)
    return results


if __name__ == "__main__":
    for made in run("generate", "rush-hour", count=3, moves=12):
        [solved] = run("solve", Text("board", made.output), json=True)
        answer = json.loads(solved.output)
        print(answer["moves"], "moves, starting with", answer["solution"][0])
