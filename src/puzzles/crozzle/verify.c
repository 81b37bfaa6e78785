/* Checks a grid straight from the rules. Sorting the cells by row makes each run across a stretch
 * of neighbours in the list, and sorting them by column does the same for the runs down. Each run
 * must be an unused word, and union-find over the runs counts the groups. Nothing here is as large
 * as the board, so the board may be of any size. It goes on past a fault, to count what is right.
 */
#include "puzzles/crozzle/verify.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/containers/union_find.h"

void marks_add(struct scope *scope, mark_array *marks, const struct crozzle *puzzle, struct run run)
{
    struct word word = word_at(puzzle, run.word);
    for (int32_t i = 0; i < word.length; i++)
        ARRAY_PUSH(scope, *marks,
                   (struct mark){run.row + (run.down ? i : 0), run.column + (run.down ? 0 : i),
                                 puzzle->letters[word.letters[i]].character});
}

mark_array marks_of(struct scope *scope, const struct crozzle *puzzle, placement_array placements)
{
    mark_array marks = {0};
    for (size_t i = 0; i < placements.count; i++) {
        struct placement at = placements.items[i];
        marks_add(scope, &marks, puzzle, (struct run){at.word, at.row, at.column, at.down});
    }
    return marks;
}

/* A cell by its line and its place along it: a row and a column, or the other way round. */
struct cell {
    int64_t line, place;
    uint32_t character, number;
};

