/* Eliminates a bit x by resolution, without changing which values the other bits can reach.
 *
 * Since x owns no rule, it may flip whenever both states are legal. So a flip of another bit y is
 * possible exactly if some one value of x suits the state before, the state after, and the rules
 * that y owns. That fails only if one rule demands x and another demands its negation, so it is
 * enough to resolve every such pair:
 *
 * - Two rules without an owner usually give their ordinary resolvent.
 * - If they also clash on y, one may demand x before y flips and the other its negation afterwards.
 *   Their resolvent would be a tautology, but the rest of it must hold for y to flip, so y owns it.
 * - If either has an owner, so has the resolvent. Rules with different owners never apply to the
 *   same flip, and give nothing.
 *
 * A rule that another subsumes is dropped. elimination.c has the sources. */
#include "puzzles/rush/solver/elimination/rule_set.h"

#include <assert.h>

const index_array *live_rules(struct rule_set *set, struct rule_list *list)
{
    size_t kept = 0;
    for (size_t i = 0; list->rules.count > list->live && i < list->rules.count; i++)
        if (!set->rules.items[list->rules.items[i]].is_dropped)
            list->rules.items[kept++] = list->rules.items[i];
    assert(list->rules.count == list->live || kept == list->live);
    list->rules.count = list->live;
    scope_tick(set->scope, 2 + list->live);
    return &list->rules;
}

static void drop(struct rule_set *set, uint32_t index)
{
    struct rule *rule = &set->rules.items[index];
    assert(!rule->is_dropped);
    rule->is_dropped = true;
    if (rule->owner) {
        set->owned[rule->owner].live--;
        ARRAY_PUSH(set->scope, set->touched, rule->owner);
    }
    for (uint32_t i = 0; i < rule->size; i++) {
        int literal = set->literals.items[rule->first + i];
        assert(set->holders[literal_slot(literal)].live > 0);
        set->holders[literal_slot(literal)].live--;
        ARRAY_PUSH(set->scope, set->touched, literal_variable(literal));
    }
}

static void enlist(struct rule_set *set, struct rule_list *list)
{
    ARRAY_PUSH(set->scope, list->rules, (uint32_t)set->rules.count);
    list->live++;
}

static uint32_t count_marked(const struct rule_set *set, struct rule rule)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < rule.size; i++)
        count += literal_truth(set->marks, set->literals.items[rule.first + i]) == IS_TRUE;
    return count;
}

/* Returns whether a rule in the list subsumes the new one, and drops those that the new one
 * subsumes. The new rule's literals must be marked. */
static bool is_subsumed(struct rule_set *set, struct rule fresh, struct rule_list *list)
{
    const index_array *rules = live_rules(set, list);
    for (size_t i = 0; i < rules->count; i++) {
        struct rule old = set->rules.items[rules->items[i]];
        uint32_t shared = count_marked(set, old);
        scope_tick(set->scope, old.size);
        if (shared == old.size && (!old.owner || old.owner == fresh.owner))
            return true;
        if (shared == fresh.size && (!fresh.owner || old.owner == fresh.owner))
            drop(set, rules->items[i]);
    }
    return false;
}

/* Adds the rule unless it is subsumed. Its literals must be the last ones in `set->literals`. */
static void add_rule(struct rule_set *set, struct rule rule)
{
    assert(rule.first + rule.size == set->literals.count);
    assert(rule.owner || rule.size > 0); /* the start is a legal state */
    const int *literals = set->literals.items + rule.first;
    for (uint32_t i = 0; i < rule.size; i++)
        assign_literal(set->marks, literals[i]);
    bool is_needless = rule.owner && is_subsumed(set, rule, &set->owned[rule.owner]);
    for (uint32_t i = 0; !is_needless && i < rule.size; i++)
        is_needless = is_subsumed(set, rule, &set->holders[literal_slot(literals[i])]);
    for (uint32_t i = 0; i < rule.size; i++) {
        assert(i == 0 || literal_variable(literals[i - 1]) < literal_variable(literals[i]));
        assert(literal_variable(literals[i]) != rule.owner);
        set->marks[literal_variable(literals[i])] = IS_UNSET;
        if (!is_needless)
            enlist(set, &set->holders[literal_slot(literals[i])]);
    }
    if (is_needless) {
        set->literals.count = rule.first;
        return;
    }
    if (rule.owner)
        enlist(set, &set->owned[rule.owner]);
    ARRAY_PUSH(set->scope, set->rules, rule);
}

