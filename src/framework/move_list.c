#include "framework/move_list.h"

#include <string.h>

enum { MAX_LISTED_MOVES = 1000000, MAX_LISTED_MEGABYTES = 256 };

void move_list_end_move(struct move_list *list)
{
    scope_tick(list->scratch, 20);
    if (++list->count > MAX_LISTED_MOVES)
        PUZZLE_FAIL(list->reading, "there are more legal moves than the limit of %d",
                    MAX_LISTED_MOVES);
    if (list->texts.bytes.count > (size_t)MAX_LISTED_MEGABYTES << 20)
        PUZZLE_FAIL(list->reading, "the legal moves are longer than the limit of %d MB",
                    MAX_LISTED_MEGABYTES);
    buffer_repeat(&list->texts, '\0', 1);
}

const char *const *move_list_finish(const struct move_list *list)
{
    const char **moves = NEW(list->texts.scope, const char *, list->count + 1);
    const char *next = buffer_string(&list->texts);
    for (size_t i = 0; i < list->count; i++, next += strlen(next) + 1)
        moves[i] = next;
    return moves;
}
