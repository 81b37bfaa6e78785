/* Writes words in indented lines that fit a terminal. */
#ifndef IO_WORD_WRAP_H
#define IO_WORD_WRAP_H

#include "io/text.h"

enum { LINE_WIDTH = 78 };

struct word_wrap {
    struct buffer *out;
    size_t width; /* of the line so far */
};

static inline void word_wrap_end(struct word_wrap *word_wrap)
{
    buffer_add_string(word_wrap->out, word_wrap->width ? "\n" : "");
    word_wrap->width = 0;
}

static inline void word_wrap_add(struct word_wrap *word_wrap, struct text word)
{
    if (word_wrap->width + text_size(word) >= LINE_WIDTH)
        word_wrap_end(word_wrap);
    buffer_add_string(word_wrap->out, word_wrap->width ? " " : "  ");
    buffer_add(word_wrap->out, word);
    word_wrap->width += text_size(word) + 1;
}

#endif
