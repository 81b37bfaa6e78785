#include "io/text.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { QUOTED_BYTES = 80, MAX_DECIMAL_BYTES = 400, REPLACEMENT_CHARACTER = 0xFFFD };

static bool is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

int text_quotable_length(struct text text)
{
    size_t length = MIN(text_size(text), QUOTED_BYTES);
    while (length < text_size(text) && is_continuation(text.start[length]))
        length++;
    return (int)length;
}

struct text text_copy(struct scope *scope, struct text text)
{
    const char *start = scope_string(scope, text.start, text_size(text));
    return (struct text){start, start + text_size(text)};
}

bool text_equals(struct text a, struct text b)
{
    return text_size(a) == text_size(b) &&
           (text_is_empty(a) || memcmp(a.start, b.start, text_size(a)) == 0);
}

bool is_letter(uint32_t character)
{
    if (character < 0x80)
        return is_ascii_letter(character);
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

int hex_digit_value(uint32_t character)
{
    if (is_digit(character))
        return (int)character - '0';
    uint32_t letter = (character | 0x20) - 'a';
    return letter < 6 ? (int)letter + 10 : -1;
}

static bool is_blank(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool is_no_break_space(const char *bytes)
{
    return bytes[0] == '\xC2' && bytes[1] == '\xA0';
}

struct text text_trim_end(struct text text)
{
    for (;;) {
        if (text.start < text.end && is_blank(text.end[-1]))
            text.end--;
        else if (text_size(text) >= 2 && is_no_break_space(text.end - 2))
            text.end -= 2;
        else
            return text;
    }
}

struct text text_trim(struct text text)
{
    for (;;) {
        if (text.start < text.end && is_blank(*text.start))
            text.start++;
        else if (text_size(text) >= 2 && is_no_break_space(text.start))
            text.start += 2;
        else
            return text_trim_end(text);
    }
}

static int fold(char byte)
{
    if (byte == '-' || byte == '_')
        return ' ';
    return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte;
}

bool text_is_name(struct text text, const char *name)
{
    for (; text.start < text.end && *name; text.start++, name++)
        if (fold(*text.start) != fold(*name))
            return false;
    return text_is_empty(text) && !*name;
}

bool text_is_among(struct text text, const char *words)
{
    for (struct text rest = text_of(words), word; text_take_word(&rest, &word);)
        if (text_size(word) == text_size(text) &&
            strncasecmp(word.start, text.start, text_size(text)) == 0)
            return true;
    return false;
}

bool text_contains(struct text text, char character)
{
    return !text_is_empty(text) && memchr(text.start, character, text_size(text));
}

bool text_has_control(struct text text)
{
    for (uint32_t character; text_take_character(&text, &character);)
        if (is_control(character))
            return true;
    return false;
}

const char *text_find(struct text text, const char *string)
{
    return text_is_empty(text) ? NULL : memmem(text.start, text_size(text), string, strlen(string));
}

bool text_take_line(struct text *rest, struct text *line)
{
    if (text_is_empty(*rest))
        return false;
    const char *newline = memchr(rest->start, '\n', text_size(*rest));
    *line = (struct text){rest->start, newline ? newline : rest->end};
    rest->start = newline ? newline + 1 : rest->end;
    return true;
}

bool text_starts_comment(struct text text)
{
    return text_take_prefix(&text, "#") || text_take_prefix(&text, "```");
}

bool text_take_content_line(struct text *rest, struct text *line)
{
    while (text_take_line(rest, line)) {
        *line = text_trim(*line);
        if (!text_is_empty(*line) && !text_starts_comment(*line))
            return true;
    }
    return false;
}

/* In bytes, or 0 if the text does not start with one. */
static inline size_t separator_size(const char *at, const char *end, struct separators set)
{
    if (!(*at & 0x80))
        return (*at & 64 ? set.high : set.low) >> (*at & 63) & 1;
    return end - at >= 2 && is_no_break_space(at) && (set.low >> ' ' & 1) ? 2 : 0;
}

static inline const char *past_separators(struct text text, struct separators set)
{
    for (size_t size;
         text.start < text.end && (size = separator_size(text.start, text.end, set)) > 0;)
        text.start += size;
    return text.start;
}

void text_skip(struct text *rest, const char *separators)
{
    rest->start = past_separators(*rest, separators_of(separators));
}

bool text_take_between(struct text *rest, struct separators set, struct text *token)
{
    const char *start = past_separators(*rest, set), *at = start, *end = rest->end;
    while (at < end && !separator_size(at, end, set))
        at++;
    *token = (struct text){start, at};
    rest->start = at;
    return at > start;
}

bool text_take_word(struct text *rest, struct text *word)
{
    return text_take_token(rest, " \t\n", word);
}

bool text_take_wide_character(struct text *rest, uint32_t *character)
{
    utf8proc_int32_t decoded;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)rest->start,
                                             (utf8proc_ssize_t)text_size(*rest), &decoded);
    *character = size > 0 ? (uint32_t)decoded : REPLACEMENT_CHARACTER;
    rest->start += size > 0 ? size : 1;
    return true;
}

