/* Cutting a JSON file into its puzzles or results, without parsing them. */
#ifndef API_INPUT_JSON_SPLIT_H
#define API_INPUT_JSON_SPLIT_H

#include "framework/options.h"
#include "io/json.h"

/* Whether an object is itself one of the things wanted, and so no pack of them. */
typedef bool json_item_test(const struct options *options, struct text object);

/* The JSON values of a text: one, several in a row, or the members of an array. */
void input_split_json(struct scope *scope, const struct source *source, struct text text,
                      json_item_test *is_item, const struct options *options, text_array *values);

#endif
