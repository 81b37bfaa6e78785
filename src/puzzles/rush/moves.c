#include "puzzles/rush/moves.h"

#include <inttypes.h>
#include <string.h>

#include "io/csv.h"
#include "io/word_wrap.h"

static const char SEPARATORS[] = " \t,;\"'[]";
static const char EXPECTED[] = "expected a move such as B+2, C-1 or CL1, not \"%.*s\"";

static const char WAY_LETTERS[] = "lrud";

enum { USUAL_MOVES = 64 };

struct move_reader {
    struct scope *scope;
    const struct board *board;
    const struct source *source;
    move_array *moves;
    struct fault fault;
    uint32_t
        lettered[64]; /* by an ASCII letter's low bits: its car + 1, or 0 if that is not known */
};

static bool parse_distance(struct text text, int32_t *distance)
{
    /* Word processors turn a minus into one of two other dashes. */
    bool negative = text_take_prefix(&text, "-") || text_take_prefix(&text, "−") ||
                    text_take_prefix(&text, "–");
    uint64_t cells;
    if (!negative)
        text_take_prefix(&text, "+");
    if (!text_to_whole(text, &cells))
        return false;
    *distance = (int32_t)MIN(cells, MAX_RUSH_SIDE) * (negative ? -1 : 1);
    return true;
}

/* "B+2", or ThinkFun's "BD2". */
static bool parse_word(struct text word, struct written_move *move)
{
    const char *sign = word.end;
    while (sign > word.start && is_digit((unsigned char)sign[-1]))
        sign--;
    if (sign == word.start)
        return false;
    do
        sign--;
    while (sign > word.start && (*sign & 0xC0) == 0x80);
    const char *way =
        is_ascii_letter((unsigned char)*sign) ? strchr(WAY_LETTERS, *sign | 0x20) : NULL;
    bool has_way = way != NULL;
    *move = (struct written_move){{word.start, sign},
                                  .way = has_way ? (enum way)(way - WAY_LETTERS) : WAY_SIGNED};
    if (sign == word.start ||
        !parse_distance((struct text){sign + has_way, word.end}, &move->distance))
        return false;
    move->distance *= move->way == WAY_LEFT || move->way == WAY_UP ? -1 : 1;
    return true;
}

bool take_move(struct text *rest, struct text word, struct written_move *move)
{
    static const char *const ways[] = {"left", "right", "up", "down"};
    word.end -= word.end[-1] == '.' && text_size(word) > 1;
    if (parse_word(word, move))
        return true;
    struct text after = *rest, way, count;
    uint64_t cells;
    *move = (struct written_move){word, 1};
    text_take_token(&after, SEPARATORS, &way);
    while (move->way < WAY_SIGNED && !text_is_name(way, ways[move->way]))
        move->way++;
    if (move->way == WAY_SIGNED)
        return false;
    *rest = after;
    if (text_take_token(&after, SEPARATORS, &count) && text_to_whole(count, &cells)) {
        move->distance = (int32_t)MIN(cells, MAX_RUSH_SIDE);
        *rest = after;
    }
    move->distance *= move->way == WAY_LEFT || move->way == WAY_UP ? -1 : 1;
    return true;
}

const char *resolve_move(struct scope *scope, const struct board *board,
                         struct written_move written, struct move *move)
{
    *move = (struct move){car_named(board, written.name), written.distance};
    if (move->car == NO_ID)
        move->car = car_named(board, text_unescape_controls(scope, written.name));
    if (move->car == NO_ID)
        return scope_print(scope, "there is no car %.*s", TEXT_ARGUMENTS(written.name));
    bool vertical = board->pieces.items[move->car].vertical;
    if (written.way != WAY_SIGNED && vertical != (written.way >= WAY_UP))
        return scope_print(scope, "car %.*s slides only %s", TEXT_ARGUMENTS(written.name),
                           vertical ? "up and down" : "left and right");
    return NULL;
}

int32_t distance_to_exit(const struct board *board, int64_t position, int32_t distance)
{
    int64_t gap = goal_position(board) - position,
            length = board->pieces.items[board->target].length;
    bool is_far = board->exit == SIDE_RIGHT || board->exit == SIDE_BOTTOM;
    return !board->frame && distance == gap + (is_far ? length : -length) ? (int32_t)gap : distance;
}