bool text_split_setting(struct text line, struct text *key, struct text *value)
{
    for (const char *at = line.start; at < line.end; at++) {
        if (*at == ':' || *at == '=') {
            *key = text_trim((struct text){line.start, at});
            *value = text_trim((struct text){at + 1, line.end});
            return true;
        }
    }
    return false;
}

bool text_to_number(struct text text, uint64_t *value)
{
    *value = 0;
    for (const char *at = text.start; at < text.end; at++) {
        if (!is_digit((unsigned char)*at))
            return false;
        if (__builtin_mul_overflow(*value, (uint64_t)10, value) ||
            __builtin_add_overflow(*value, (uint64_t)(*at - '0'), value))
            *value = UINT64_MAX;
    }
    return !text_is_empty(text);
}

double read_real(const char *string, const char **end)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    double real = strtod_l(string, (char **)end, plain);
    freelocale(plain);
    return real;
}

double text_to_decimal(struct text text)
{
    char string[MAX_DECIMAL_BYTES + 1];
    const char *end;
    snprintf(string, sizeof string, "%.*s", (int)MIN(text_size(text), sizeof string), text.start);
    /* strtod would also take a sign, "inf" and "0x1". */
    if (!strspn(string, "0123456789.") || strspn(string, "0123456789.eE+-") != text_size(text))
        return -1;
    double real = read_real(string, &end);
    return *end || isinf(real) ? -1 : real;
}

bool text_to_whole(struct text text, uint64_t *value)
{
    if (text_to_number(text, value))
        return true;
    double real = text_to_decimal(text);
    *value = real >= 0 && real < 1e15 ? (uint64_t)(real + 0.5) : 0;
    return real >= 0 && real - (double)*value < 1e-9 && (double)*value - real < 1e-9;
}

bool text_to_size(struct text text, uint64_t *height, uint64_t *width)
{
    for (struct text rest = text; rest.start < rest.end; rest.start++) {
        struct text first = {text.start, rest.start};
        if (text_take_prefix(&rest, "x") || text_take_prefix(&rest, "X") ||
            text_take_prefix(&rest, "×"))
            return text_to_number(text_trim(first), height) &&
                   text_to_number(text_trim(rest), width);
    }
    return false;
}

size_t text_character_count(struct text text)
{
    size_t count = 0;
    for (const char *at = text.start; at < text.end; at++)
        count += !is_continuation(*at);
    return count;
}

/* Makes the buffer `size` bytes longer, and returns where they go. */
static char *extend(struct buffer *buffer, size_t size)
{
    ARRAY_RESERVE(buffer->scope, buffer->bytes, buffer->bytes.count + size + 1);
    char *room = buffer->bytes.items + buffer->bytes.count;
    buffer->bytes.count += size;
    room[size] = '\0';
    return room;
}

void buffer_add(struct buffer *buffer, struct text text)
{
    if (!text_is_empty(text))
        memcpy(extend(buffer, text_size(text)), text.start, text_size(text));
}

void buffer_add_string(struct buffer *buffer, const char *string)
{
    buffer_add(buffer, text_of(string));
}

