/* Cutting a JSON file into its puzzles or results, without parsing them. */
#ifndef API_INPUT_JSON_H
#define API_INPUT_JSON_H

#include "core/json.h"

/* The JSON values of a text: one, several in a row, or the members of an array. */
void input_split_json(struct scope *scope, const struct source *source, struct text text,
                      text_array *values);

#endif