static void add_move(struct move_reader *reader, struct written_move written)
{
    struct move move;
    scope_tick(reader->scope, 20);
    if (reader->fault.message)
        return;
    const char *fault = resolve_move(reader->scope, reader->board, written, &move);
    if (fault)
        reader->fault = (struct fault){
            move.car == NO_ID ? FAULT_UNKNOWN_SYMBOL : FAULT_ILLEGAL_MOVE,
            scope_print(reader->scope, "move %zu: %s", reader->moves->count + 1, fault)};
    else
        ARRAY_PUSH(reader->scope, *reader->moves, move);
}

/* Takes the moves at the front that are written just as "B+2 " is. Nearly all are, and the general
 * way, which gets whatever is left, is much slower. */
static void take_short_moves(struct move_reader *reader, struct text *line)
{
    for (; text_size(*line) >= 3 && !reader->fault.message;
         line->start += MIN(text_size(*line), 4)) {
        const char *at = line->start;
        if (!is_ascii_letter((unsigned char)at[0]) || ((at[1] != '+') & (at[1] != '-')) ||
            !is_digit((unsigned char)at[2]) || (text_size(*line) > 3 && at[3] != ' '))
            return;
        uint32_t *known = &reader->lettered[at[0] & 63];
        if (!*known)
            *known = car_named(reader->board, (struct text){at, at + 1}) + 1;
        if (!*known)
            return;
        int32_t sign = 1 - 2 * (at[1] == '-');
        ARRAY_PUSH(reader->scope, *reader->moves, (struct move){*known - 1, sign * (at[2] - '0')});
        scope_tick(reader->scope, 5);
    }
}

static bool has_read_any(const struct move_reader *reader)
{
    return reader->moves->count || reader->fault.message;
}

/* Returns false at a word that is no move, which it leaves in `word`. A label such as "Sol:" may
 * come before the first move, and a full stop after any. */
static bool read_words(struct move_reader *reader, struct text line, struct text *word)
{
    struct text after = line, label;
    if (!has_read_any(reader) && text_contains(line, ':') &&
        text_take_token(&after, ":#", &label) && text_take_prefix(&after, ":") &&
        text_is_among(text_trim(label), "sol solution moves answer"))
        line = after;
    take_short_moves(reader, &line);
    for (struct written_move move;
         text_take_token(&line, SEPARATORS, word) && *word->start != '#';) {
        if (take_move(&line, *word, &move))
            add_move(reader, move);
        else if (!text_is_name(*word, "."))
            return false;
    }
    return true;
}

static void read_json(struct move_reader *reader, const struct document *document)
{
    const json_t *root = document->root;
    if (!json_is_array(root) && !json_is_string(root))
        DOCUMENT_FAIL(reader->scope, document, root, "a solution must be an array of moves");
    for (size_t i = 0; i < (json_is_string(root) ? 1 : json_array_size(root)); i++) {
        const json_t *move = json_is_string(root) ? root : json_array_get(root, i);
        struct text word;
        if (!read_words(reader, document_string(reader->scope, document, move, "a move"), &word))
            DOCUMENT_FAIL(reader->scope, document, move, EXPECTED, TEXT_ARGUMENTS(word));
    }
}

/* Several words, or a heading. A line with a move in it is none, and nor is one that has a car and
 * a number, which is rather a move in a notation that we do not know. */
static bool cannot_be_moves(const struct board *board, struct text line)
{
    size_t words = 0;
    bool has_car = false, has_number = false;
    struct written_move move;
    for (struct text rest = line, word; text_take_token(&rest, SEPARATORS, &word); words++) {
        if (take_move(&rest, word, &move) &&
            (move.way == WAY_SIGNED || car_named(board, move.name) != NO_ID))
            return false;
        bool is_number = parse_distance(word, &move.distance);
        has_car |= (car_named(board, word) != NO_ID && (!is_number || words == 0)) ||
                   (words == 0 && text_size(word) == 1);
        has_number |= is_number && words > 0;
    }
    return !(has_number && has_car) && has_title_shape(line, words);
}