struct verifier {
    struct scope *scope;
    const struct crozzle *puzzle;
    struct judgement result;
    struct buffer fault;
    struct cell *cells; /* in reading order, each once */
    uint32_t count;
    bool *is_in_run;        /* by cell */
    uint8_t *words_through; /* by cell */
    uint32_t *parent;       /* by cell, for finding groups */
    bool *used;             /* by word */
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

/* True if this is the first fault, whose words the caller then finishes. */
static bool begin_fault(struct verifier *verifier, enum fault_code code, uint32_t cell)
{
    assert(cell < verifier->count);
    if (verifier->fault.bytes.count)
        return false;
    verifier->result.code = code;
    buffer_print(&verifier->fault, "row %" PRId64 ", column %" PRId64 ": ",
                 verifier->cells[cell].line + 1, verifier->cells[cell].place + 1);
    return true;
}

static void collect_cells(struct verifier *verifier, mark_array marks)
{
    struct cell *cells = verifier->cells = NEW(verifier->scope, struct cell, marks.count);
    for (uint32_t i = 0; i < marks.count; i++)
        cells[i] =
            (struct cell){marks.items[i].row, marks.items[i].column, marks.items[i].character, i};
    qsort(cells, marks.count, sizeof *cells, compare_cells);
    for (size_t i = 0; i < marks.count; i++) {
        const struct cell *last = &cells[verifier->count ? verifier->count - 1 : 0];
        if (verifier->count == 0 || last->line != cells[i].line || last->place != cells[i].place) {
            cells[verifier->count] = cells[i];
            cells[verifier->count].number = verifier->count;
            verifier->count++;
        } else if (last->character != cells[i].character) {
            verifier->result.flaws++;
            if (begin_fault(verifier, FAULT_CONFLICT, last->number))
                buffer_add_string(&verifier->fault, "two words put different letters here");
        }
    }
    verifier->result.letters = verifier->count;
}

static void check_size(struct verifier *verifier)
{
    int64_t left = INT64_MAX;
    for (uint32_t i = 0; i < verifier->count; i++)
        left = MIN(left, verifier->cells[i].place);
    for (uint32_t i = 0; i < verifier->count; i++) {
        bool too_low =
            verifier->cells[i].line - verifier->cells[0].line >= verifier->puzzle->height;
        if (too_low || verifier->cells[i].place - left >= verifier->puzzle->width) {
            verifier->result.letters_outside++;
            if (begin_fault(verifier, FAULT_WRONG_SHAPE, i))
                buffer_print(
                    &verifier->fault, "the grid is too %s for the %" PRId64 "x%" PRId64 " board",
                    too_low ? "tall" : "wide", verifier->puzzle->height, verifier->puzzle->width);
        }
    }
}

static void check_run(struct verifier *verifier, const struct cell *cells, size_t length, bool down)
{
    assert(length >= 2);
    uint8_t *letters = NEW(verifier->scope, uint8_t, length);
    for (size_t i = 0; i < length; i++) {
        letters[i] = letter_of(verifier->puzzle, cells[i].character);
        verifier->is_in_run[cells[i].number] = true;
        union_find_join(verifier->parent, cells[i].number, cells[0].number);
    }
    uint32_t word = interner_find(&verifier->puzzle->words, letters, length);
    scope_free(verifier->scope, letters);
    if (word == NO_ID || verifier->used[word]) {
        verifier->result.flaws++;
        if (!begin_fault(verifier, word == NO_ID ? FAULT_NOT_A_WORD : FAULT_REPEATED_WORD,
                         cells->number))
            return;
        for (size_t i = 0; i < MIN(length, 80); i++)
            buffer_add_character(&verifier->fault, cells[i].character);
        buffer_print(&verifier->fault, ", %s, %s", down ? "down" : "across",
                     word == NO_ID ? "is not in the list" : "is used a second time");
        return;
    }
    for (size_t i = 0; i < length; i++)
        verifier->words_through[cells[i].number]++;
    verifier->used[word] = true;
    const struct cell *first = &verifier->cells[cells->number];
    ARRAY_PUSH(verifier->scope, verifier->result.runs,
               (struct run){word, first->line, first->place, down});
}

static void check_runs(struct verifier *verifier, bool down)
{
    struct cell *cells =
        scope_copy(verifier->scope, verifier->cells, verifier->count, sizeof *cells);
    for (uint32_t i = 0; down && i < verifier->count; i++)
        cells[i] = (struct cell){cells[i].place, cells[i].line, cells[i].character, i};
    if (down)
        qsort(cells, verifier->count, sizeof *cells, compare_cells);
    for (uint32_t start = 0, end = 1; start < verifier->count; start = end++) {
        while (end < verifier->count && cells[end].line == cells[start].line &&
               cells[end].place == cells[end - 1].place + 1)
            end++;
        if (end - start > 1)
            check_run(verifier, cells + start, end - start, down);
    }
}

static void score_cells(struct verifier *verifier, int64_t most_groups)
{
    struct judgement *result = &verifier->result;
    uint32_t surplus = NO_ID; /* the first cell of the first group too many */
    result->score = verifier->puzzle->points * (int64_t)result->runs.count;
    for (uint32_t i = 0; i < verifier->count; i++) {
        uint8_t letter = letter_of(verifier->puzzle, verifier->cells[i].character);
        assert(verifier->words_through[i] <= 2);
        result->flaws += !verifier->is_in_run[i];
        if (!verifier->is_in_run[i] && begin_fault(verifier, FAULT_NOT_A_WORD, i))
            buffer_add_string(&verifier->fault, "this letter is in no word");
        if (verifier->words_through[i] == 2) {
            result->crossings[letter]++;
            result->score += verifier->puzzle->letters[letter].value;
        }
        if (verifier->parent[i] == i && result->groups++ == most_groups)
            surplus = i;
    }
    if (surplus != NO_ID && begin_fault(verifier, FAULT_DISCONNECTED, surplus))
        buffer_print(&verifier->fault,
                     "the letters are not connected: they form %" PRId64 " groups, and %" PRId64
                     " %s allowed",
                     result->groups, most_groups, most_groups == 1 ? "is" : "are");
}

static struct judgement check_grid(struct scope *scope, const struct crozzle *puzzle,
                                   mark_array marks, int64_t most_groups)
{
    struct verifier verifier = {scope, puzzle, .fault.scope = scope};
    verifier.words_through = NEW(scope, uint8_t, marks.count);
    verifier.is_in_run = NEW(scope, bool, marks.count);
    verifier.parent = union_find_new(scope, marks.count);
    verifier.used = NEW(scope, bool, word_count(puzzle));
    scope_tick(scope, 100 * marks.count);
    collect_cells(&verifier, marks);
    check_size(&verifier);
    check_runs(&verifier, false);
    check_runs(&verifier, true);
    score_cells(&verifier, most_groups);
    if (verifier.fault.bytes.count)
        verifier.result.fault = buffer_string(&verifier.fault);
    return verifier.result;
}

struct judgement judge_partial(struct scope *scope, const struct crozzle *puzzle, mark_array marks)
{
    return check_grid(scope, puzzle, marks, INT64_MAX);
}

struct judgement judge(struct scope *scope, const struct crozzle *puzzle, mark_array marks)
{
    struct judgement result = check_grid(scope, puzzle, marks, puzzle->groups);
    if (marks.count == 0) {
        result.code = FAULT_INCOMPLETE;
        result.fault = "the grid has no words";
    } else if (!result.fault && result.score < puzzle->goal) {
        result.code = FAULT_BELOW_GOAL;
        result.fault = scope_print(scope, "the grid scores %" PRId64 ", below the goal of %" PRId64,
                                   result.score, puzzle->goal);
    }
    return result;
}

double judgement_closeness(const struct crozzle *puzzle, const struct judgement *judgement)
{
    double words = (double)judgement->runs.count, letters = (double)judgement->letters;
    double closeness = share_of(words, words + (double)judgement->flaws) *
                       share_of(letters - (double)judgement->letters_outside, letters);
    if (judgement->groups > puzzle->groups)
        closeness *= share_of((double)puzzle->groups, (double)judgement->groups);
    if (judgement->score < puzzle->goal)
        closeness *= share_of((double)judgement->score, (double)puzzle->goal);
    return closeness;
}
