/* A result in the making. A command describes its answer twice, as JSON members and as text for
 * people, and the report keeps whichever form was asked for. */
#ifndef FRAMEWORK_REPORT_H
#define FRAMEWORK_REPORT_H

#include "framework/fault.h"
#include "gadgetry.h"
#include "io/json.h"

enum status {
    STATUS_NONE, /* nothing is waiting to be sent */
    STATUS_SOLVED,
    STATUS_UNSOLVABLE,
    STATUS_UNKNOWN,
    STATUS_ERROR,
    STATUS_VALID,
    STATUS_INVALID,
    STATUS_WRITTEN, /* the text is a puzzle, and goes out as it is */
};

struct report {
    struct scope *scope;
    enum status status;
    json_t *members;         /* null if text was asked for */
    struct buffer headline;  /* follows the status, which follows the puzzle's name */
    struct buffer body;      /* whole lines */
    bool is_verbatim;        /* the body goes out as it is, whatever the status */
    bool is_silent;          /* only its status is wanted */
    bool is_coloured;        /* its text is for a terminal */
    bool is_for_competition; /* its text is a solver's, in which a comment starts with c */
    bool is_walkthrough;     /* of `hint` */
    bool is_cut_short;       /* its status is proved, but a limit stopped what else was asked for */
    /* What it has claimed, for --proof. */
    bool claims_unique, claims_optimum;
    int64_t optimum;
    int64_t score; /* of a valid entry, for the ranking */
    void (*send)(struct report *report);
    /* Hands on a part of a file that goes beside the result. It does not unwind. */
    void (*emit)(struct report *report, gadgetry_channel channel, const char *text);
    void *sender;
};

static inline bool report_is_json(const struct report *report)
{
    return report->members != NULL;
}

/* Each of these does nothing in the other form. */
void report_flag(struct report *report, const char *name, bool value);
void report_number(struct report *report, const char *name, int64_t value);
void report_string(struct report *report, const char *name, struct text value);
void report_headline(struct report *report, const char *format, ...) PRINTF_LIKE(2);
void report_print(struct report *report, const char *format, ...) PRINTF_LIKE(2);

/* A line of text that a reader of solutions passes over. */
void report_comment(struct report *report, const char *format, ...) PRINTF_LIKE(2);

/* The terminal's own blue, red and so on. Blue and red stay apart for colour-blind readers. */
enum colour {
    COLOUR_PLAIN,
    COLOUR_GOOD,
    COLOUR_BAD,
    COLOUR_DOUBTFUL,
    COLOUR_FAINT,
    COLOUR_TARGET,
    COLOUR_ACROSS,
    COLOUR_DOWN
};

/* Adds the text to one of the report's buffers, in that colour if the report is coloured. */
void report_paint(const struct report *report, struct buffer *out, enum colour colour,
                  struct text text);

/* Adds an empty array for the caller to fill. Only for a JSON report. */
json_t *report_array(struct report *report, const char *name);

/* The member `message`, and the same words in the headline. */
void report_message(struct report *report, const char *message);

/* Valid, unless there is a `fault` to tell of. */
void report_verdict(struct report *report, const char *fault);

/* The verdict of `verify`. A fault comes with a closeness, which is rounded down, and kept from 0
 * to below 1. */
void report_grade(struct report *report, struct fault fault, double closeness);

/* Whether the verdict will show a closeness, so that it is worth measuring. */
static inline bool report_wants_closeness(const struct report *report, struct fault fault)
{
    return fault.message && report_is_json(report);
}

/* The verdict on a solution that could not be read, with the place where that failed. */
void report_unreadable(struct report *report, const struct failure *failure);

void report_uniqueness(struct report *report, bool unique);

/* The member `optimal`, of a solution with this many moves or points. */
void report_optimality(struct report *report, bool optimal, int64_t figure);

/* With --walkthrough, each step of a hint is a result of its own, which starts with its number,
 * from 1. Otherwise the first step is the hint. Ending a step says whether more are wanted. */
void report_begin_step(struct report *report, size_t number);
bool report_end_step(struct report *report);

/* Sends the result and starts another. The last one is sent without being asked. */
void report_send(struct report *report);

/* Drops what was not sent yet. */
void report_clear(struct report *report);

#endif
