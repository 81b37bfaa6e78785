/* An input file: loaded, recognised, and cut into one entry for each puzzle. Entries are parsed
 * later, each by the thread that works on it. */
#ifndef API_INPUT_INPUT_H
#define API_INPUT_INPUT_H

#include "api/input/file.h"
#include "framework/puzzle_type.h"
#include "io/json.h"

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

/* ---- In json_split.c ---- */

/* Whether an object is itself one of the things wanted, and so no pack of them. */
typedef bool json_item_test(const struct options *options, struct text object);

/* The JSON values of a text: one, several in a row, or the members of an array. */
void input_split_json(struct scope *scope, const struct source *source, struct text text,
                      json_item_test *is_item, const struct options *options, text_array *values);

/* ---- In unknown_format.c ---- */

/* Each gives words that follow "it looks like". The first may give null: with `surely`, unless
 * the likeness is strong enough to overrule a format that takes the file for a broken one of its
 * own. `meant` is the type whose members a JSON value has, or null. */
const char *resemblance_of_text(const struct reading *file, bool surely);
const char *resemblance_of_json(struct scope *scope, struct text value,
                                const struct puzzle_type *meant);

/* The type whose name the line nearly is, or null. */
const struct puzzle_type *type_misspelled(struct text line);

_Noreturn void fail_as_unknown(const struct reading *file, const char *resemblance);

#endif
