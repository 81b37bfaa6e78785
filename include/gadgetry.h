/* Gadgetry: solve, check, generate and play hard puzzles, and compile formulas into them.
 *
 * There are two interfaces. With *handles*, a puzzle is read once and then solved, checked or
 * played as often as you like. A *job* is one run of a command, on files of many puzzles, with
 * results just as the command prints them. In both, options have the names that they have on the
 * command line.
 *
 * The library never prints or exits, and has no global state. All strings are UTF-8. */
#ifndef GADGETRY_H
#define GADGETRY_H

#include <stddef.h>
#include <stdint.h>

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

/* ==== Handles ====
 *
 * Who owns what. A function that gives a handle through its last parameter gives it to the caller,
 * who frees it once with the matching ..._free. It gives null if it has none to give, and freeing
 * null does nothing. Handles may be freed in any order. Strings that are passed in are copied, and
 * strings that come out belong to their handle.
 *
 * Threads. A puzzle, a solution and an answer never change, so threads may share them. A context, a
 * series and a game serve one call at a time, from any thread.
 *
 * `options` is null, or a list of words such as "unique" and "time=5" that ends with null. They are
 * those of the command of the same name, and count for that call alone. */

typedef struct gadgetry_context gadgetry_context;
typedef struct gadgetry_puzzle gadgetry_puzzle;
typedef struct gadgetry_series gadgetry_series;
typedef struct gadgetry_solution gadgetry_solution;
typedef struct gadgetry_answer gadgetry_answer;
typedef struct gadgetry_game gadgetry_game;
typedef const char *const *gadgetry_options;

/* ---- Contexts: the limits of calls, and what went wrong in the latest ---- */

/* Null only if memory ran out. It starts with no limit on time, 3/4 of the machine's memory, the
 * seed 0 and one thread. */
gadgetry_context *gadgetry_context_new(void);
void gadgetry_context_free(gadgetry_context *context);

/* For each later call. A limit of 0 is none, and 0 threads is one for each core. */
void gadgetry_context_set_time(gadgetry_context *context, double seconds);
void gadgetry_context_set_memory(gadgetry_context *context, size_t bytes);
void gadgetry_context_set_seed(gadgetry_context *context, uint64_t seed);
void gadgetry_context_set_threads(gadgetry_context *context, size_t threads);

/* Stops the call in hand, or else the next one. Safe in any thread or signal handler. */
void gadgetry_context_cancel(gadgetry_context *context);

/* Long calls report their progress a few times a second, and call `poll` many times a second, from
 * any of their threads. Of this context's functions, those may call only gadgetry_context_cancel.
 */
void gadgetry_context_on_progress(gadgetry_context *context,
                                  void (*report)(const char *line, void *user), void *user);
void gadgetry_context_on_poll(gadgetry_context *context, void (*poll)(void *user), void *user);

typedef enum gadgetry_error_kind {
    GADGETRY_NO_ERROR = 0,
    GADGETRY_BAD_INPUT = 1,    /* a puzzle or a solution is wrong, or unfit for the call */
    GADGETRY_BAD_USAGE = 2,    /* an option or an argument is */
    GADGETRY_ILLEGAL_MOVE = 3, /* with the status GADGETRY_NO */
    GADGETRY_OUT_OF_TIME = 4,  /* this and the next two, with the status GADGETRY_UNKNOWN */
    GADGETRY_OUT_OF_MEMORY = 5,
    GADGETRY_CANCELLED = 6,
    GADGETRY_INTERNAL_ERROR = 7, /* one of the library's checks caught a defect of its own */
    GADGETRY_EXHAUSTED = 8, /* no new distinct puzzle was found; the status is GADGETRY_UNKNOWN */
} gadgetry_error_kind;

/* A later version may add members at the end. */
typedef struct gadgetry_error {
    gadgetry_error_kind kind;
    const char *message;
    const char *file;    /* the name of the input, or "" */
    size_t line, column; /* from 1, the column in characters; or 0 */
} gadgetry_error;

/* Of the latest call, and good until the next. Warnings are whole lines, or "". */
const gadgetry_error *gadgetry_context_error(const gadgetry_context *context);
const char *gadgetry_context_warnings(const gadgetry_context *context);

/* ---- Puzzles, of any type, games and formulas included ---- */

/* Reads the one puzzle of a file, or the one that the option "index" chooses. It may be in any
 * format and encoding. `name` is for messages. The options are those of `convert`. */
gadgetry_status gadgetry_parse(gadgetry_context *context, const char *name, const void *bytes,
                               size_t size, gadgetry_options options, gadgetry_puzzle **puzzle);
gadgetry_status gadgetry_load(gadgetry_context *context, const char *path, gadgetry_options options,
                              gadgetry_puzzle **puzzle);
