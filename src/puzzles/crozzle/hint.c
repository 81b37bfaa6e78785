#include "puzzles/crozzle/hint.h"

#include <inttypes.h>

#include "puzzles/crozzle/grid.h"

/* Each is judged on the whole grid, so on a huge one only so many are compared. */
enum { MAX_COMPARED = 100 };

/* The record's words, moved to where the given ones are. The first `laid` are on the user's grid.
 */
struct outlook {
    const struct crozzle *puzzle;
    placement_array words;
    size_t laid;
};

static void bring_forward(struct outlook *outlook, size_t index)
{
    struct placement kept = outlook->words.items[index];
    outlook->words.items[index] = outlook->words.items[outlook->laid];
    outlook->words.items[outlook->laid++] = kept;
}

static struct outlook look_out(struct scope *scope, const struct crozzle *puzzle,
                               placement_array given, placement_array full)
{
    struct outlook outlook = {
        puzzle, {scope_copy(scope, full.items, full.count, sizeof *full.items), full.count}};
    struct placement *words = outlook.words.items;
    for (size_t i = 0; i < given.count; i++)
        for (size_t j = outlook.laid; j < full.count; j++)
            if (words[j].word == given.items[i].word)
                bring_forward(&outlook, j);
    struct box box = box_around(puzzle, full);
    int32_t rows = given.count ? given.items[0].row - words[0].row : -box.top;
    int32_t columns = given.count ? given.items[0].column - words[0].column : -box.left;
    for (size_t i = 0; i < full.count; i++) {
        words[i].row += rows;
        words[i].column += columns;
    }
    return outlook;
}

/* A word that crosses two laid words which lie side by side is needed to make them legal. */
static bool is_needed(const struct outlook *outlook, struct placement word)
{
    struct box box = box_of(outlook->puzzle, word);
    for (size_t i = 0; i < outlook->laid; i++) {
        struct box first = box_of(outlook->puzzle, outlook->words.items[i]);
        for (size_t j = 0; box_gap(box, first) == 0 && j < i; j++) {
            struct box second = box_of(outlook->puzzle, outlook->words.items[j]);
            int32_t apart = word.down ? first.top - second.top : first.left - second.left;
            if (box_gap(box, second) == 0 && (apart == 1 || apart == -1))
                return true;
        }
    }
    return false;
}

static bool touches_laid(const struct outlook *outlook, size_t index)
{
    struct box box = box_of(outlook->puzzle, outlook->words.items[index]);
    for (size_t i = 0; i < outlook->laid; i++)
        if (box_gap(box, box_of(outlook->puzzle, outlook->words.items[i])) == 0)
            return true;
    return outlook->laid == 0;
}

/* The outlook with one more word laid, and those that it needs. */
static struct outlook step_to(struct scope *scope, struct outlook outlook, size_t index)
{
    outlook.words.items =
        scope_copy(scope, outlook.words.items, outlook.words.count, sizeof *outlook.words.items);
    bring_forward(&outlook, index);
    for (size_t i = outlook.laid; i < outlook.words.count; i++) {
        if (is_needed(&outlook, outlook.words.items[i])) {
            bring_forward(&outlook, i);
            i = outlook.laid - 1;
        }
    }
    return outlook;
}

static int64_t score_of(struct scope *scope, struct outlook outlook)
{
    scope = scope_open(scope);
    placement_array laid = {outlook.words.items, outlook.laid};
    struct judgement judgement =
        judge_partial(scope, outlook.puzzle, marks_of(scope, outlook.puzzle, laid));
    if (judgement.fault)
        scope_fault(scope, "a hint would make the grid illegal");
    scope_close(scope);
    return judgement.score;
}

/* Fewer words are better, and then a higher score. A word that joins on beats one that does not. */
static struct outlook best_step(struct scope *scope, struct outlook from)
{
    struct outlook best = from;
    int64_t best_score = -1;
    for (int joined = 1; joined >= 0 && best_score < 0; joined--) {
        for (size_t i = from.laid, compared = 0; i < from.words.count && compared < MAX_COMPARED;
             i++) {
            if (touches_laid(&from, i) != joined)
                continue;
            compared++;
            struct outlook next = step_to(scope, from, i);
            int64_t score = score_of(scope, next);
            if (best_score < 0 || next.laid < best.laid ||
                (next.laid == best.laid && score > best_score)) {
                best = next;
                best_score = score;
            }
        }
    }
    return best;
}

void report_next_words(const struct request *request, struct given given,
                       const struct incumbent *incumbent)
{
    struct scope *scope = request->scope;
    struct report *report = request->report;
    int64_t top = given.top, left = given.left;
    struct outlook from = look_out(scope, request->puzzle, given.words, incumbent->grid),
                   to = best_step(scope, from);
    struct buffer message = {.scope = scope};
    json_t *list = report_is_json(report) ? report_array(report, "add") : NULL;
    struct box box = box_around(to.puzzle, (placement_array){to.words.items, to.laid});
    /* A word may start above or left of the user's grid, which then has to move over. */
    int64_t down = MAX(-(top + box.top), 0), right = MAX(-(left + box.left), 0);
    down = MIN(down, to.puzzle->height - 1 - (top + box.bottom));
    right = MIN(right, to.puzzle->width - 1 - (left + box.right));
    if (down || right)
        buffer_print(&message, "move the grid by %+" PRId64 " rows and %+" PRId64 " columns, and ",
                     down, right);
    for (const struct placement *word = to.words.items + from.laid; word < to.words.items + to.laid;
         word++) {
        struct buffer name = {.scope = scope};
        write_word(&name, to.puzzle, word_at(to.puzzle, word->word));
        int64_t row = top + down + word->row, column = left + right + word->column;
        const char *direction = word->down ? "down" : "across";
        buffer_print(&message, "%s %s %s from row %" PRId64 ", column %" PRId64,
                     word == to.words.items + from.laid ? "add" : " and", buffer_string(&name),
                     direction, row + 1, column + 1);
        if (list)
            json_push(scope, list,
                      json_pack("{s:s,s:I,s:I,s:s}", "word", buffer_string(&name), "row",
                                (json_int_t)row, "column", (json_int_t)column, "direction",
                                direction));
    }
    int64_t gain = score_of(scope, to) - score_of(scope, from);
    if (to.laid == from.laid)
        buffer_add_string(&message, "no word was found that can be added");
    else
        buffer_print(&message, ", for %" PRId64 " points; that leads to a grid of %" PRId64, gain,
                     (int64_t)incumbent->score);
    report_message(report, buffer_string(&message));
    if (list)
        json_put(scope, report->members, "shift",
                 json_pack("[II]", (json_int_t)down, (json_int_t)right));
    report_number(report, "gain", gain);
    report_number(report, "reachable", incumbent->score);
    report_placements(report, to.puzzle, (placement_array){to.words.items, to.laid});
}