struct rule_set rule_set_make(struct scope *scope, const struct cnf *cnf)
{
    size_t size = (size_t)cnf->variable_count + 1;
    struct rule_set set = {scope, .holders = NEW(scope, struct rule_list, 2 * size),
                           .owned = NEW(scope, struct rule_list, size),
                           .marks = NEW(scope, int8_t, size)};
    ARRAY_RESERVE(scope, set.literals, cnf->literals.count + 1);
    FOR_EACH_CLAUSE (clause, cnf) {
        struct rule rule = {0, (uint32_t)set.literals.count,
                            (uint32_t)(clause_end(clause) - clause)};
        int *sorted = set.literals.items + rule.first;
        for (uint32_t i = 0, at; i < rule.size; i++) {
            for (at = i; at > 0 && literal_variable(sorted[at - 1]) > literal_variable(clause[i]);
                 at--)
                sorted[at] = sorted[at - 1];
            sorted[at] = clause[i];
        }
        set.literals.count += rule.size;
        add_rule(&set, rule);
    }
    return set;
}

/* Finds the resolvent of two rules on `bit`, by merging their sorted literals, and puts those just
 * past the end of `set->literals`. False if they have none. */
static bool resolve(struct rule_set *set, int bit, struct rule a, struct rule b,
                    struct rule *resolvent)
{
    if (a.owner && b.owner && a.owner != b.owner)
        return false;
    struct rule rule = {a.owner ? a.owner : b.owner, (uint32_t)set->literals.count};
    ARRAY_RESERVE(set->scope, set->literals, set->literals.count + a.size + b.size);
    const int *first = set->literals.items + a.first, *second = set->literals.items + b.first;
    int *out = set->literals.items + rule.first, given_owner = rule.owner;
    scope_tick(set->scope, 5 + a.size + b.size);
    for (uint32_t i = 0, j = 0; i < a.size || j < b.size;) {
        int x = i < a.size ? first[i] : INT_MAX, y = j < b.size ? second[j] : INT_MAX;
        int variable = MIN(literal_variable(x), literal_variable(y));
        i += literal_variable(x) == variable;
        j += literal_variable(y) == variable;
        if (variable == bit || variable == given_owner)
            continue;
        if (x == -y && rule.owner)
            return false;
        if (x == -y)
            rule.owner = variable;
        else
            out[rule.size++] = literal_variable(x) == variable ? x : y;
    }
    *resolvent = rule;
    return true;
}

enum new_owner rule_set_foresee(struct rule_set *set, int bit)
{
    const index_array *with = live_rules(set, &set->holders[literal_slot(bit)]),
                      *without = live_rules(set, &set->holders[literal_slot(-bit)]);
    enum new_owner worst = NO_NEW_OWNER;
    for (size_t i = 0; i < with->count * without->count; i++) {
        struct rule a = set->rules.items[with->items[i / without->count]],
                    b = set->rules.items[without->items[i % without->count]], rule;
        if (a.owner || b.owner || !resolve(set, bit, a, b, &rule) || !rule.owner ||
            set->owned[rule.owner].live)
            continue;
        for (uint32_t at = 0; at < rule.size; at++)
            if (set->literals.items[rule.first + at] < 0)
                return OWNER_UNLOCKED;
        worst = OWNER_LOCKED;
    }
    return worst;
}

void rule_set_eliminate(struct rule_set *set, int bit, index_array *replaced)
{
    assert(set->owned[bit].live == 0);
    size_t ends[3] = {replaced->count};
    for (int side = 0; side < 2; side++) {
        const index_array *rules = live_rules(set, &set->holders[literal_slot(side ? -bit : bit)]);
        for (size_t i = 0; i < rules->count; i++) {
            ARRAY_PUSH(set->scope, *replaced, rules->items[i]);
            drop(set, rules->items[i]);
        }
        ends[side + 1] = replaced->count;
    }
    for (size_t i = ends[0]; i < ends[1]; i++) {
        for (size_t j = ends[1]; j < ends[2]; j++) {
            struct rule rule;
            if (!resolve(set, bit, set->rules.items[replaced->items[i]],
                         set->rules.items[replaced->items[j]], &rule))
                continue;
            set->literals.count += rule.size;
            add_rule(set, rule);
        }
    }
    assert(!set->holders[literal_slot(bit)].live && !set->holders[literal_slot(-bit)].live);
}
