/* Writing a puzzle of any type, with its labels. */
#ifndef FRAMEWORK_WRITING_H
#define FRAMEWORK_WRITING_H

#include "framework/rules.h"

/* A puzzle with its type, and the reading that has its labels. */
struct problem {
    const struct puzzle_type *type;
    const void *puzzle;
    struct reading *reading;
};

static inline struct problem problem_of(const struct request *request)
{
    return (struct problem){request->type, request->puzzle, request->reading};
}

/* The same request for another problem, with no attachment. */
static inline struct request request_for(const struct request *request, struct problem problem)
{
    struct request other = *request;
    other.type = problem.type;
    other.puzzle = problem.puzzle;
    other.reading = problem.reading;
    other.attachment = NULL;
    return other;
}

/* In our JSON form: its rules alone, or with its labels. The scope owns it. */
json_t *problem_rules_json(struct scope *scope, struct problem problem);
json_t *problem_json(struct scope *scope, struct problem problem);

/* Reads our JSON form from a value. Messages call it `name`. */
struct problem problem_from_json(struct scope *scope, const struct puzzle_type *type,
                                 const char *name, const json_t *object);

/* Fails unless the type has that format. */
const struct format *format_for(struct problem problem, const char *name);

/* The one that the options ask for; else a standard one, such as DIMACS, or else our text form. */
const struct format *usual_format(struct problem problem, const struct options *options,
                                  bool in_batch);

/* `first` says that nothing stands before it in the file. */
void write_problem(struct scope *scope, struct buffer *out, struct problem problem,
                   const struct format *format, bool first);

/* A move as a JSON value, which the caller owns. */
json_t *move_json(const struct rules *rules, struct text move);

#endif