/* Text with no move in it is no list of no moves, unless `solve` wrote it. */
static void read_list(struct move_reader *reader, struct text rest)
{
    struct text line, word, title = {0};
    bool is_ours = false;
    for (int titles = 0; text_take_content_line(&rest, &line);) {
        if (!has_read_any(reader) && is_result_heading(line)) {
            is_ours = true;
        } else if (!has_read_any(reader) && titles++ < MAX_TITLE_LINES &&
                   cannot_be_moves(reader->board, line)) {
            title = title.start ? title : line;
        } else if (!read_words(reader, line, &word)) {
            SOURCE_FAIL(reader->scope, reader->source, word.start, EXPECTED, TEXT_ARGUMENTS(word));
        }
    }
    if (title.start && !is_ours && !has_read_any(reader))
        SOURCE_FAIL(reader->scope, reader->source, title.start,
                    "there are no moves here: "
                    "expected one such as B+2, C-1 or CL1, not \"%.*s\"",
                    TEXT_ARGUMENTS(title));
}

/* On ThinkFun's cards the target's last move goes on until it has left the board. */
static void stop_at_exit(const struct board *board, move_array *moves)
{
    if (moves->count == 0 || ARRAY_LAST(*moves).car != board->target)
        return;
    int64_t position = board->pieces.items[board->target].position;
    for (size_t i = 0; i + 1 < moves->count; i++)
        position += moves->items[i].car == board->target ? moves->items[i].distance : 0;
    int32_t *distance = &ARRAY_LAST(*moves).distance, written = *distance;
    *distance = distance_to_exit(board, position, written);
    moves->count -= written && !*distance;
}

static void read_table(struct move_reader *reader, struct csv *table)
{
    for (struct text fields[2]; csv_take_row(table, fields);) {
        int32_t distance;
        if (!parse_distance(fields[1], &distance))
            SOURCE_FAIL(reader->scope, reader->source, fields[1].start,
                        "a move must be a whole number of cells, not \"%.*s\"",
                        TEXT_ARGUMENTS(fields[1]));
        add_move(reader, (struct written_move){csv_unguarded(fields[0]), distance, WAY_SIGNED});
    }
}

struct fault moves_read(struct scope *scope, const struct board *board,
                        const struct attachment *attachment, move_array *moves)
{
    static const char *const headings[] = {"car", "move", NULL};
    struct move_reader reader = {scope, board, attachment->source, moves};
    struct csv table;
    ARRAY_RESERVE(scope, *moves, USUAL_MOVES);
    const struct document *document = attachment_only_solution(scope, attachment);
    if (document)
        read_json(&reader, document);
    else if (strcasestr(attachment->text.start, "move") &&
             csv_open(&table, attachment->text, headings) == 2)
        read_table(&reader, &table);
    else
        read_list(&reader, attachment->text);
    if (!reader.fault.message)
        stop_at_exit(board, moves);
    return reader.fault;
}

void write_move(struct buffer *out, const struct board *board, struct move move)
{
    buffer_add(out, car_name(board, move.car));
    buffer_add_string(out, move.distance < 0 ? "" : "+");
    buffer_add_number(out, move.distance);
}

void report_costs(struct report *report, move_array moves)
{
    uint64_t count = moves_cost(moves, METRIC_MOVES), steps = moves_cost(moves, METRIC_STEPS);
    report_number(report, "moves", (int64_t)count);
    report_number(report, "steps", (int64_t)steps);
    report_headline(report, " in %" PRIu64 " move%s (%" PRIu64 " step%s)", count, plural(count),
                    steps, plural(steps));
}

void report_moves(struct report *report, const char *name, const struct board *board,
                  move_array moves)
{
    json_t *list = report_is_json(report) ? report_array(report, name) : NULL;
    struct buffer word = {.scope = report->scope};
    struct word_wrap word_wrap = {&report->body};
    for (size_t i = 0; i < moves.count; i++) {
        word.bytes.count = 0;
        write_move(&word, board, moves.items[i]);
        if (list)
            json_push(report->scope, list, json_of_text(buffer_text(&word)));
        else
            word_wrap_add(&word_wrap, buffer_text(&word));
    }
    word_wrap_end(&word_wrap);
}
