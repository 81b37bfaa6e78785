/* Rules on the bits of sat/encode_positions.h, from which bits can be eliminated. Only
 * elimination.c uses this.
 *
 * A *rule* is a clause. If it has no owner, it must hold in every state. If a bit owns it, it must
 * hold whenever that bit flips. */
#ifndef RUSH_SOLVER_ELIMINATION_RULE_SET_H
#define RUSH_SOLVER_ELIMINATION_RULE_SET_H

#include "logic/formula/clauses.h"

struct rule {
    int owner;
    uint32_t first, size; /* literals, by rising variable */
    bool is_dropped;
};

/* Dropped rules stay in the list until `live_rules` is next called. `live` counts the others. */
struct rule_list {
    index_array rules;
    uint32_t live;
};

struct rule_set {
    struct scope *scope;
    ARRAY(struct rule) rules;
    literal_array literals;
    struct rule_list *holders; /* by literal_slot: the rules that contain the literal */
    struct rule_list *owned;   /* by bit */
    literal_array touched;     /* the bits whose rules have changed, with repeats */
    int8_t *marks;
};

struct rule_set rule_set_make(struct scope *scope, const struct cnf *cnf);

/* Takes the dropped rules out, and returns the others. */
const index_array *live_rules(struct rule_set *set, struct rule_list *list);

/* Whether eliminating a bit would give a rule to a bit that owns none yet. That bit could then not
 * be eliminated, unless the rule went away again. */
enum new_owner {
    NO_NEW_OWNER,
    OWNER_LOCKED, /* and only by rules that are false at the start */
    OWNER_UNLOCKED,
};

enum new_owner rule_set_foresee(struct rule_set *set, int bit);

/* Replaces the rules that contain the bit by their resolvents, and adds the numbers of the old
 * rules to `replaced`. The bit must own no rule. */
void rule_set_eliminate(struct rule_set *set, int bit, index_array *replaced);

#endif
