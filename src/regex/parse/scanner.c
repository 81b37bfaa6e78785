#include "regex/parse/scanner.h"

#include <assert.h>
#include <utf8proc.h>

/* What scan_member returns for \d and its kin, which are no single unit. */
#define CLASS_ESCAPE UINT32_MAX

bool scanner_accept(struct scanner *scanner, const char *text)
{
    size_t length = 0;
    for (; text[length]; length++)
        if (scanner_peek(scanner, length) != (unsigned char)text[length])
            return false;
    scanner->at += length;
    return true;
}

bool scan_number(struct scanner *scanner, uint32_t *number)
{
    size_t start = scanner->at;
    uint64_t value = 0;
    for (; is_digit(scanner_peek(scanner, 0)); scanner->at++)
        value = MIN(value * 10 + scanner_peek(scanner, 0) - '0', INT32_MAX);
    *number = value == INT32_MAX ? UNBOUNDED : (uint32_t)value;
    return scanner->at > start;
}

bool scan_quantifier(struct scanner *scanner, uint32_t *least, uint32_t *most)
{
    size_t start = scanner->at;
    uint32_t unit = scanner_peek(scanner, 0);
    if (unit == '*' || unit == '+' || unit == '?') {
        scanner->at++;
        *least = unit == '+';
        *most = unit == '?' ? 1 : UNBOUNDED;
        return true;
    }
    if (scanner_accept(scanner, "{") && scan_number(scanner, least)) {
        *most = *least;
        if (scanner_accept(scanner, ",") && !scan_number(scanner, most))
            *most = UNBOUNDED;
        if (scanner_accept(scanner, "}")) {
            if (*least > *most)
                SCANNER_FAIL(scanner, start, "the numbers in {} are out of order");
            return true;
        }
    }
    scanner->at = start;
    return false;
}

static bool scan_hex(struct scanner *scanner, size_t digits, uint32_t *value)
{
    *value = 0;
    for (size_t i = 0; i < digits; i++) {
        int digit = hex_digit_value(scanner_peek(scanner, i));
        if (digit < 0)
            return false;
        *value = *value * 16 + (uint32_t)digit;
    }
    scanner->at += digits;
    return true;
}

static bool is_octal(uint32_t unit)
{
    return unit - '0' < 8;
}

/* Up to three digits, as long as the value fits a byte. */
static uint32_t scan_octal(struct scanner *scanner, uint32_t first_digit)
{
    uint32_t value = first_digit - '0';
    for (int i = 1; i < 3 && value < 040 && is_octal(scanner_peek(scanner, 0)); i++)
        value = value * 8 + scanner->units.items[scanner->at++] - '0';
    return value;
}

static uint32_t scan_control(struct scanner *scanner, bool in_class)
{
    uint32_t letter = scanner_peek(scanner, 0);
    if (is_ascii_letter(letter) || (in_class && (is_digit(letter) || letter == '_'))) {
        scanner->at++;
        return letter % 32;
    }
    scanner->at--; /* the backslash stands for itself, and so does the c */
    return '\\';
}

static uint32_t add_class_escape(struct scanner *scanner, struct unit_set set, uint32_t letter)
{
    if (letter >= 'a')
        ranges_add(scanner->scope, &scanner->ranges, set);
    else
        ranges_add_complement(scanner->scope, &scanner->ranges, set);
    return CLASS_ESCAPE;
}

/* What follows a backslash. The parser has already taken backreferences and word boundaries. */
static uint32_t scan_escape(struct scanner *scanner, bool in_class)
{
    uint32_t unit = scanner_peek(scanner, 0), value;
    scanner->at++;
    switch (unit) {
    case END_OF_PATTERN:
        SCANNER_FAIL(scanner, scanner->at - 2, "the clue ends in a lone backslash");
    case 'd':
    case 'D': return add_class_escape(scanner, DIGIT_UNITS, unit);
    case 'w':
    case 'W': return add_class_escape(scanner, WORD_UNITS, unit);
    case 's':
    case 'S': return add_class_escape(scanner, SPACE_UNITS, unit);
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'v': return '\v';
    case 'c': return scan_control(scanner, in_class);
    case 'x': return scan_hex(scanner, 2, &value) ? value : unit;
    case 'u': return scan_hex(scanner, 4, &value) ? value : unit;
    case 'k':
        if (scanner->has_named_groups)
            SCANNER_FAIL(scanner, scanner->at - 2, "\\k cannot stand inside [ ]");
        return unit;
    default: return is_octal(unit) ? scan_octal(scanner, unit) : unit;
    }
}

static void note_written(struct scanner *scanner, uint32_t unit)
{
    if (is_low_surrogate(unit) && scanner->pending_high)
        ARRAY_PUSH(scanner->scope, scanner->written, join_surrogates(scanner->pending_high, unit));
    else if (unit != CLASS_ESCAPE && !is_low_surrogate(unit) && !is_high_surrogate(unit))
        ARRAY_PUSH(scanner->scope, scanner->written, unit);
    scanner->pending_high = is_high_surrogate(unit) ? unit : 0;
}

