/* UTF-16 code units, which are what a JavaScript regex matches, and sets of them. */
#ifndef REGEX_PARSE_UTF16_SETS_H
#define REGEX_PARSE_UTF16_SETS_H

#include "io/text.h"

typedef ARRAY(uint16_t) unit_array;

struct unit_range {
    uint16_t first, last;
};

typedef ARRAY(struct unit_range) range_array;

/* Sorted ranges that neither overlap nor touch. */
struct unit_set {
    const struct unit_range *ranges;
    size_t count;
};

extern const struct unit_set DIGIT_UNITS, WORD_UNITS, SPACE_UNITS, LINE_END_UNITS;

bool unit_set_has(struct unit_set set, uint32_t unit);

void ranges_add(struct scope *scope, range_array *ranges, struct unit_set set);
void ranges_add_complement(struct scope *scope, range_array *ranges, struct unit_set set);
/* Sorts and merges the ranges in place. */
struct unit_set ranges_normalise(range_array *ranges);

void units_add_character(struct scope *scope, unit_array *units, uint32_t character);

/* An astral character, such as an emoji, is two units: a high surrogate and then a low one. */
static inline bool is_astral(uint32_t character)
{
    return character > 0xFFFF;
}

static inline bool is_high_surrogate(uint32_t unit)
{
    return unit >> 10 == 0xD800 >> 10;
}

static inline bool is_low_surrogate(uint32_t unit)
{
    return unit >> 10 == 0xDC00 >> 10;
}

static inline uint16_t high_surrogate(uint32_t character)
{
    return (uint16_t)(0xD800 + ((character - 0x10000) >> 10));
}

static inline uint16_t low_surrogate(uint32_t character)
{
    return (uint16_t)(0xDC00 + (character & 0x3FF));
}

static inline uint32_t join_surrogates(uint32_t high, uint32_t low)
{
    return 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF);
}

#endif
