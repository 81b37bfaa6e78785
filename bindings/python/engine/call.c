#include "call.h"

#include <sys/syscall.h>
#include <unistd.h>

/* Taking the GIL back may mean waiting for another thread, so it is not done at every poll. */
enum { POLLS_A_CHECK = 5, MAX_SPARE_CONTEXTS = 16 };

/* The GIL guards all of these. None is a lock, so a fork leaves them sound. */
static PyObject *errors;
static gadgetry_context *spare_contexts[MAX_SPARE_CONTEXTS];
static size_t spare_count;

bool call_prepare(void)
{
    errors = PyImport_ImportModule("gadgetry._errors");
    return errors != NULL;
}

bool words_of(PyObject *tuple, const char **words, Py_ssize_t count)
{
    for (Py_ssize_t i = 0; i < count; i++)
        if (PyBytes_AsStringAndSize(PyTuple_GetItem(tuple, i), (char **)&words[i], NULL) < 0)
            return false;
    return true;
}

bool is_free(PyObject *capsule)
{
    if (!PyCapsule_GetContext(capsule))
        return true;
    PyErr_SetString(PyExc_RuntimeError, "another call is using this game or iterator");
    return false;
}

/* Python runs its signal handlers in the process's first thread only. No other thread may take the
 * GIL here, since doing so while Python exits would end the thread in the middle of a search. */
static void check_signals(void *user)
{
    struct call *call = user;
    if (syscall(SYS_gettid) != getpid() || call->was_interrupted || ++call->polls % POLLS_A_CHECK)
        return;
    if (call->released)
        PyEval_RestoreThread(call->released);
    call->was_interrupted = PyErr_CheckSignals() < 0;
    if (call->released)
        call->released = PyEval_SaveThread();
    if (call->was_interrupted)
        gadgetry_context_cancel(call->context);
}

bool call_begin(struct call *call, PyObject *options, PyObject *held, bool releases_gil)
{
    Py_ssize_t count = options ? PyTuple_Size(options) : 0;
    if (count > MAX_WORDS)
        PyErr_SetString(PyExc_TypeError, "there are too many options");
    if (count < 0 || count > MAX_WORDS || !words_of(options, call->options, count) ||
        (held && !is_free(held)))
        return false;
    call->context = spare_count ? spare_contexts[--spare_count] : gadgetry_context_new();
    if (!call->context) {
        PyErr_NoMemory();
        return false;
    }
    call->held = held;
    if (held)
        PyCapsule_SetContext(held, call);
    gadgetry_context_on_poll(call->context, check_signals, call);
    call->released = releases_gil ? PyEval_SaveThread() : NULL;
    return true;
}

/* Whether the function, which may raise, returned. */
static bool returned(PyObject *value)
{
    Py_XDECREF(value);
    return value != NULL;
}

bool call_end(struct call *call, bool has_failed)
{
    if (call->released)
        PyEval_RestoreThread(call->released);
    if (call->held)
        PyCapsule_SetContext(call->held, NULL);
    const gadgetry_error *error = gadgetry_context_error(call->context);
    const char *warnings = gadgetry_context_warnings(call->context);
    bool is_well = !call->was_interrupted;
    if (is_well && has_failed)
        is_well = returned(PyObject_CallMethod(errors, "fail", "iyynn", (int)error->kind,
                                               error->message, error->file, (Py_ssize_t)error->line,
                                               (Py_ssize_t)error->column));
    else if (is_well && *warnings)
        is_well = returned(PyObject_CallMethod(errors, "warn", "y", warnings));
    if (spare_count < MAX_SPARE_CONTEXTS)
        spare_contexts[spare_count++] = call->context;
    else
        gadgetry_context_free(call->context);
    return is_well;
}
