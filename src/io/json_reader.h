/* JSON text to jansson's values. jansson's own parser cannot be stopped or held to a budget, and
 * when an allocation fails it drops characters or blames the text. */
#ifndef IO_JSON_READER_H
#define IO_JSON_READER_H

#include <jansson.h>

#include "io/source.h"

/* `text` is part of the source, and must be one value. The scope owns the result. */
json_t *json_read(struct scope *scope, const struct source *source, struct text text);

#endif
