/* The small pieces of a pattern: characters, escapes, classes, counts and group names. Private
 * to the parser. */
#ifndef REGEX_PARSE_SCANNER_H
#define REGEX_PARSE_SCANNER_H

#include "regex/parse/syntax.h"

enum { END_OF_PATTERN = 0x110000 };

struct scanner {
    struct scope *scope;
    unit_array units;
    size_t at;
    bool has_named_groups; /* without any, \k is just a k */
    range_array ranges, spare_ranges;
    index_array written;
    uint32_t pending_high; /* a high surrogate, if that is the last thing written */
};

#define SCANNER_FAIL(scanner, offset, ...)                                                         \
    scope_fail((scanner)->scope, (struct location){.column = (offset)}, __VA_ARGS__)

static inline uint32_t scanner_peek(const struct scanner *scanner, size_t ahead)
{
    size_t at = scanner->at + ahead;
    return at < scanner->units.count ? scanner->units.items[at] : END_OF_PATTERN;
}

/* Moves past the given ASCII text if it comes next. */
bool scanner_accept(struct scanner *scanner, const char *text);

/* Decimal digits, if any come next. As in V8, a number of 2^31 - 1 or more is UNBOUNDED. */
bool scan_number(struct scanner *scanner, uint32_t *number);

/* *, +, ? or a well-formed {n,m}, if one comes next. */
bool scan_quantifier(struct scanner *scanner, uint32_t *least, uint32_t *most);

/* A dot, a class, an escape or a literal. The set is valid until the next call. */
struct unit_set scan_set(struct scanner *scanner);

/* A group's name and the > after it. */
void scan_group_name(struct scanner *scanner, struct buffer *name);

#endif
