#include "messages.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

void say(const char *format, ...)
{
    char line[2 * FILENAME_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (unsigned char *at = (unsigned char *)line, before = 0; *at; before = *at++) {
        /* A C1 control is two bytes in UTF-8, and one in Latin-1. */
        bool is_c1 = (*at == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) ||
                     (*at >= 0x80 && *at < 0xA0 && before < 0x80);
        if (*at < ' ' || *at == 0x7F || is_c1)
            *at = '?';
    }
    fprintf(stderr, "%s\n", line);
}
