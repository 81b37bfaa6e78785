/* Text: views into UTF-8 that somebody else owns, and a growing buffer to write it. */
#ifndef IO_TEXT_H
#define IO_TEXT_H

#include <string.h>

#include "base/runtime/scope.h"

struct text {
    const char *start, *end;
};

typedef ARRAY(struct text) text_array;

/* printf("%.*s", TEXT_ARGUMENTS(text)) quotes the start of a text in a message. */
#define TEXT_ARGUMENTS(text) text_quotable_length(text), (text).start
int text_quotable_length(struct text text);

static inline struct text text_of(const char *string)
{
    return (struct text){string, string + strlen(string)};
}

/* With a null after it, though it may hold others. */
struct text text_copy(struct scope *scope, struct text text);
bool text_equals(struct text a, struct text b);

static inline size_t text_size(struct text text)
{
    return (size_t)(text.end - text.start);
}

static inline bool text_is_empty(struct text text)
{
    return text.start == text.end;
}

static inline bool is_digit(uint32_t character)
{
    return character - '0' < 10;
}

static inline bool is_ascii_letter(uint32_t character)
{
    return (character | 0x20) - 'a' < 26;
}

/* Those of ASCII, and the C1 controls, which some terminals obey too. */
static inline bool is_control(uint32_t character)
{
    return character < ' ' || (character >= 0x7F && character < 0xA0);
}

/* Of any script. */
bool is_letter(uint32_t character);

/* The value of a hexadecimal digit, or -1. */
int hex_digit_value(uint32_t character);

/* Trimming removes spaces, tabs, line ends and no-break spaces. */
struct text text_trim(struct text text);
struct text text_trim_end(struct text text);

/* Whether the text is this name, ignoring ASCII case and taking space, - and _ as the same. */
bool text_is_name(struct text text, const char *name);
/* Whether it is one of the words, which have spaces between, ignoring ASCII case. */
bool text_is_among(struct text text, const char *words);
bool text_contains(struct text text, char character);
bool text_has_control(struct text text);
/* Where the string first occurs, or null. */
const char *text_find(struct text text, const char *string);
/* A # comment, or the fence that text copied from Markdown has around it. */
bool text_starts_comment(struct text text);

/* Each of these takes something from the front of `rest`, or returns false if there is none. */
bool text_take_line(struct text *rest, struct text *line);
/* The next line that is neither blank nor a comment, trimmed. */
bool text_take_content_line(struct text *rest, struct text *line);
bool text_take_word(struct text *rest, struct text *word);
/* A set of ASCII characters. Asking strchr of each byte took a third of the time of reading. */
struct separators {
    uint64_t low, high;
};

/* For a constant string, the compiler works this out. */
static inline struct separators separators_of(const char *characters)
{
    struct separators set = {1, 0};
    for (; *characters; characters++) {
        uint64_t bit = UINT64_C(1) << (*characters & 63);
        set.low |= *characters & 64 ? 0 : bit;
        set.high |= *characters & 64 ? bit : 0;
    }
    return set;
}

bool text_take_between(struct text *rest, struct separators set, struct text *token);

/* The next run of characters that are not among the ASCII `separators`. If a space is one of them,
 * so is a no-break space, which text copied from a web page has in its place. */
static inline bool text_take_token(struct text *rest, const char *separators, struct text *token)
{
    return text_take_between(rest, separators_of(separators), token);
}

/* Takes all the separators at the front. */
void text_skip(struct text *rest, const char *separators);
bool text_take_wide_character(struct text *rest, uint32_t *character);

static inline bool text_take_prefix(struct text *rest, const char *prefix)
{
    size_t size = strlen(prefix);
    if (text_size(*rest) < size || memcmp(rest->start, prefix, size) != 0)
        return false;
    rest->start += size;
    return true;
}

static inline bool text_take_character(struct text *rest, uint32_t *character)
{
    if (text_is_empty(*rest))
        return false;
    if (*rest->start & 0x80)
        return text_take_wide_character(rest, character);
    *character = (uint32_t)*rest->start++;
    return true;
}

/* Splits "key: value" or "key = value", trimming both. */
bool text_split_setting(struct text line, struct text *key, struct text *value);

/* Digits only. A number past 64 bits reads as UINT64_MAX, for the caller's range check. */
bool text_to_number(struct text text, uint64_t *value);
/* strtod, whatever locale the program has set. */
double read_real(const char *string, const char **end);
/* Such as 0.5 or 1e-05, without a sign. Negative if it is none. */
double text_to_decimal(struct text text);
/* A whole number as a spreadsheet may write it: 2, 2.0 or 2E+00. */
bool text_to_whole(struct text text, uint64_t *value);
/* HxW. */
bool text_to_size(struct text text, uint64_t *height, uint64_t *width);

/* In decimal, and much faster than printing it. */
enum { NUMBER_SIZE = 24 };
struct text text_of_number(char digits[NUMBER_SIZE], int64_t number);

size_t text_character_count(struct text text);

/* Always null-terminated once something is written. `struct buffer b = {.scope = s}` is empty. */
struct buffer {
    struct scope *scope;
    ARRAY(char) bytes;
};

void buffer_add(struct buffer *buffer, struct text text);
void buffer_add_string(struct buffer *buffer, const char *string);
void buffer_add_character(struct buffer *buffer, uint32_t character);
/* The user's text, with a space for each character that would break a line or steer a terminal. */
void buffer_add_printable(struct buffer *buffer, struct text text);

/* All output passes through this. It writes each control character but a tab or a line end as
 * \u001B, which is also JSON's spelling, and then turns each OWN_ESCAPE into ESC. */
void buffer_escape_controls(struct buffer *buffer);
/* Stands for ESC in our own colour codes until then. No UTF-8 has this byte. */
#define OWN_ESCAPE "\xFF"
/* Undoes that spelling, for the control characters alone. */
struct text text_unescape_controls(struct scope *scope, struct text text);

void buffer_add_number(struct buffer *buffer, int64_t number);
void buffer_truncate(struct buffer *buffer, size_t size);
void buffer_repeat(struct buffer *buffer, char byte, size_t count);
void buffer_print(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_print_list(struct buffer *buffer, const char *format, va_list arguments);
struct text buffer_text(const struct buffer *buffer);
const char *buffer_string(const struct buffer *buffer);

/* "s" unless the count is 1. */
const char *plural(uint64_t count);

/* A formatted string that lives in the scope. */
const char *scope_print(struct scope *scope, const char *format, ...) PRINTF_LIKE(2);

#endif
