/* The module gadgetry._engine: the library's handles, each in a capsule that frees it. A capsule
 * that is passed to a function lives until that returns, whatever other threads do. _engine.pyi has
 * the signatures. */
#include "call.h"

#include <string.h>

static const char PUZZLE[] = "gadgetry.puzzle", SERIES[] = "gadgetry.series",
                  GAME[] = "gadgetry.game";

static void free_handle(const char *kind, void *handle)
{
    if (kind == PUZZLE)
        gadgetry_puzzle_free(handle);
    else if (kind == SERIES)
        gadgetry_series_free(handle);
    else
        gadgetry_game_free(handle);
}

static void free_capsule(PyObject *capsule)
{
    const char *kind = PyCapsule_GetName(capsule);
    free_handle(kind, PyCapsule_GetPointer(capsule, kind));
}

/* For PyArg_ParseTuple. */
static int to_puzzle(PyObject *capsule, void *puzzle)
{
    return (*(void **)puzzle = PyCapsule_GetPointer(capsule, PUZZLE)) != NULL;
}

/* Ends a call that gives a handle. Having none and no error is the end of a series. */
static PyObject *give_handle(struct call *call, gadgetry_status status, const char *kind,
                             void *handle)
{
    PyObject *capsule = NULL;
    if (call_end(call, status != GADGETRY_OK))
        capsule = handle ? PyCapsule_New(handle, kind, free_capsule) : Py_BuildValue("");
    if (!capsule)
        free_handle(kind, handle);
    return capsule;
}

static PyObject *pair_of(const gadgetry_answer *answer)
{
    return Py_BuildValue("is", (int)gadgetry_answer_status(answer), gadgetry_answer_text(answer));
}

/* Ends a call that gives an answer, as its status and its text. */
static PyObject *give_answer(struct call *call, gadgetry_answer *answer)
{
    PyObject *pair = call_end(call, !answer) ? pair_of(answer) : NULL;
    gadgetry_answer_free(answer);
    return pair;
}

