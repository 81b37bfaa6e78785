/* The library decodes whole files, but `play` must answer each line before the next is written. So
 * UTF-16 goes through iconv here, as it comes. */
#include "lines.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LINE_BYTES = 1 << 20, UNREADABLE = EOF - 1 };

static const char UTF8_MARK[] = "\xEF\xBB\xBF";

static char *fail(struct lines *lines, const char *cause)
{
    fprintf(stderr, "-:%zu:1: %s\n", lines->count, cause);
    lines->has_failed = true;
    return NULL;
}

/* The next byte of UTF-8. */
static int take_byte(struct lines *lines)
{
    char unread[4];
    for (size_t size = 0; lines->utf16 && lines->next == lines->end;) {
        int byte = getchar();
        if (byte == EOF)
            return EOF;
        unread[size++] = (char)byte;
        char *from = unread;
        size_t room = sizeof lines->character;
        lines->next = lines->end = lines->character;
        if ((intptr_t)lines->utf16 == -1 ||
            (iconv(lines->utf16, &from, &size, &lines->end, &room) == (size_t)-1 &&
             errno != EINVAL))
            return UNREADABLE;
    }
    return lines->utf16 ? (unsigned char)*lines->next++ : getchar();
}

char *lines_next(struct lines *lines)
{
    static char bytes[MAX_LINE_BYTES + 1];
    size_t size = 0;
    int byte;
    lines->count++;
    while ((byte = take_byte(lines)) != EOF) {
        bool ends_pair = byte == '\n' && lines->after_return;
        lines->after_return = byte == '\r';
        if (ends_pair)
            continue;
        if (byte == '\n' || byte == '\r')
            break;
        if (byte == 0)
            return fail(lines, "the line is not text: it has a null byte; save it as UTF-8");
        if (byte == UNREADABLE)
            return fail(lines, "the line cannot be read as UTF-16; save it as UTF-8");
        if (size == MAX_LINE_BYTES)
            return fail(lines, "the line is longer than the limit of 1 MB");
        bytes[size++] = (char)byte;
        if (lines->count == 1 && size == 2 &&
            (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0)) {
            lines->utf16 = iconv_open("UTF-8", *bytes == '\xFE' ? "UTF-16BE" : "UTF-16LE");
            size = 0;
        }
    }
    if (byte == EOF && (size == 0 || ferror(stdin)))
        return NULL;
    bytes[size] = '\0';
    return bytes + (strncmp(bytes, UTF8_MARK, strlen(UTF8_MARK)) == 0 ? strlen(UTF8_MARK) : 0);
}

void lines_close(struct lines *lines)
{
    if (lines->utf16 && (intptr_t)lines->utf16 != -1)
        iconv_close(lines->utf16);
}
