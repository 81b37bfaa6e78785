#include "puzzles/rush/tile/model.h"

#include "puzzles/rush/formats/ascii_board.h"

static uint32_t cell_of(const struct board *board, int32_t row, int32_t column)
{
    assert(row >= 0 && row < board->height && column >= 0 && column < board->width);
    return (uint32_t)(row * board->width + column);
}

/* How many cells lie between this one and the board's edge. */
static int32_t depth_of(const struct board *board, int32_t row, int32_t column)
{
    return MIN(MIN(row, board->height - 1 - row), MIN(column, board->width - 1 - column));
}

static bool is_port(const struct gadget *gadget, int32_t row, int32_t column)
{
    FOR_EACH_PORT (port, &gadget->ports)
        if (port->row == row && port->column == column)
            return true;
    return false;
}

/* Unless it is given, the exit is at the end of the target's lane. */
static void choose_exit(struct gadget *gadget)
{
    const struct board *board = &gadget->board;
    if (gadget->exit.side || board->target == NO_ID)
        return;
    struct piece target = board->pieces.items[board->target];
    int32_t middle = lane_length(board, !target.vertical) / 2, offset = target.lane - middle;
    if (MAX(offset, -offset) < middle - board->frame)
        gadget->exit = (struct port){target.vertical ? SOUTH : EAST, .offset = offset};
}

static void place_port(const struct board *board, struct port *port)
{
    int32_t down = side_down(port->side), across = side_across(port->side),
            inset = port->is_input ? 0 : board->frame;
    port->row = board->height / 2 + (down ? down * (board->height / 2 - inset) : port->offset);
    port->column = board->width / 2 + (across ? across * (board->width / 2 - inset) : port->offset);
}

/* The cell just inside a port is sealed too, so that no car gets further in than the port. For an
 * input beyond the rim, that is a cell of the rim. */
void gadget_set_drawing(struct scope *scope, struct gadget *gadget, const struct board *drawing)
{
    struct board *board = &gadget->board;
    *board = *drawing;
    ARRAY_DETACH(scope, board->pieces);
    board->frame = !gadget->shares_rim;
    board->height += 2 * board->frame;
    board->width += 2 * board->frame;
    for (size_t i = 0; i < board->pieces.count; i++) {
        board->pieces.items[i].lane += board->frame;
        board->pieces.items[i].position += board->frame;
    }
    gadget->has_arrows = picture_style(drawing) == PICTURE_ARROWS;
    for (size_t i = 0; i < gadget->ports.count; i++)
        place_port(board, &gadget->ports.items[i]);
    choose_exit(gadget);
    place_port(board, &gadget->exit);
    for (int32_t row = 0; row < board->height; row++) {
        for (int32_t column = 0; column < board->width; column++) {
            int32_t depth = depth_of(board, row, column);
            if (depth > board->frame || is_port(gadget, row, column))
                continue;
            if (depth < board->frame)
                ARRAY_PUSH(scope, board->pieces, piece_at(row, column, 1, false));
            else if (!gadget->exit.side || row != gadget->exit.row || column != gadget->exit.column)
                ARRAY_PUSH(scope, gadget->sealed, cell_of(board, row, column));
        }
    }
    FOR_EACH_PORT (port, &gadget->ports)
        ARRAY_PUSH(scope, gadget->sealed,
                   cell_of(board, port->row - side_down(port->side),
                           port->column - side_across(port->side)));
}

struct inspection gadget_inspect(struct scope *scope, const struct gadget *gadget,
                                 const struct referee *referee)
{
    const struct board *board = &gadget->board;
    bool *covered = NEW(scope, bool, (size_t)board->height *(size_t)board->width);
    for (uint32_t i = 0; i < board->pieces.count; i++)
        for (struct piece cell = referee_piece(referee, i); cell.length-- > 0; cell.position++)
            covered[cell_of(board, piece_row(cell), piece_column(cell))] = true;
    struct inspection seen = {.leak = NO_ID};
    FOR_EACH_PORT (port, &gadget->ports)
        if (covered[cell_of(board, port->row, port->column)] == port->is_input)
            seen.view |= port->side;
    for (size_t i = gadget->sealed.count; i-- > 0;)
        if (!covered[gadget->sealed.items[i]])
            seen.leak = gadget->sealed.items[i];
    scope_free(scope, covered);
    return seen;
}

const char *breach_words(struct scope *scope, const struct gadget *gadget, struct inspection seen)
{
    const struct board *board = &gadget->board;
    struct buffer words = {.scope = scope};
    if (!claim_allows(gadget, seen.view))
        buffer_print(&words, "the claim is false with %s open",
                     seen.view ? view_words(scope, &gadget->ports, seen.view) : "no port");
    if (seen.leak != NO_ID)
        buffer_print(&words, "%sthe seal leaks at row %d, column %d",
                     words.bytes.count ? ", and " : "",
                     (int32_t)seen.leak / board->width + 1 - board->frame,
                     (int32_t)seen.leak % board->width + 1 - board->frame);
    return words.bytes.count ? buffer_string(&words) : NULL;
}

/* Before any move the frame has no car, so each of its cells is one byte. */
text_array gadget_rows(struct scope *scope, const struct gadget *gadget)
{
    text_array rows = picture_draw_as(scope, &gadget->board, gadget->has_arrows);
    size_t frame = (size_t)gadget->board.frame;
    rows.count -= 2 * frame;
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] =
            (struct text){rows.items[i + frame].start + frame, rows.items[i + frame].end - frame};
    return rows;
}

void report_gadget(struct report *report, const struct gadget *gadget,
                   const struct referee *referee)
{
    struct board board = referee_board(referee);
    text_array rows = picture_draw_as(report->scope, &board, gadget->has_arrows);
    struct buffer line = {.scope = report->scope};
    for (int32_t row = 0; row < board.height; row++) {
        buffer_truncate(&line, 0);
        uint32_t cell;
        for (int32_t column = 0; text_take_character(&rows.items[row], &cell); column++)
            buffer_add_character(
                &line, cell == 'x' && depth_of(&board, row, column) < board.frame ? ' ' : cell);
        struct text shown = text_trim_end(buffer_text(&line));
        if (!text_is_empty(shown))
            report_print(report, "  %.*s\n", (int)text_size(shown), shown.start);
    }
}
