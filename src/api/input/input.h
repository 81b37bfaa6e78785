/* An input file: loaded, recognised, and cut into one entry for each puzzle. Entries are parsed
 * later, each by the thread that works on it. */
#ifndef API_INPUT_INPUT_H
#define API_INPUT_INPUT_H

#include "api/input/file.h"
#include "api/input/json_split.h"
#include "framework/puzzle_type.h"

struct loaded_input {
    struct source source;
    struct failure failure; /* if it could not be loaded: its one entry is this */
    /* Both are null for JSON, where each entry names its own. */
    const struct puzzle_type *type;
    const struct format *format;
    text_array entries;
    struct text stray_setting; /* above the line that names the type, so part of the title */
};

/* Never fails on bad input, but records the failure. */
void input_load(struct scope *scope, const struct options *options, const struct input *input,
                struct loaded_input *loaded);

/* Parses an entry. `reading` has its scope, options and messages set; `type` is set as soon as
 * it is known. */
void *input_parse(const struct loaded_input *loaded, size_t index, struct reading *reading,
                  const struct puzzle_type **type);

/* The type that an entry has or names, without parsing it; or null. */
const struct puzzle_type *input_entry_type(const struct loaded_input *loaded,
                                           const struct options *options, size_t index);

#endif
