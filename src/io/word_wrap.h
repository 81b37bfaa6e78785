/* Writes words in indented lines that fit a terminal. */
#ifndef IO_WORD_WRAP_H
#define IO_WORD_WRAP_H

#include "io/text.h"

enum { LINE_WIDTH = 78 };

struct wrapper {
    struct buffer *out;
    size_t width; /* of the line so far */
};

static inline void wrapper_end(struct wrapper *wrapper)
{
    buffer_add_string(wrapper->out, wrapper->width ? "\n" : "");
    wrapper->width = 0;
}

static inline void wrapper_add(struct wrapper *wrapper, struct text word)
{
    if (wrapper->width + text_size(word) >= LINE_WIDTH)
        wrapper_end(wrapper);
    buffer_add_string(wrapper->out, wrapper->width ? " " : "  ");
    buffer_add(wrapper->out, word);
    wrapper->width += text_size(word) + 1;
}

#endif
