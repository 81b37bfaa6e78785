/* What the handles of gadgetry.h have in common, and how a public call on them runs.
 *
 * A failure unwinds through the task of the scope that it happens in. So a call runs on one task,
 * that of its *host*: the handle that it makes or changes, if any. It only reads other handles, and
 * never uses their scopes. That is also why threads may share a puzzle. */
#ifndef API_HANDLES_HANDLE_H
#define API_HANDLES_HANDLE_H

#include "api/input/solution_file.h"
#include "framework/writing.h"

/* The start of a larger struct. */
struct handle {
    atomic_size_t references;
    struct handle *parent; /* which it points into, and so keeps alive; may be null */
    struct budget idle;    /* its task's budget between calls */
    struct task task;
    struct scope scope;
};

/* Zeroed, with one reference. Null if memory ran out. */
void *handle_new(size_t size, const struct handle *parent);
void handle_release(struct handle *handle);

struct gadgetry_puzzle {
    struct handle handle;
    struct problem problem;
    const char *name;
};

/* Handles read no compressed files. */
extern const struct unpacker NO_UNPACKER;

/* In errors. */
#define SOLUTION_NAME "the solution"

struct gadgetry_solution {
    struct handle handle;
    struct loaded_attachment loaded;
};

/* The start of a larger struct. */
struct gadgetry_series {
    struct handle handle;
    gadgetry_status (*next)(gadgetry_context *context, gadgetry_series *series,
                            gadgetry_puzzle **puzzle);
};

/* One public call. It is usually the start of a larger struct, which has its arguments. */
struct call {
    gadgetry_context *context;
    enum command command;   /* whose options it takes */
    gadgetry_options words; /* the body finds it null if it was empty */
    struct handle *host;    /* null if it has none */
    bool wants_no_members;  /* in its report, which is then text */
    bool keeps_options;     /* in the host, which they must last as long as */

    /* For its body. */
    struct scope *scope; /* is closed when the call ends */
    struct options *options;
    size_t threads;
    struct buffer messages; /* the warnings */
    gadgetry_status status; /* OK, unless the body sets it */
};

/* Reads the options, and runs the body, if any, under the context's limits. If that fails, the
 * context has the error. */
gadgetry_status call_run(struct call *call, void (*body)(struct call *call));

/* The same for a call that makes its host, which is zeroed and has `size` bytes. Afterwards the
 * host is null unless all went well. */
gadgetry_status call_make(struct call *call, size_t size, const struct handle *parent,
                          void (*body)(struct call *call));

/* Applies the limits that the options give. If neither they nor the context limit the time, the
 * call gets `usual_seconds`, of which 0 is no limit. */
void call_limit(struct call *call, const struct options *options, double usual_seconds);

/* Gives the context an error without unwinding: a limit after which there is still an answer, or
 * else an illegal move or an exhausted supply. */
void call_note_failure(struct call *call, const struct failure *failure);
void call_refuse(struct call *call, gadgetry_error_kind kind, const char *why);

/* The puzzle, with a reading that is the call's own. */
struct problem problem_for_call(struct call *call, const gadgetry_puzzle *puzzle);

/* Options such as --goal and --size count while a puzzle is read, so this reads it again with them.
 * The copy lives in `scope`, and its warnings go where the original's do. */
struct problem problem_read_again(struct scope *scope, struct problem problem,
                                  const struct options *options);

/* A request on the puzzle, with a JSON report and a reading that are the call's own. */
struct request call_request(struct call *call, const gadgetry_puzzle *puzzle);

/* Runs the command. A limit gives the answer "unknown", with whatever had been found. */
void call_ask(struct call *call, struct request *request, enum command command,
              gadgetry_answer **answer);

/* Each of these is the caller's to free. The second has no members. */
gadgetry_answer *answer_of_report(const struct report *report);
gadgetry_answer *answer_of_text(struct scope *scope, gadgetry_status status, struct text text);
gadgetry_answer **answer_link(gadgetry_answer *answer);

/* Ends a call whose body wrote a puzzle as an answer's text: reads that, and frees the answer. */
gadgetry_status puzzle_of_answer(gadgetry_context *context, const char *name,
                                 gadgetry_status status, gadgetry_answer *written,
                                 gadgetry_puzzle **puzzle);

#endif