void gadgetry_puzzle_free(gadgetry_puzzle *puzzle);

const char *gadgetry_puzzle_type(const gadgetry_puzzle *puzzle);
const char *gadgetry_puzzle_name(const gadgetry_puzzle *puzzle); /* may be "" */

/* 32 hexadecimal digits and a null. Puzzles that differ only in name or format have the same. */
#define GADGETRY_ID_SIZE 33
gadgetry_status gadgetry_puzzle_id(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                   char id[GADGETRY_ID_SIZE]);

/* ---- Series: puzzles, one after another ---- */

gadgetry_status gadgetry_parse_all(gadgetry_context *context, const char *name, const void *bytes,
                                   size_t size, gadgetry_options options, gadgetry_series **series);
gadgetry_status gadgetry_load_all(gadgetry_context *context, const char *path,
                                  gadgetry_options options, gadgetry_series **series);

/* The puzzles that `generate` would print, each made when it is asked for. `dictionary` is null, or
 * for Crozzle a puzzle whose words to draw from, or a regex crossword whose clues to keep.
 * `excluded` is null, or a list of ids that ends with null: as with --exclude, no puzzle will have
 * one of them, and no two the same. Each puzzle gets the limits of the options, or else those of
 * the context; if neither limits its time, 60 s.
 */
gadgetry_status gadgetry_generate(gadgetry_context *context, const char *type,
                                  const gadgetry_puzzle *dictionary, const char *const *excluded,
                                  gadgetry_options options, gadgetry_series **series);

/* At the end it gives GADGETRY_OK and no puzzle. After a file's broken puzzle the series goes on
 * with the next. After a limit it tries the same one again. */
gadgetry_status gadgetry_series_next(gadgetry_context *context, gadgetry_series *series,
                                     gadgetry_puzzle **puzzle);
void gadgetry_series_free(gadgetry_series *series);

/* ---- Solutions: whole or partial, right or wrong ---- */

/* Anything that a SOLUTION file may hold. It belongs to no puzzle, and what is wrong with it is
 * found only when it meets one. So only a limit makes these fail. */
gadgetry_status gadgetry_solution_parse(gadgetry_context *context, const void *bytes, size_t size,
                                        gadgetry_solution **solution);
gadgetry_status gadgetry_solution_of(gadgetry_context *context, const gadgetry_answer *answer,
                                     gadgetry_solution **solution);
void gadgetry_solution_free(gadgetry_solution *solution);

/* ---- Questions ----
 * Each gives an answer unless its status is GADGETRY_ERROR, or memory has run out altogether. With
 * GADGETRY_UNKNOWN the answer has what was found before the limit. */

gadgetry_status gadgetry_solve(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                               gadgetry_options options, gadgetry_answer **answer);
/* An answer for each solution, up to `most` unless that is 0: see gadgetry_answer_next. */
gadgetry_status gadgetry_solve_all(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                   size_t most, gadgetry_options options, gadgetry_answer **answer);
gadgetry_status gadgetry_count(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                               gadgetry_options options, gadgetry_answer **answer);
gadgetry_status gadgetry_analyze(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                 gadgetry_options options, gadgetry_answer **answer);

/* A solution that cannot be read is invalid, with the fault "unreadable". `answer` may be
 * null. Then only the status is worked out, which is much quicker than measuring closeness. */
gadgetry_status gadgetry_verify(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                const gadgetry_solution *solution, gadgetry_options options,
                                gadgetry_answer **answer);
/* `partial` may be null. With the option "walkthrough", gadgetry_answer_next gives the later steps.
 */
gadgetry_status gadgetry_hint(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                              const gadgetry_solution *partial, gadgetry_options options,
                              gadgetry_answer **answer);

/* Translates a puzzle into the type named `to`. Embedding turns a solution of the puzzle into one
 * of `reduced`, and needs none for a game. Lifting goes the other way. */
gadgetry_status gadgetry_reduce(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                const char *to, gadgetry_options options,
                                gadgetry_puzzle **reduced);
gadgetry_status gadgetry_embed(gadgetry_context *context, const gadgetry_puzzle *reduced,
                               const gadgetry_solution *solution, gadgetry_options options,
                               gadgetry_answer **answer);
gadgetry_status gadgetry_lift(gadgetry_context *context, const gadgetry_puzzle *reduced,
                              const gadgetry_solution *solution, gadgetry_options options,
                              gadgetry_answer **answer);

/* The answers of these two have only a text: a picture in SVG, or the puzzle in JSON or the
 * "format" of the options. `solution` may be null. A limit leaves no answer. */
gadgetry_status gadgetry_render(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                const gadgetry_solution *solution, gadgetry_options options,
                                gadgetry_answer **answer);
gadgetry_status gadgetry_convert(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                 gadgetry_options options, gadgetry_answer **answer);