/* Takes over the item. On failure the list is dropped too. */
static void append(PyObject **list, PyObject *item)
{
    if (!item || PyList_Append(*list, item) < 0)
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

#define FUNCTION(name) static PyObject *name(PyObject *Py_UNUSED(module), PyObject *arguments)

/* ---- Puzzles ---- */

static PyObject *read_text(PyObject *arguments, const char *kind)
{
    struct call call = {0};
    const char *name, *bytes;
    Py_ssize_t size;
    PyObject *options;
    if (!PyArg_ParseTuple(arguments, "yy#O", &name, &bytes, &size, &options) ||
        !call_begin(&call, options, NULL, true))
        return NULL;
    gadgetry_puzzle *puzzle = NULL;
    gadgetry_series *series = NULL;
    gadgetry_status status =
        kind == SERIES
            ? gadgetry_parse_all(call.context, name, bytes, (size_t)size, call.options, &series)
            : gadgetry_parse(call.context, name, bytes, (size_t)size, call.options, &puzzle);
    return give_handle(&call, status, kind, series ? (void *)series : (void *)puzzle);
}

FUNCTION(parse)
{
    return read_text(arguments, PUZZLE);
}

FUNCTION(parse_all)
{
    return read_text(arguments, SERIES);
}

FUNCTION(generate)
{
    struct call call = {0};
    const char *type;
    PyObject *words, *ids, *options, *result = NULL;
    gadgetry_puzzle *dictionary = NULL;
    if (!PyArg_ParseTuple(arguments, "sOO!O", &type, &words, &PyTuple_Type, &ids, &options) ||
        (words != Py_None && !to_puzzle(words, &dictionary)))
        return NULL;
    Py_ssize_t count = PyTuple_Size(ids);
    const char **excluded = calloc((size_t)count + 1, sizeof *excluded);
    if (!excluded)
        return PyErr_NoMemory();
    if (words_of(ids, excluded, count) && call_begin(&call, options, NULL, true)) {
        gadgetry_series *series;
        gadgetry_status status = gadgetry_generate(call.context, type, dictionary,
                                                   count ? excluded : NULL, call.options, &series);
        result = give_handle(&call, status, SERIES, series);
    }
    free(excluded);
    return result;
}

FUNCTION(next)
{
    struct call call = {0};
    gadgetry_series *series = PyCapsule_GetPointer(arguments, SERIES);
    if (!series || !call_begin(&call, NULL, arguments, true))
        return NULL;
    gadgetry_puzzle *puzzle;
    gadgetry_status status = gadgetry_series_next(call.context, series, &puzzle);
    return give_handle(&call, status, PUZZLE, puzzle);
}

FUNCTION(describe)
{
    gadgetry_puzzle *puzzle;
    if (!to_puzzle(arguments, &puzzle))
        return NULL;
    return Py_BuildValue("ss", gadgetry_puzzle_type(puzzle), gadgetry_puzzle_name(puzzle));
}

FUNCTION(identify)
{
    struct call call = {0};
    gadgetry_puzzle *puzzle;
    char id[GADGETRY_ID_SIZE];
    if (!to_puzzle(arguments, &puzzle) || !call_begin(&call, NULL, NULL, true))
        return NULL;
    gadgetry_status status = gadgetry_puzzle_id(call.context, puzzle, id);
    return call_end(&call, status != GADGETRY_OK) ? PyUnicode_FromString(id) : NULL;
}

/* ---- Questions ---- */

static const struct question {
    const char *name;
    gadgetry_status (*alone)(gadgetry_context *, const gadgetry_puzzle *, gadgetry_options,
                             gadgetry_answer **);
    gadgetry_status (*with_solution)(gadgetry_context *, const gadgetry_puzzle *,
                                     const gadgetry_solution *, gadgetry_options,
                                     gadgetry_answer **);
} QUESTIONS[] = {
    {"verify", NULL, gadgetry_verify}, {"solve", gadgetry_solve},
    {"count", gadgetry_count},         {"analyze", gadgetry_analyze},
    {"convert", gadgetry_convert},     {"hint", NULL, gadgetry_hint},
    {"embed", NULL, gadgetry_embed},   {"lift", NULL, gadgetry_lift},
    {"render", NULL, gadgetry_render}, {NULL},
};

/* Ends the call with a list of that answer and those that follow it. */
static PyObject *give_answers(struct call *call, gadgetry_answer *first)
{
    PyObject *list = call_end(call, !first) ? PyList_New(0) : NULL;
    for (const gadgetry_answer *it = first; list && it; it = gadgetry_answer_next(it))
        append(&list, pair_of(it));
    gadgetry_answer_free(first);
    return list;
}

/* With a last argument that is true, it gives a list of answers. */
FUNCTION(ask)
{
    struct call call = {0};
    const char *name, *bytes;
    Py_ssize_t size;
    gadgetry_puzzle *puzzle;
    PyObject *options;
    int wants_list = 0;
    if (!PyArg_ParseTuple(arguments, "sO&z#O|p", &name, to_puzzle, &puzzle, &bytes, &size, &options,
                          &wants_list))
        return NULL;
    const struct question *question = QUESTIONS;
    while (question->name && strcmp(question->name, name) != 0)
        question++;
    if (!question->name)
        return PyErr_Format(PyExc_ValueError, "there is no command %s", name);
    if (!call_begin(&call, options, NULL, true))
        return NULL;
    gadgetry_solution *solution = NULL;
    gadgetry_answer *answer = NULL;
    if (question->alone)
        question->alone(call.context, puzzle, call.options, &answer);
    else if (!bytes ||
             gadgetry_solution_parse(call.context, bytes, (size_t)size, &solution) == GADGETRY_OK)
        question->with_solution(call.context, puzzle, solution, call.options, &answer);
    gadgetry_solution_free(solution);
    return wants_list ? give_answers(&call, answer) : give_answer(&call, answer);
}

/* Only the status of `verify`. */
FUNCTION(judge)
{
    struct call call = {0};
    const char *bytes;
    Py_ssize_t size;
    gadgetry_puzzle *puzzle;
    if (!PyArg_ParseTuple(arguments, "O&y#", to_puzzle, &puzzle, &bytes, &size) ||
        !call_begin(&call, NULL, NULL, true))
        return NULL;
    gadgetry_solution *solution;
    gadgetry_status status = gadgetry_solution_parse(call.context, bytes, (size_t)size, &solution);
    if (status == GADGETRY_OK)
        status = gadgetry_verify(call.context, puzzle, solution, NULL, NULL);
    gadgetry_solution_free(solution);
    return call_end(&call, status > GADGETRY_NO) ? PyLong_FromLong(status) : NULL;
}

FUNCTION(solve_all)
{
    struct call call = {0};
    gadgetry_puzzle *puzzle;
    Py_ssize_t most;
    PyObject *options;
    if (!PyArg_ParseTuple(arguments, "O&nO", to_puzzle, &puzzle, &most, &options) ||
        !call_begin(&call, options, NULL, true))
        return NULL;
    gadgetry_answer *first;
    gadgetry_solve_all(call.context, puzzle, (size_t)most, call.options, &first);
    return give_answers(&call, first);
}

FUNCTION(reduce)
{
    struct call call = {0};
    gadgetry_puzzle *puzzle, *reduced;
    const char *to;
    PyObject *options;
    if (!PyArg_ParseTuple(arguments, "O&sO", to_puzzle, &puzzle, &to, &options) ||
        !call_begin(&call, options, NULL, true))
        return NULL;
    gadgetry_status status = gadgetry_reduce(call.context, puzzle, to, call.options, &reduced);
    return give_handle(&call, status, PUZZLE, reduced);
}

/* ---- Games ----
 * A step is over sooner than the GIL could change hands, so only a hint lets it go. */

FUNCTION(play)
{
    struct call call = {0};
    gadgetry_puzzle *puzzle;
    gadgetry_game *game;
    if (!to_puzzle(arguments, &puzzle) || !call_begin(&call, NULL, NULL, true))
        return NULL;
    gadgetry_status status = gadgetry_play(call.context, puzzle, &game);
    return give_handle(&call, status, GAME, game);
}

static gadgetry_game *game_of(PyObject *capsule)
{
    gadgetry_game *game = PyCapsule_GetPointer(capsule, GAME);
    return game && is_free(capsule) ? game : NULL;
}

static gadgetry_game *begin_on_game(struct call *call, PyObject *capsule, PyObject *options)
{
    gadgetry_game *game = game_of(capsule);
    return game && call_begin(call, options, capsule, options != NULL) ? game : NULL;
}

/* Without a move, it takes one back. */
FUNCTION(step)
{
    struct call call = {0};
    PyObject *capsule;
    const char *move;
    gadgetry_game *game;
    if (!PyArg_ParseTuple(arguments, "Oz", &capsule, &move) ||
        !(game = begin_on_game(&call, capsule, NULL)))
        return NULL;
    gadgetry_status status = move ? gadgetry_game_step(call.context, game, move)
                                  : gadgetry_game_undo(call.context, game);
    return call_end(&call, status != GADGETRY_OK) ? Py_BuildValue("") : NULL;
}

/* Making a list may collect garbage, and so run code that uses the game. Its strings cannot. */
FUNCTION(moves)
{
    struct call call = {0};
    PyObject *list = PyList_New(0);
    gadgetry_game *game = list ? begin_on_game(&call, arguments, NULL) : NULL;
    const char *const *legal = NULL;
    gadgetry_status status =
        game ? gadgetry_game_moves(call.context, game, &legal) : GADGETRY_ERROR;
    for (; status == GADGETRY_OK && !call.was_interrupted && list && *legal; legal++)
        append(&list, PyUnicode_FromString(*legal));
    if (!game || !call_end(&call, status != GADGETRY_OK))
        Py_CLEAR(list);
    return list;
}

FUNCTION(history)
{
    PyObject *list = PyList_New(0);
    const gadgetry_game *game = list ? game_of(arguments) : NULL;
    if (!game)
        Py_CLEAR(list);
    for (size_t i = 0; list && i < gadgetry_game_length(game); i++)
        append(&list, PyUnicode_FromString(gadgetry_game_move(game, i)));
    return list;
}

FUNCTION(standing)
{
    const gadgetry_game *game = game_of(arguments);
    if (!game)
        return NULL;
    return Py_BuildValue("iiin", gadgetry_game_is_over(game), gadgetry_game_player(game),
                         gadgetry_game_winner(game), (Py_ssize_t)gadgetry_game_length(game));
}

FUNCTION(show)
{
    struct call call = {0};
    gadgetry_game *game = begin_on_game(&call, arguments, NULL);
    gadgetry_answer *answer;
    if (!game)
        return NULL;
    gadgetry_game_show(call.context, game, &answer);
    return give_answer(&call, answer);
}

FUNCTION(advise)
{
    struct call call = {0};
    PyObject *capsule, *options;
    gadgetry_game *game;
    gadgetry_answer *answer;
    if (!PyArg_ParseTuple(arguments, "OO", &capsule, &options) ||
        !(game = begin_on_game(&call, capsule, options)))
        return NULL;
    gadgetry_game_hint(call.context, game, call.options, &answer);
    return give_answer(&call, answer);
}

FUNCTION(save)
{
    struct call call = {0};
    gadgetry_game *game = begin_on_game(&call, arguments, NULL);
    gadgetry_puzzle *puzzle;
    if (!game)
        return NULL;
    gadgetry_status status = gadgetry_game_save(call.context, game, &puzzle);
    return give_handle(&call, status, PUZZLE, puzzle);
}

static PyMethodDef functions[] = {
    {"parse", parse, METH_VARARGS},
    {"parse_all", parse_all, METH_VARARGS},
    {"generate", generate, METH_VARARGS},
    {"next", next, METH_O},
    {"describe", describe, METH_O},
    {"identify", identify, METH_O},
    {"ask", ask, METH_VARARGS},
    {"judge", judge, METH_VARARGS},
    {"solve_all", solve_all, METH_VARARGS},
    {"reduce", reduce, METH_VARARGS},
    {"play", play, METH_O},
    {"step", step, METH_VARARGS},
    {"moves", moves, METH_O},
    {"history", history, METH_O},
    {"standing", standing, METH_O},
    {"show", show, METH_O},
    {"advise", advise, METH_VARARGS},
    {"save", save, METH_O},
    {NULL},
};

PyMODINIT_FUNC PyInit__engine(void);

PyMODINIT_FUNC PyInit__engine(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "gadgetry._engine", NULL, -1,
                                     functions};
    PyObject *module = call_prepare() ? PyModule_Create(&definition) : NULL;
    if (module && PyModule_AddStringConstant(module, "version", gadgetry_version()) < 0)
        Py_CLEAR(module);
    return module;
}
