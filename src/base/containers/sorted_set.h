/* Binary search, and sets of numbers as sorted arrays. */
#ifndef BASE_CONTAINERS_SORTED_SET_H
#define BASE_CONTAINERS_SORTED_SET_H

#include "base/runtime/scope.h"

/* Sets `index` to the first of `low` to `high` - 1 at which a condition on it holds, or else to
 * `high`. Once the condition holds, it must hold at every later index. bsearch cannot do this, as
 * it says nothing of where a missing item belongs. */
#define BINARY_SEARCH(index, low, high, condition)                                                 \
    for (size_t from = (low), to = (high); (index) = from + (to - from) / 2, from < to;)           \
    (condition) ? (to = (index)) : (from = (index) + 1)

/* Sorts the numbers and drops repeats. */
void sorted_make(index_array *numbers);

/* The index of the first that is at least `number`. */
size_t sorted_search(const uint32_t *numbers, size_t count, uint32_t number);

static inline bool sorted_has(const index_array *numbers, uint32_t number)
{
    size_t at = sorted_search(numbers->items, numbers->count, number);
    return at < numbers->count && numbers->items[at] == number;
}

#endif
