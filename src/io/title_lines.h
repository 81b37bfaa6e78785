/* What people put above a file's data. A title is a line above the data that the file's format
 * cannot take for data. Each reader knows only that last part, as a function `cannot_be_...`. */
#ifndef IO_TITLE_LINES_H
#define IO_TITLE_LINES_H

#include "io/text.h"

/* How many lines of title may stand above a file's data. */
enum { MAX_TITLE_LINES = 5 };

/* The text after what no format could take for data: an underlined title, or the line with which
 * a spreadsheet names its separator. */
struct text past_title(struct text text);

/* `rest` is what follows the line. */
typedef bool data_test(struct scope *scope, struct text line, struct text rest);

/* The titles at the front of the text, which is left to start after them. The last line is never
 * one. */
text_array take_titles(struct scope *scope, struct text *text, data_test *cannot_be_data);

/* Several words, or a heading that ends with a colon. The format says how many words it sees. */
static inline bool has_title_shape(struct text line, size_t words)
{
    return words > 1 || line.end[-1] == ':';
}

bool has_lower_case(struct text text);

/* One word, in lower case but for its first letter. */
bool is_capitalised(struct text word);

/* Several words, with a capital and with a run of small letters among them. */
bool is_prose(struct text line);

/* Whether the line has the shape "key: value", with one word for its key. */
bool looks_like_setting(struct text line);

#endif
