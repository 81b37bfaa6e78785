/* Choices as text and as JSON. */
#ifndef BOOLEAN_ASSIGNMENT_H
#define BOOLEAN_ASSIGNMENT_H

#include "puzzles/boolean/boolean.h"

struct choice {
    int variable; /* 0 for a word that chooses nothing, such as the 0 that ends a list */
    enum truth truth;
    /* It is no choice at all, rather than one of a variable that the puzzle lacks. */
    bool is_unreadable;
};

/* Takes one choice from the front: "keep", "?", "3=flip", "a = true", "-3", "!a". A value alone is
 * for variable `next`. Returns what is wrong, or null. */
const char *take_choice(struct scope *scope, const struct choices *choices, struct text *rest,
                        int next, struct choice *choice);

/* Passes over separators, and says whether anything follows. */
bool has_more_choices(struct text *rest);

struct given_values {
    int8_t *values;
    struct fault fault;         /* a variable that is unknown, or has both values */
    literal_array contradicted; /* the variables that have both; `values` has the first */
};

typedef ARRAY(struct given_values) given_array;

/* Every assignment in the attachment: `solve --all` prints several. */
given_array assignments_read(struct scope *scope, const struct choices *choices,
                             const struct attachment *attachment);

/* As a file holds it: a literal, or the word for a card. */
void write_saved_choice(struct buffer *out, const struct choices *choices, int literal);
/* For people, as one word: "keep", "a=true" or "-3". */
void write_choice(struct buffer *out, const struct choices *choices, int literal);

/* An entry for each shown variable, null where it is unset. The caller owns it. */
json_t *assignment_json(struct scope *scope, const struct choices *choices, const int8_t *values);

void write_assignment(struct report *report, const struct choices *choices, const int8_t *values);
/* The same, once it is verified as a solution. */
void report_assignment(struct report *report, const struct choices *choices, const int8_t *values);

/* In JSON: the member `position`, and for a formula `names`, `prefix` and `clauses`. */
void report_values(struct report *report, const struct choices *choices, const int8_t *given);

/* Sets what is unset to false, and each auxiliary variable to what it stands for. */
void complete_values(const struct formula *formula, int8_t *values);

bool is_complete(const struct choices *choices, const int8_t *values);

/* Those of the request's attachment, or null if it has none. Tells the figure if they are wrong. */
int8_t *values_to_draw(const struct request *request, struct figure *figure);

#endif
