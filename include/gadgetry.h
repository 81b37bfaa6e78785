/* Gadgetry: solve, check, generate and play hard puzzles, and compile formulas into them.
 *
 * A job is one run of a command: make it, set options, add inputs, run it, free it. Commands and
 * options have the names that they have on the command line, and results are the text or JSON
 * that the command prints.
 *
 * The library never prints or exits, and has no global state: different threads may use
 * different jobs. All strings are UTF-8. */
#ifndef GADGETRY_H
#define GADGETRY_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The library is built with everything else hidden. */
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#define GADGETRY_VERSION "1.1.0"

/* The version of the library that is running. */
const char *gadgetry_version(void);

/* These are also the command's exit codes. */
typedef enum gadgetry_status {
    GADGETRY_OK = 0,      /* solved, valid, counted or done */
    GADGETRY_NO = 1,      /* proved unsolvable, or the solution is invalid */
    GADGETRY_ERROR = 2,   /* bad input or usage */
    GADGETRY_UNKNOWN = 3, /* a limit or a cancellation came before the answer */
} gadgetry_status;

/* ---- Results ---- */

typedef struct gadgetry_result gadgetry_result;

gadgetry_status gadgetry_result_status(const gadgetry_result *result);

/* Whole lines: text for people or, with the option "json", one JSON object. May be empty. */
const char *gadgetry_result_output(const gadgetry_result *result);

/* Errors and warnings, as lines of the form FILE:LINE:COLUMN: what is wrong. May be empty. */
const char *gadgetry_result_messages(const gadgetry_result *result);

/* Where a result's output belongs. All but the first need the options that are named here. */
typedef enum gadgetry_channel {
    GADGETRY_OUTPUT = 0,
    GADGETRY_SOLUTIONS = 1, /* "solutions": the answer to the puzzle just generated */
    /* "shard", with "output" or "solutions": for that file's name with GADGETRY_RECEIPT_SUFFIX */
    GADGETRY_RECEIPT = 2,
    GADGETRY_SOLUTIONS_RECEIPT = 3,
    /* "checkpoint": text to replace that file with, and then text to append to it */
    GADGETRY_CHECKPOINT_START = 4,
    GADGETRY_CHECKPOINT = 5,
} gadgetry_channel;

#define GADGETRY_RECEIPT_SUFFIX ".receipt"

gadgetry_channel gadgetry_result_channel(const gadgetry_result *result);

/* Gets each result in input order, one at a time, though not always on the calling thread. The
 * result lasts until it returns. Returning anything but 0 cancels the run, with no more calls. */
typedef int gadgetry_receiver(const gadgetry_result *result, void *user);

/* ---- Jobs ---- */

typedef struct gadgetry_job gadgetry_job;

/* Null only if memory ran out. An unknown command makes each later call return GADGETRY_ERROR. */
gadgetry_job *gadgetry_job_new(const char *command);
void gadgetry_job_free(gadgetry_job *job);

/* Sets an option by its long name, without dashes. `value` is null for one that takes none.
 * "output", "solutions" and "checkpoint" only say where the caller will put what they get: the
 * library writes no files.
 * "from" names a file, unless the last input has that name and so stands in for it. */
gadgetry_status gadgetry_job_set(gadgetry_job *job, const char *option, const char *value);

/* Inputs come in the order of the command's operands: for "verify", the puzzle and then the
 * solution; for "generate", a file that is never read and whose name is the type; for "merge", a
 * shard given as text is followed by its receipt. The bytes are copied, and may be in any encoding
 * that a file may. `name` appears in results. A file is read when the job runs; the path "-" is
 * standard input. */
gadgetry_status gadgetry_job_add_text(gadgetry_job *job, const char *name, const void *bytes,
                                      size_t size);
gadgetry_status gadgetry_job_add_file(gadgetry_job *job, const char *path);

/* The library runs no other program, so it refuses a compressed input unless it is lent an
 * unpacker. That gets the name of the format ("gzip", "xz" or "bzip2") and the compressed bytes. It
 * passes what comes out to `take`, with `sink`, piece by piece, and stops if that returns anything
 * but 0. It returns null, or why it failed. */
typedef int gadgetry_sink(const void *bytes, size_t size, void *sink);
typedef const char *gadgetry_unpacker(const char *format, const void *bytes, size_t size,
                                      gadgetry_sink *take, void *sink, void *user);
void gadgetry_job_on_compressed(gadgetry_job *job, gadgetry_unpacker *unpack, void *user);

/* Returns the first of ERROR, UNKNOWN, NO and OK that any result has. A fault in an input is a
 * result like any other; wrong usage gives GADGETRY_ERROR and no results. */
gadgetry_status gadgetry_job_run(gadgetry_job *job, gadgetry_receiver *receiver, void *user);

/* Running a job of "play" gives the opening position. Each line after that, which is a move or one
 * of help, hint, solve, undo, redo, restart and show, gives one result: GADGETRY_NO if it is
 * illegal. The line "save" gives a file's contents from which "play" resumes. Limits and
 * cancellations are for one line, and the game goes on after them. If the receiver cancels, the
 * line is taken back and the status is GADGETRY_UNKNOWN; if it cancels the opening, no game starts.
 */
gadgetry_status gadgetry_job_play(gadgetry_job *job, const char *line, gadgetry_receiver *receiver,
                                  void *user);

/* Why the latest call on the job was wrong usage, or "" if it was not. */
const char *gadgetry_job_error(const gadgetry_job *job);

/* ---- Budgets ----
 * The options "time" (for each puzzle) and "memory" (for the job) limit every search. */

/* Stops the run or the line in hand, or else the next one. Searches report what they have.
 * Puzzles that were not begun get a result only if results are JSON. Safe in any thread or signal
 * handler. */
void gadgetry_job_cancel(gadgetry_job *job);

/* During long searches, calls `report` a few times a second, from any of the job's threads. */
void gadgetry_job_on_progress(gadgetry_job *job, void (*report)(const char *line, void *user),
                              void *user);

/* The library counts its own memory, but can only estimate the SAT solver's. A program that can
 * measure the job's true use, in bytes, may lend that measure, for any of its threads to call. */
void gadgetry_job_watch_memory(gadgetry_job *job, size_t (*measure)(void *user), void *user);

/* ---- Descriptions ----
 * For help texts and menus. Each list ends where the function gives null. The library owns them,
 * and a later version may add members at the end. */

typedef struct gadgetry_description {
    const char *name;
    const char *arguments; /* a command's operands, an option's value (or ""), a type's formats */
    const char *summary;
    const char *choices; /* an option's usual values with spaces between, or null */
    const char *example; /* a command's arguments, for the folder of examples; else null */
} gadgetry_description;

const gadgetry_description *gadgetry_describe_command(size_t index);
const gadgetry_description *gadgetry_describe_type(size_t index);

/* The options that only this command has or, for a null command, those that all have. */
const gadgetry_description *gadgetry_describe_option(const char *command, size_t index);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