/* One literal or escape. A class escape is added to the ranges at once. */
static uint32_t scan_member(struct scanner *scanner, bool in_class)
{
    assert(scanner->at < scanner->units.count);
    uint32_t unit = scanner->units.items[scanner->at++];
    if (unit == '\\')
        unit = scan_escape(scanner, in_class);
    note_written(scanner, unit);
    return unit;
}

static void add_range(struct scanner *scanner, uint32_t first, uint32_t last)
{
    if (first != CLASS_ESCAPE)
        ARRAY_PUSH(scanner->scope, scanner->ranges,
                   (struct unit_range){(uint16_t)first, (uint16_t)last});
}

static void scan_class_item(struct scanner *scanner)
{
    size_t start = scanner->at;
    uint32_t first = scan_member(scanner, true);
    uint32_t after_dash = scanner_peek(scanner, 1);
    if (after_dash == ']' || after_dash == END_OF_PATTERN || !scanner_accept(scanner, "-")) {
        add_range(scanner, first, first);
        return;
    }
    scanner->pending_high = 0;
    uint32_t last = scan_member(scanner, true);
    if (first == CLASS_ESCAPE || last == CLASS_ESCAPE) {
        add_range(scanner, first, first);
        add_range(scanner, '-', '-');
        add_range(scanner, last, last);
        note_written(scanner, '-');
    } else if (first <= last) {
        add_range(scanner, first, last);
    } else {
        SCANNER_FAIL(scanner, start, "the range in [ ] is out of order%s",
                     is_low_surrogate(first) ? " (JavaScript reads an emoji as two characters)"
                                             : "");
    }
}

static struct unit_set complement(struct scanner *scanner, struct unit_set set)
{
    scanner->spare_ranges.count = 0;
    ranges_add_complement(scanner->scope, &scanner->spare_ranges, set);
    return (struct unit_set){scanner->spare_ranges.items, scanner->spare_ranges.count};
}

struct unit_set scan_set(struct scanner *scanner)
{
    size_t start = scanner->at;
    scanner->ranges.count = 0;
    if (scanner_accept(scanner, "."))
        return complement(scanner, LINE_END_UNITS);
    if (!scanner_accept(scanner, "[")) {
        uint32_t unit = scan_member(scanner, false);
        add_range(scanner, unit, unit);
        return ranges_normalise(&scanner->ranges);
    }
    bool negated = scanner_accept(scanner, "^");
    while (!scanner_accept(scanner, "]")) {
        if (scanner_peek(scanner, 0) == END_OF_PATTERN)
            SCANNER_FAIL(scanner, start, "this [ is never closed");
        scan_class_item(scanner);
    }
    struct unit_set set = ranges_normalise(&scanner->ranges);
    return negated ? complement(scanner, set) : set;
}

/* Unicode's ID_Start and ID_Continue, with JavaScript's additions. */
static bool is_name_character(uint32_t character, bool first)
{
    switch (character) {
    case '$':
    case '_':
    case 0x1885:
    case 0x1886:
    case 0x2118:
    case 0x212E:
    case 0x309B:
    case 0x309C: return true;
    case 0xB7:
    case 0x387:
    case 0x19DA:
    case 0x200C:
    case 0x200D: return !first;
    case 0x2E2F: return false;
    default: break;
    }
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    if ((category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
        category == UTF8PROC_CATEGORY_NL)
        return true;
    return !first && (category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ||
                      category == UTF8PROC_CATEGORY_ND || category == UTF8PROC_CATEGORY_PC ||
                      (character >= 0x1369 && character <= 0x1371));
}

/* A unit of a name, which may be written \uXXXX or \u{X...}. END_OF_PATTERN if malformed. */
static uint32_t scan_name_unit(struct scanner *scanner)
{
    uint32_t value = scanner_peek(scanner, 0), digit;
    if (scanner_accept(scanner, "\\u{")) {
        for (value = 0; value < END_OF_PATTERN && scan_hex(scanner, 1, &digit);)
            value = value * 16 + digit;
        return scanner_accept(scanner, "}") ? MIN(value, END_OF_PATTERN) : END_OF_PATTERN;
    }
    if (scanner_accept(scanner, "\\u"))
        return scan_hex(scanner, 4, &value) ? value : END_OF_PATTERN;
    scanner->at++;
    return value;
}

void scan_group_name(struct scanner *scanner, struct buffer *name)
{
    name->bytes.count = 0;
    do {
        size_t start = scanner->at;
        uint32_t character = scan_name_unit(scanner);
        if (is_high_surrogate(character)) {
            uint32_t low = scan_name_unit(scanner);
            character = is_low_surrogate(low) ? join_surrogates(character, low) : END_OF_PATTERN;
        }
        if (character == END_OF_PATTERN || !is_name_character(character, !name->bytes.count))
            SCANNER_FAIL(scanner, MIN(start, scanner->units.count),
                         "a group's name must be an identifier followed by >");
        buffer_add_character(name, character);
    } while (!scanner_accept(scanner, ">"));
}
