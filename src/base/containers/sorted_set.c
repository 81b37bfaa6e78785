#include "base/containers/sorted_set.h"

#include <stdlib.h>

size_t sorted_search(const uint32_t *numbers, size_t count, uint32_t number)
{
    size_t at;
    BINARY_SEARCH(at, 0, count, numbers[at] >= number);
    return at;
}

static int compare_numbers(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

void sorted_make(index_array *numbers)
{
    if (numbers->count < 2)
        return;
    qsort(numbers->items, numbers->count, sizeof(uint32_t), compare_numbers);
    size_t kept = 1;
    for (size_t i = 1; i < numbers->count; i++)
        if (numbers->items[i] != numbers->items[kept - 1])
            numbers->items[kept++] = numbers->items[i];
    numbers->count = kept;
}
