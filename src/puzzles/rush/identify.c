/* A board's canonical form. Its cars and its walls are sets of places, so names and order are lost.
 */
#include "framework/identity.h"
#include "puzzles/rush/model.h"
#include "puzzles/rush/type.h"

static void write_car(struct buffer *out, struct piece car)
{
    buffer_print(out, "%d,%d,%d,%c", piece_row(car), piece_column(car), car.length,
                 car.vertical ? 'v' : 'h');
}

void identify_rush(struct identity *identity, const void *puzzle)
{
    const struct board *board = puzzle;
    const struct piece *pieces = board->pieces.items;
    struct buffer member = {.scope = identity->scope};
    identity_number(identity, board->height);
    identity_number(identity, board->width);
    identity_text(identity, text_of(side_name(board->exit)));
    identity_number(identity, board->max_moves == NO_MOVE_LIMIT ? -1 : (int64_t)board->max_moves);
    if (board->target != NO_ID)
        write_car(&member, pieces[board->target]);
    identity_text(identity, buffer_text(&member));
    buffer_truncate(&member, 0);
    for (uint32_t car = 0; car < board->car_count; car++) {
        if (car == board->target)
            continue;
        write_car(&member, pieces[car]);
        identity_add_member(identity, &member);
    }
    identity_end_set(identity);
    for (size_t wall = board->car_count; wall < board->pieces.count; wall++) {
        buffer_print(&member, "%d,%d", piece_row(pieces[wall]), piece_column(pieces[wall]));
        identity_add_member(identity, &member);
    }
    identity_end_set(identity);
}

/* No move takes a car out of its lane or past another, so the boards of a cluster share this. */
void identify_lanes(struct identity *identity, const void *puzzle)
{
    const struct board *board = puzzle;
    const struct piece *pieces = board->pieces.items, *end = pieces + board->pieces.count;
    struct buffer member = {.scope = identity->scope};
    for (const struct piece *piece = pieces; piece < end; piece++) {
        int32_t place = piece->length == 1 ? piece->position : 0; /* among the cars of its lane */
        for (const struct piece *car = pieces; piece->length > 1 && car < pieces + board->car_count;
             car++)
            place += car->vertical == piece->vertical && car->lane == piece->lane &&
                     car->position < piece->position;
        scope_tick(identity->scope, board->car_count);
        buffer_print(&member, "%d,%d,%d,%d", piece->vertical, piece->lane, place, piece->length);
        identity_add_member(identity, &member);
    }
    identity_end_set(identity);
}
