#include "puzzles/crozzle/verify.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/containers/union_find.h"

void marks_add(struct scope *scope, mark_array *marks, const struct crozzle *puzzle,
               struct placement placement)
{
    struct word word = word_at(puzzle, placement.word);
    for (int32_t i = 0; i < word.length; i++)
        ARRAY_PUSH(scope, *marks,
                   (struct mark){placement.row + (placement.down ? i : 0),
                                 placement.column + (placement.down ? 0 : i),
                                 puzzle->letters[word.letters[i]].character});
}

mark_array marks_of(struct scope *scope, const struct crozzle *puzzle, placement_array placements)
{
    mark_array marks = {0};
    for (size_t i = 0; i < placements.count; i++)
        marks_add(scope, &marks, puzzle, placements.items[i]);
    return marks;
}

/* A cell by its line and its place along it: a row and a column, or the other way round. */
struct cell {
    int64_t line, place;
    uint32_t character, number;
};

struct court {
    struct scope *scope;
    const struct crozzle *puzzle;
    struct judgement result;
    struct buffer fault;
    struct cell *cells; /* in reading order, each once */
    uint32_t count;
    uint8_t *runs_through; /* by cell */
    uint32_t *parent;      /* by cell, for finding groups */
    bool *used;            /* by word */
};

static int compare_cells(const void *first, const void *second)
{
    const struct cell *a = first, *b = second;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void begin_fault(struct court *court, uint32_t cell)
{
    buffer_print(&court->fault, "row %" PRId64 ", column %" PRId64 ": ",
                 court->cells[cell].line + 1, court->cells[cell].place + 1);
}

static bool collect_cells(struct court *court, mark_array marks)
{
    struct cell *cells = court->cells = NEW(court->scope, struct cell, marks.count);
    for (uint32_t i = 0; i < marks.count; i++)
        cells[i] =
            (struct cell){marks.items[i].row, marks.items[i].column, marks.items[i].character, i};
    qsort(cells, marks.count, sizeof *cells, compare_cells);
    for (size_t i = 0; i < marks.count; i++) {
        const struct cell *last = &cells[court->count ? court->count - 1 : 0];
        if (court->count == 0 || last->line != cells[i].line || last->place != cells[i].place) {
            cells[court->count] = cells[i];
            cells[court->count].number = court->count;
            court->count++;
        } else if (last->character != cells[i].character) {
            begin_fault(court, last->number);
            buffer_add_string(&court->fault, "two words put different letters here");
            return false;
        }
    }
    return true;
}

static bool check_size(struct court *court)
{
    int64_t left = INT64_MAX;
    for (uint32_t i = 0; i < court->count; i++)
        left = MIN(left, court->cells[i].place);
    for (uint32_t i = 0; i < court->count; i++) {
        bool too_low = court->cells[i].line - court->cells[0].line >= court->puzzle->height;
        if (too_low || court->cells[i].place - left >= court->puzzle->width) {
            begin_fault(court, i);
            buffer_print(&court->fault, "the grid is too %s for the %" PRId64 "x%" PRId64 " board",
                         too_low ? "tall" : "wide", court->puzzle->height, court->puzzle->width);
            return false;
        }
    }
    return true;
}

static bool check_run(struct court *court, const struct cell *cells, size_t length, bool down)
{
    uint8_t *letters = NEW(court->scope, uint8_t, length);
    for (size_t i = 0; i < length; i++) {
        letters[i] = letter_of(court->puzzle, cells[i].character);
        court->runs_through[cells[i].number]++;
        union_find_join(court->parent, cells[i].number, cells[0].number);
    }
    uint32_t word = interner_find(&court->puzzle->words, letters, length);
    scope_free(court->scope, letters);
    if (word == NO_ID || court->used[word]) {
        begin_fault(court, cells->number);
        for (size_t i = 0; i < MIN(length, 80); i++)
            buffer_add_character(&court->fault, cells[i].character);
        buffer_print(&court->fault, ", %s, %s", down ? "down" : "across",
                     word == NO_ID ? "is not in the list" : "is used a second time");
        return false;
    }
    court->used[word] = true;
    const struct cell *first = &court->cells[cells->number];
    ARRAY_PUSH(court->scope, court->result.runs,
               (struct run){word, first->line, first->place, down});
    return true;
}

static bool check_runs(struct court *court, bool down)
{
    struct cell *cells = scope_copy(court->scope, court->cells, court->count, sizeof *cells);
    for (uint32_t i = 0; down && i < court->count; i++)
        cells[i] = (struct cell){cells[i].place, cells[i].line, cells[i].character, i};
    if (down)
        qsort(cells, court->count, sizeof *cells, compare_cells);
    for (uint32_t start = 0, end = 1; start < court->count; start = end++) {
        while (end < court->count && cells[end].line == cells[start].line &&
               cells[end].place == cells[end - 1].place + 1)
            end++;
        if (end - start > 1 && !check_run(court, cells + start, end - start, down))
            return false;
    }
    return true;
}

static bool score_cells(struct court *court, int64_t most_groups)
{
    struct judgement *result = &court->result;
    uint32_t surplus = NO_ID; /* the first cell of the first group too many */
    result->score = court->puzzle->points * (int64_t)result->runs.count;
    for (uint32_t i = 0; i < court->count; i++) {
        uint8_t letter = letter_of(court->puzzle, court->cells[i].character);
        if (court->runs_through[i] == 0) {
            begin_fault(court, i);
            buffer_add_string(&court->fault, "this letter is in no word");
            return false;
        }
        if (court->runs_through[i] == 2) {
            result->crossings[letter]++;
            result->score += court->puzzle->letters[letter].value;
        }
        if (court->parent[i] == i && result->groups++ == most_groups)
            surplus = i;
    }
    if (surplus != NO_ID) {
        begin_fault(court, surplus);
        buffer_print(&court->fault,
                     "the letters are not connected: they form %" PRId64 " groups, and %" PRId64
                     " %s allowed",
                     result->groups, most_groups, most_groups == 1 ? "is" : "are");
    }
    return surplus == NO_ID;
}

static struct judgement hold_court(struct scope *scope, const struct crozzle *puzzle,
                                   mark_array marks, int64_t most_groups)
{
    struct court court = {scope, puzzle, .fault.scope = scope};
    court.runs_through = NEW(scope, uint8_t, marks.count);
    court.parent = union_find_new(scope, marks.count);
    court.used = NEW(scope, bool, word_count(puzzle));
    scope_tick(scope, 100 * marks.count);
    if (!(collect_cells(&court, marks) && check_size(&court) && check_runs(&court, false) &&
          check_runs(&court, true) && score_cells(&court, most_groups)))
        court.result.fault = buffer_string(&court.fault);
    return court.result;
}

struct judgement judge_partial(struct scope *scope, const struct crozzle *puzzle, mark_array marks)
{
    return hold_court(scope, puzzle, marks, INT64_MAX);
}

struct judgement judge(struct scope *scope, const struct crozzle *puzzle, mark_array marks)
{
    struct judgement result = hold_court(scope, puzzle, marks, puzzle->groups);
    if (marks.count == 0) {
        result.fault = "the grid has no words";
    } else if (!result.fault && result.score < puzzle->goal) {
        struct buffer fault = {.scope = scope};
        buffer_print(&fault, "the grid scores %" PRId64 ", below the goal of %" PRId64,
                     result.score, puzzle->goal);
        result.fault = buffer_string(&fault);
    }
    return result;
}