/* ---- Answers: their members are those that the command prints with --json ---- */

gadgetry_status gadgetry_answer_status(const gadgetry_answer *answer);

/* All its members, as one JSON object. */
const char *gadgetry_answer_text(const gadgetry_answer *answer);

/* One member; or null, `otherwise` or 0 if it has none of that kind. A count is a string, since it
 * may be of any size. */
const char *gadgetry_answer_string(const gadgetry_answer *answer, const char *member);
double gadgetry_answer_number(const gadgetry_answer *answer, const char *member, double otherwise);
int gadgetry_answer_is(const gadgetry_answer *answer, const char *member);

/* From gadgetry_solve_all: the next, or null. All belong to the first. If a limit stopped the
 * search, the last has the status GADGETRY_UNKNOWN. */
const gadgetry_answer *gadgetry_answer_next(const gadgetry_answer *answer);
void gadgetry_answer_free(gadgetry_answer *answer);

/* ---- Games: any puzzle in play. The caller makes every move, for both sides. ---- */

/* Starts after the moves that the puzzle lists, if any. */
gadgetry_status gadgetry_play(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                              gadgetry_game **game);
void gadgetry_game_free(gadgetry_game *game);

/* A move as a person would type it. These give GADGETRY_NO if it is illegal, or there is none to
 * take back. Only GADGETRY_OK changes the game. Neither costs more as the game goes on. */
gadgetry_status gadgetry_game_step(gadgetry_context *context, gadgetry_game *game,
                                   const char *move);
gadgetry_status gadgetry_game_undo(gadgetry_context *context, gadgetry_game *game);

/* The legal moves, as a list that ends with null. It lasts until the next call that is given both a
 * context and this game. */
gadgetry_status gadgetry_game_moves(gadgetry_context *context, gadgetry_game *game,
                                    const char *const **moves);

/* Whether the puzzle is solved, or the two players have no move left. */
int gadgetry_game_is_over(const gadgetry_game *game);
/* 1 or 2: the player to move, and the one who has won. Each is 0 if there is none. One who plays
 * alone is player 1. */
int gadgetry_game_player(const gadgetry_game *game);
int gadgetry_game_winner(const gadgetry_game *game);

/* The moves so far, each of which gadgetry_game_step would take again. Null past the last. A move
 * lasts until it is taken back. */
size_t gadgetry_game_length(const gadgetry_game *game);
const char *gadgetry_game_move(const gadgetry_game *game, size_t index);

/* The position: its members are those of `play --json --brief`. */
gadgetry_status gadgetry_game_show(gadgetry_context *context, gadgetry_game *game,
                                   gadgetry_answer **answer);
/* As gadgetry_hint, from this position. */
gadgetry_status gadgetry_game_hint(gadgetry_context *context, gadgetry_game *game,
                                   gadgetry_options options, gadgetry_answer **answer);
/* The puzzle with the moves so far: to write, to draw, or to play on from. */
gadgetry_status gadgetry_game_save(gadgetry_context *context, gadgetry_game *game,
                                   gadgetry_puzzle **puzzle);

/* ==== Jobs ====
 *
 * Make a job, set options, add inputs, run it, free it. Different threads may use different jobs.
 */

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
    /* "proof": pieces, not always of whole lines, for that prefix with each of the suffixes below.
     * They are a proof only if GADGETRY_PROOF_END follows, which has no text. */
    GADGETRY_PROOF_FORMULA = 6,
    GADGETRY_PROOF_REFUTATION = 7,
    GADGETRY_PROOF_STATES = 8,
    GADGETRY_PROOF_END = 9,
} gadgetry_channel;

#define GADGETRY_RECEIPT_SUFFIX ".receipt"
#define GADGETRY_FORMULA_SUFFIX ".cnf"
#define GADGETRY_REFUTATION_SUFFIX ".drat"
#define GADGETRY_STATES_SUFFIX ".states"

gadgetry_channel gadgetry_result_channel(const gadgetry_result *result);

/* Gets each result in input order, one at a time, though not always on the calling thread. The
 * result lasts until it returns. Returning anything but 0 cancels the run, with no more calls. */
typedef int gadgetry_receiver(const gadgetry_result *result, void *user);

/* ---- Running ---- */

typedef struct gadgetry_job gadgetry_job;

/* Null only if memory ran out. An unknown command makes each later call return GADGETRY_ERROR. */
gadgetry_job *gadgetry_job_new(const char *command);
void gadgetry_job_free(gadgetry_job *job);

/* Sets an option by its long name, without dashes. `value` is null for one that takes none.
 * "output", "solutions", "checkpoint" and "proof" only say where the caller will put what they get:
 * the library writes no files. "from" names a file, unless the last input has that name and so
 * stands in for it. */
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
