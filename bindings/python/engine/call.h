/* One call from Python into the library: its context, its options, the GIL, Ctrl-C and errors. */
#ifndef PYTHON_CALL_H
#define PYTHON_CALL_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdbool.h>

#include "gadgetry.h"

enum { MAX_WORDS = 64 };

/* Starts zeroed. */
struct call {
    gadgetry_context *context;
    const char *options[MAX_WORDS + 1];
    PyObject *held;          /* the game or series that it has marked as in use */
    PyThreadState *released; /* null while it holds the GIL */
    unsigned polls;
    bool was_interrupted; /* a signal's handler has raised an exception */
};

/* Finds the package's functions that make exceptions and warnings. */
bool call_prepare(void);

/* Each of these gives false or null with an exception set. `options` is a tuple of bytes, or null.
 * `held` is the capsule of a handle that serves one call at a time, or null. Once a call has begun
 * it must be ended, and Python must not be used in between. */
bool call_begin(struct call *call, PyObject *options, PyObject *held, bool releases_gil);
/* It raises the context's error if the call `has_failed`, and passes its warnings on. */
bool call_end(struct call *call, bool has_failed);

/* Points the first `count` of `words` at a tuple's items, which must be bytes with no null. */
bool words_of(PyObject *tuple, const char **words, Py_ssize_t count);

/* Raises an error if another call is using the capsule's handle. */
bool is_free(PyObject *capsule);

#endif
