/* Lays the pictures of many puzzles out on A4 pages, with the answers on pages of their own. */
#ifndef API_BATCH_WORKSHEET_H
#define API_BATCH_WORKSHEET_H

#include "api/result.h"
#include "base/runtime/scope.h"

struct worksheet;

struct worksheet *worksheet_new(struct scope *scope, size_t count, struct outlet outlet);

/* Takes the JSON results of `render`, and passes on only their messages. */
gadgetry_receiver worksheet_receive;

/* Gives the receiver the whole, as one result, unless no puzzle could be drawn. */
void worksheet_deliver(struct worksheet *worksheet, struct scope *scope);

#endif
