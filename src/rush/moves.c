#include "rush/moves.h"

#include <inttypes.h>
#include <string.h>

#include "core/table.h"
#include "core/wrapper.h"

static const char SEPARATORS[] = " \t,;\"'[]";
static const char EXPECTED[] = "expected a move such as B+2 or C-1, not \"%.*s\"";

struct move_reader {
    struct scope *scope;
    const struct board *board;
    const struct source *source;
    move_array *moves;
    struct buffer fault;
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

bool parse_move(struct text word, struct text *name, int32_t *distance)
{
    const char *sign = word.end;
    while (sign > word.start && is_digit((unsigned char)sign[-1]))
        sign--;
    if (sign == word.start)
        return false;
    do
        sign--;
    while (sign > word.start && (*sign & 0xC0) == 0x80);
    *name = (struct text){word.start, sign};
    return sign > word.start && parse_distance((struct text){sign, word.end}, distance);
}

static void add_move(struct move_reader *reader, struct text name, int32_t distance)
{
    uint32_t car = car_named(reader->board, name);
    scope_tick(reader->scope, 20);
    if (reader->fault.bytes.count)
        return;
    if (car == NO_ID)
        buffer_print(&reader->fault, "move %zu: there is no car %.*s", reader->moves->count + 1,
                     TEXT_ARGUMENTS(name));
    else
        ARRAY_PUSH(reader->scope, *reader->moves, (struct move){car, distance});
}

/* Returns false at a word that is no move, which it leaves in `word`. */
static bool read_words(struct move_reader *reader, struct text line, struct text *word)
{
    struct text name;
    int32_t distance;
    while (text_take_token(&line, SEPARATORS, word) && *word->start != '#') {
        if (!parse_move(*word, &name, &distance))
            return false;
        add_move(reader, name, distance);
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

/* The line that `solve` starts with, or several words of which none is a move. */
static bool is_heading(struct text line)
{
    if (is_result_heading(line))
        return true;
    size_t words = 0;
    struct text name, word;
    int32_t distance;
    for (struct text rest = line; text_take_token(&rest, SEPARATORS, &word); words++)
        if (parse_move(word, &name, &distance) ||
            (words == 1 && parse_distance(word, &distance) && text_size(line) < 8))
            return false;
    return words > 1 || line.end[-1] == ':';
}

static void read_list(struct move_reader *reader, struct text rest)
{
    for (struct text line, word; text_take_content_line(&rest, &line);)
        if ((reader->moves->count || reader->fault.bytes.count || !is_heading(line)) &&
            !read_words(reader, line, &word))
            SOURCE_FAIL(reader->scope, reader->source, word.start, EXPECTED, TEXT_ARGUMENTS(word));
}

static void read_table(struct move_reader *reader, struct table *table)
{
    for (struct text fields[2]; table_take_row(table, fields);) {
        int32_t distance;
        if (!parse_distance(fields[1], &distance))
            SOURCE_FAIL(reader->scope, reader->source, fields[1].start,
                        "a move must be a whole number of cells, not \"%.*s\"",
                        TEXT_ARGUMENTS(fields[1]));
        add_move(reader, fields[0], distance);
    }
}

const char *moves_read(struct scope *scope, const struct board *board,
                       const struct attachment *attachment, move_array *moves)
{
    static const char *const headings[] = {"car", "move", NULL};
    struct move_reader reader = {scope, board, attachment->source, moves, {.scope = scope}};
    struct table table;
    const struct document *document = attachment_only_solution(scope, attachment);
    if (document)
        read_json(&reader, document);
    else if (table_open(&table, attachment->text, headings) == 2)
        read_table(&reader, &table);
    else
        read_list(&reader, attachment->text);
    return reader.fault.bytes.count ? buffer_string(&reader.fault) : NULL;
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

void report_moves(struct report *report, const struct board *board, move_array moves)
{
    json_t *list = report_is_json(report) ? report_array(report, "solution") : NULL;
    struct buffer word = {.scope = report->scope};
    struct wrapper wrapper = {&report->body};
    for (size_t i = 0; i < moves.count; i++) {
        word.bytes.count = 0;
        write_move(&word, board, moves.items[i]);
        if (list)
            json_push(report->scope, list, json_of_text(buffer_text(&word)));
        else
            wrapper_add(&wrapper, buffer_text(&word));
    }
    wrapper_end(&wrapper);
}
