#include "regex/parse/utf16_sets.h"

#include <stdlib.h>

#include "base/containers/sorted_set.h"

static const struct unit_range DIGITS[] = {{'0', '9'}};
static const struct unit_range WORDS[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
static const struct unit_range LINE_ENDS[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
static const struct unit_range SPACES[] = {
    {'\t', '\r'},     {' ', ' '},       {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF},
};

const struct unit_set DIGIT_UNITS = {DIGITS, COUNT_OF(DIGITS)};
const struct unit_set WORD_UNITS = {WORDS, COUNT_OF(WORDS)};
const struct unit_set SPACE_UNITS = {SPACES, COUNT_OF(SPACES)};
const struct unit_set LINE_END_UNITS = {LINE_ENDS, COUNT_OF(LINE_ENDS)};

bool unit_set_has(struct unit_set set, uint32_t unit)
{
    size_t at;
    BINARY_SEARCH(at, 0, set.count, set.ranges[at].last >= unit);
    return at < set.count && set.ranges[at].first <= unit;
}

void ranges_add(struct scope *scope, range_array *ranges, struct unit_set set)
{
    for (size_t i = 0; i < set.count; i++)
        ARRAY_PUSH(scope, *ranges, set.ranges[i]);
}

void ranges_add_complement(struct scope *scope, range_array *ranges, struct unit_set set)
{
    uint32_t next = 0;
    for (size_t i = 0; i <= set.count; i++) {
        uint32_t end = i < set.count ? set.ranges[i].first : UINT16_MAX + 1;
        if (next < end)
            ARRAY_PUSH(scope, *ranges, (struct unit_range){(uint16_t)next, (uint16_t)(end - 1)});
        if (i < set.count)
            next = set.ranges[i].last + 1U;
    }
}

static int compare_ranges(const void *a, const void *b)
{
    return ((const struct unit_range *)a)->first - ((const struct unit_range *)b)->first;
}

struct unit_set ranges_normalise(range_array *ranges)
{
    struct unit_range *items = ranges->items;
    if (ranges->count > 1)
        qsort(items, ranges->count, sizeof *items, compare_ranges);
    size_t kept = 0;
    for (size_t i = 0; i < ranges->count; i++) {
        if (kept && items[i].first <= items[kept - 1].last + 1)
            items[kept - 1].last = MAX(items[kept - 1].last, items[i].last);
        else
            items[kept++] = items[i];
    }
    ranges->count = kept;
    return (struct unit_set){items, kept};
}

void units_add_character(struct scope *scope, unit_array *units, uint32_t character)
{
    if (is_astral(character)) {
        ARRAY_PUSH(scope, *units, high_surrogate(character));
        ARRAY_PUSH(scope, *units, low_surrogate(character));
    } else {
        ARRAY_PUSH(scope, *units, (uint16_t)character);
    }
}
