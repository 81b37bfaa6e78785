/* The generalized totalizer (Joshi, Martins and Manquinho, "Generalized Totalizer Encoding for
 * Pseudo-Boolean Constraints", 2015). Each node of a binary tree has a literal for each value that
 * its sum can take.
 *
 * Only one direction is encoded: a threshold's literal can be true only if the sum reaches its
 * value. Nothing forces it to be true, but it always may be when the sum does reach the value. So
 * demanding the literal rules out exactly the assignments whose sum is too low. */
#include "logic/sat/weighted_sum.h"

#include <assert.h>
#include <stdlib.h>

#include "base/containers/interner.h"

static int64_t value_at(sum term, size_t count)
{
    assert(count <= term.count);
    return count ? term.items[count - 1].value : 0;
}

static int literal_past(sum term, size_t count)
{
    return count < term.count ? term.items[count].literal : LITERAL_FALSE;
}

static int compare_thresholds(const void *first, const void *second)
{
    const struct threshold *a = first, *b = second;
    return (a->value > b->value) - (a->value < b->value);
}

/* For each value x of `a` and y of `b`, a clause says that if a <= x and b <= y, then the total is
 * at most x + y. */
static sum add_two(struct scope *scope, struct cnf *cnf, sum a, sum b, int64_t most)
{
    if (a.count == 0 || b.count == 0)
        return a.count ? a : b;
    sum total = {0};
    struct interner seen = {.scope = scope_open(scope)};
    ARRAY_RESERVE(scope, total, 1);
    for (size_t i = 0; i <= a.count; i++) {
        scope_tick(scope, 10 * b.count);
        assert(i == 0 || value_at(a, i - 1) < value_at(a, i));
        for (size_t j = i == 0; j <= b.count; j++) {
            int64_t value = MIN(value_at(a, i) + value_at(b, j), most);
            if (interner_add(&seen, &value, sizeof value) == total.count)
                ARRAY_PUSH(scope, total, (struct threshold){value});
        }
    }
    scope_close(seen.scope);
    qsort(total.items, total.count, sizeof *total.items, compare_thresholds);
    for (size_t k = 0; k < total.count; k++) {
        total.items[k].literal = cnf_variable(cnf);
        CNF_CLAUSE(cnf, -total.items[k].literal, k ? total.items[k - 1].literal : LITERAL_TRUE);
    }
    for (size_t i = 0; i <= a.count; i++) {
        for (size_t j = 0, k = 0; j <= b.count; j++) {
            while (k < total.count && total.items[k].value <= value_at(a, i) + value_at(b, j))
                k++;
            CNF_CLAUSE(cnf, literal_past(a, i), literal_past(b, j), -literal_past(total, k));
        }
    }
    return total;
}

sum cnf_add_sums(struct scope *scope, struct cnf *cnf, sum_array terms, int64_t most,
                 sum_array *parts)
{
    assert(most > 0);
    sum total = terms.count ? terms.items[0] : (sum){0};
    size_t half = terms.count / 2;
    if (half) {
        sum first = cnf_add_sums(scope, cnf, (sum_array){terms.items, half}, most, parts);
        sum second = cnf_add_sums(scope, cnf, (sum_array){terms.items + half, terms.count - half},
                                  most, parts);
        total = add_two(scope, cnf, first, second, most);
    }
    if (parts)
        ARRAY_PUSH(scope, *parts, total);
    return total;
}
