/* Rules on the bits of stances.h, from which bits are eliminated. Private to elimination.c.
 *
 * A rule is a clause. With no owner it holds in every state; with one, whenever that bit flips. A
 * bit that owns no rule can be flipped whenever the states allow, so resolving it away changes
 * nothing that the other bits can reach. */
#ifndef RUSH_SOLVER_ELIMINATION_RULE_SET_H
#define RUSH_SOLVER_ELIMINATION_RULE_SET_H

#include "logic/formula/clauses.h"

struct rule {
    int owner;
    uint32_t first, size; /* literals, by rising variable */
    bool is_dropped;
};

/* With dropped rules among them, until it is next cleaned. */
struct rule_list {
    index_array rules;
    uint32_t live;
};

struct rule_set {
    struct scope *scope;
    ARRAY(struct rule) rules;
    literal_array literals;
    struct rule_list *holders; /* by literal_slot */
    struct rule_list *owned;   /* by bit */
    literal_array touched;     /* the bits whose rules have changed, with repeats */
    int8_t *marks;
};

struct rule_set rule_set_make(struct scope *scope, const struct cnf *cnf);

/* Takes the dropped rules out, and returns the others. */
const index_array *live_rules(struct rule_set *set, struct rule_list *list);

/* Replaces the rules that have the bit by their resolvents, and adds their numbers to `replaced`.
 */
void rule_set_eliminate(struct rule_set *set, int bit, index_array *replaced);

#endif
