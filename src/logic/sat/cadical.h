/* CaDiCaL behind a C interface that, unlike its own, survives running out of memory. Private to
 * sat.c. A function that returns false or null ran out; the solver can then only be deleted,
 * which does not give its memory back. */
#ifndef LOGIC_SAT_CADICAL_H
#define LOGIC_SAT_CADICAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

struct cadical;

struct cadical_hooks {
    bool (*must_stop)(void *user); /* polled during the search */
    void (*learned)(void *user, int size);
    void *user;
};

/* Whether a new solver would see a variable in the environment that makes it print and abort. */
bool cadical_would_trace(void);

struct cadical *cadical_new(struct cadical_hooks hooks);
void cadical_delete(void *cadical);
void cadical_set(struct cadical *cadical, const char *option, int value);
/* Before the first clause. The stream must outlive the solver. */
bool cadical_trace(struct cadical *cadical, FILE *stream);
bool cadical_add(struct cadical *cadical, int variable_count, const int *literals, size_t count);

/* Sets `answer` to 10 (satisfiable), 20 (not) or 0 (stopped). */
bool cadical_solve(struct cadical *cadical, const int *assumptions, size_t count, int *answer);
bool cadical_is_true(struct cadical *cadical, int literal);
bool cadical_constrain(struct cadical *cadical, const int *literals, size_t count);
bool cadical_failed(struct cadical *cadical, int literal);

#ifdef __cplusplus
}
#endif

#endif
