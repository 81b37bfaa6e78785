/* What people put above a file's data. Only a format's reader can tell most titles from its own
 * lines; this has the part that does not depend on the format. */
#ifndef IO_TITLE_LINES_H
#define IO_TITLE_LINES_H

#include "io/text.h"

/* How many lines of title may stand above a file's data. */
enum { MAX_TITLE_LINES = 5 };

/* The text after what no format could take for data: an underlined title, or the line with which
 * a spreadsheet names its separator. */
struct text past_title(struct text text);

bool has_lower_case(struct text text);

/* One word, in lower case but for its first letter. */
bool is_capitalised(struct text word);

/* Several words, with a capital and with a run of small letters among them. */
bool is_prose(struct text line);

/* Whether the line has the shape "key: value", with one word for its key. */
bool looks_like_setting(struct text line);

#endif