void buffer_add_character(struct buffer *buffer, uint32_t character)
{
    char bytes[4];
    utf8proc_ssize_t size =
        utf8proc_encode_char((utf8proc_int32_t)character, (utf8proc_uint8_t *)bytes);
    buffer_add(buffer, (struct text){bytes, bytes + size});
}

void buffer_add_printable(struct buffer *buffer, struct text text)
{
    for (uint32_t character; text_take_character(&text, &character);)
        buffer_add_character(buffer, is_control(character) ? ' ' : character);
}

/* Up to the first byte that buffer_escape_controls has to change. */
static struct text take_plain(struct text *rest)
{
    const unsigned char *at = (const unsigned char *)rest->start;
    while ((const char *)at < rest->end &&
           (*at - 0x20U < 0x5F || *at == '\n' || *at == '\t' ||
            (*at > 0x7F && *at < 0xFF && (*at != 0xC2 || at[1] >= 0xA0))))
        at++;
    struct text plain = {rest->start, (const char *)at};
    rest->start = plain.end;
    return plain;
}

void buffer_escape_controls(struct buffer *buffer)
{
    struct text rest = buffer_text(buffer), plain = take_plain(&rest);
    if (text_is_empty(rest))
        return;
    struct buffer safe = {.scope = buffer->scope};
    for (uint32_t control; buffer_add(&safe, plain), !text_is_empty(rest);
         plain = take_plain(&rest))
        if (text_take_prefix(&rest, OWN_ESCAPE))
            buffer_add_string(&safe, "\033");
        else if (text_take_character(&rest, &control))
            buffer_print(&safe, "\\u%04X", control);
    scope_free(buffer->scope, buffer->bytes.items);
    *buffer = safe;
}

struct text text_unescape_controls(struct scope *scope, struct text text)
{
    struct buffer plain = {.scope = scope};
    for (uint32_t character; text_take_character(&text, &character);) {
        struct text digits = text;
        if (character == '\\' && text_take_prefix(&digits, "u00") && text_size(digits) >= 2) {
            int high = hex_digit_value((unsigned char)digits.start[0]),
                low = hex_digit_value((unsigned char)digits.start[1]);
            if (MIN(high, low) >= 0 && is_control((uint32_t)(high * 16 + low))) {
                character = (uint32_t)(high * 16 + low);
                text.start = digits.start + 2;
            }
        }
        buffer_add_character(&plain, character);
    }
    return buffer_text(&plain);
}

void buffer_truncate(struct buffer *buffer, size_t size)
{
    if (size < buffer->bytes.count)
        buffer->bytes.items[buffer->bytes.count = size] = '\0';
}

void buffer_repeat(struct buffer *buffer, char byte, size_t count)
{
    memset(extend(buffer, count), byte, count);
}

void buffer_print_list(struct buffer *buffer, const char *format, va_list arguments)
{
    char short_text[128];
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(short_text, sizeof short_text, format, again);
    va_end(again);
    if (size < sizeof short_text)
        buffer_add(buffer, (struct text){short_text, short_text + size});
    else
        vsnprintf(extend(buffer, size), size + 1, format, arguments);
}

void buffer_print(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_string(const struct buffer *buffer)
{
    return buffer->bytes.count ? buffer->bytes.items : "";
}

struct text buffer_text(const struct buffer *buffer)
{
    const char *start = buffer_string(buffer);
    return (struct text){start, start + buffer->bytes.count};
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

const char *scope_print(struct scope *scope, const char *format, ...)
{
    struct buffer buffer = {.scope = scope};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&buffer, format, arguments);
    va_end(arguments);
    return buffer_string(&buffer);
}

struct text text_of_number(char digits[NUMBER_SIZE], int64_t number)
{
    char *start = digits + NUMBER_SIZE;
    uint64_t left = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--start = (char)('0' + left % 10);
    while (left /= 10);
    if (number < 0)
        *--start = '-';
    return (struct text){start, digits + NUMBER_SIZE};
}

void buffer_add_number(struct buffer *buffer, int64_t number)
{
    char digits[NUMBER_SIZE];
    buffer_add(buffer, text_of_number(digits, number));
}
