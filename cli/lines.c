#include "lines.h"

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* A unit of UTF-16 takes up to three bytes in UTF-8. */
enum { MAX_LINE_BYTES = 1 << 20, GROWTH = 3 };

static const char UTF8_MARK[] = "\xEF\xBB\xBF";

static char *fail(struct lines *lines, const char *cause)
{
    fprintf(stderr, "-:%zu:1: %s\n", lines->count, cause);
    lines->has_failed = true;
    return NULL;
}

/* Adds the next unit's bytes at `into`, and returns its value. */
static int take_unit(const struct lines *lines, char *into)
{
    int first = getchar(), second = lines->is_wide && first != EOF ? getchar() : 0;
    into[0] = (char)first;
    into[1] = (char)second;
    if (first == EOF || second == EOF)
        return EOF;
    return lines->is_big_endian ? first << 8 | second : second << 8 | first;
}

static char *from_utf16(struct lines *lines, char *bytes, size_t size)
{
    static char text[GROWTH * MAX_LINE_BYTES / 2 + 1];
    char *end = text;
    size_t room = sizeof text - 1;
    iconv_t converter = iconv_open("UTF-8", lines->is_big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter != -1) {
        iconv(converter, &bytes, &size, &end, &room);
        iconv_close(converter);
    }
    *end = '\0';
    return size ? fail(lines, "the line cannot be read as UTF-16; save it as UTF-8") : text;
}

char *lines_next(struct lines *lines)
{
    static char bytes[MAX_LINE_BYTES + 2];
    size_t size = 0;
    int unit;
    lines->count++;
    while ((unit = take_unit(lines, bytes + size)) != EOF) {
        bool ends_pair = unit == '\n' && lines->after_return;
        lines->after_return = unit == '\r';
        if (ends_pair)
            continue;
        if (unit == '\n' || unit == '\r')
            break;
        if (unit == 0)
            return fail(lines, "the line is not text: it has a null byte; save it as UTF-8");
        if (size == MAX_LINE_BYTES)
            return fail(lines, "the line is longer than the limit of 1 MB");
        size += lines->is_wide ? 2 : 1;
        if (lines->count == 1 && !lines->is_wide && size == 2 &&
            (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0)) {
            lines->is_wide = true;
            lines->is_big_endian = *bytes == '\xFE';
            size = 0;
        }
    }
    if (unit == EOF && (size == 0 || ferror(stdin)))
        return NULL;
    if (lines->is_wide)
        return from_utf16(lines, bytes, size);
    bytes[size] = '\0';
    return bytes + (strncmp(bytes, UTF8_MARK, strlen(UTF8_MARK)) == 0 ? strlen(UTF8_MARK) : 0);
}
