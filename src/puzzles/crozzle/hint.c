/* A hint is one step from the user's grid towards the best grid that the search found with the
 * user's words in it. The step is a word of that grid, together with any others that it takes to
 * keep the grid legal. So a hint can always be completed to the score that it reports, but that
 * score need not be the best possible. */
#include <assert.h>
#include <inttypes.h>

#include "puzzles/crozzle/grid.h"

/* Each candidate step is scored on the whole grid, which may be huge, so only this many are
 * compared. */
enum { MAX_COMPARED = 100 };

/* The full grid's words, moved to line up with the user's grid. The first `laid` are on that
 * grid. */
struct completion {
    const struct crozzle *puzzle;
    placement_array words;
    size_t laid;
};

static void bring_forward(struct completion *completion, size_t index)
{
    assert(index >= completion->laid && index < completion->words.count);
    struct placement kept = completion->words.items[index];
    completion->words.items[index] = completion->words.items[completion->laid];
    completion->words.items[completion->laid++] = kept;
}

static struct completion align_completion(struct scope *scope, const struct crozzle *puzzle,
                                          placement_array given, placement_array full)
{
    struct completion completion = {
        puzzle, {scope_copy(scope, full.items, full.count, sizeof *full.items), full.count}};
    struct placement *words = completion.words.items;
    for (size_t i = 0; i < given.count; i++)
        for (size_t j = completion.laid; j < full.count; j++)
            if (words[j].word == given.items[i].word)
                bring_forward(&completion, j);
    assert(completion.laid == given.count);
    struct box box = box_around(puzzle, full);
    int32_t rows = given.count ? given.items[0].row - words[0].row : -box.top;
    int32_t columns = given.count ? given.items[0].column - words[0].column : -box.left;
    for (size_t i = 0; i < full.count; i++) {
        words[i].row += rows;
        words[i].column += columns;
    }
    return completion;
}

/* A word that crosses two laid words which lie side by side is needed to make them legal. */
static bool is_needed(const struct completion *completion, struct placement word)
{
    struct box box = box_of(completion->puzzle, word);
    for (size_t i = 0; i < completion->laid; i++) {
        struct box first = box_of(completion->puzzle, completion->words.items[i]);
        for (size_t j = 0; box_gap(box, first) == 0 && j < i; j++) {
            struct box second = box_of(completion->puzzle, completion->words.items[j]);
            int32_t apart = word.down ? first.top - second.top : first.left - second.left;
            if (box_gap(box, second) == 0 && (apart == 1 || apart == -1))
                return true;
        }
    }
    return false;
}

static bool touches_laid(const struct completion *completion, size_t index)
{
    struct box box = box_of(completion->puzzle, completion->words.items[index]);
    for (size_t i = 0; i < completion->laid; i++)
        if (box_gap(box, box_of(completion->puzzle, completion->words.items[i])) == 0)
            return true;
    return completion->laid == 0;
}

/* The completion with one more word laid, and those that it needs. */
static struct completion step_to(struct scope *scope, struct completion completion, size_t index)
{
    completion.words.items = scope_copy(scope, completion.words.items, completion.words.count,
                                        sizeof *completion.words.items);
    bring_forward(&completion, index);
    for (size_t i = completion.laid; i < completion.words.count; i++) {
        if (is_needed(&completion, completion.words.items[i])) {
            bring_forward(&completion, i);
            i = completion.laid - 1;
        }
    }
    return completion;
}

static int64_t score_of(struct scope *scope, struct completion completion)
{
    scope = scope_open(scope);
    placement_array laid = {completion.words.items, completion.laid};
    struct judgement judgement =
        judge_partial(scope, completion.puzzle, marks_of(scope, completion.puzzle, laid));
    if (judgement.fault)
        scope_fault(scope, "a hint would make the grid illegal");
    scope_close(scope);
    return judgement.score;
}

/* Fewer words are better, and then a higher score. A word that joins on beats one that does not. */
static struct completion best_step(struct scope *scope, struct completion from)
{
    struct completion best = from;
    int64_t best_score = -1;
    for (int joined = 1; joined >= 0 && best_score < 0; joined--) {
        for (size_t i = from.laid, compared = 0; i < from.words.count && compared < MAX_COMPARED;
             i++) {
            if (touches_laid(&from, i) != joined)
                continue;
            compared++;
            struct completion next = step_to(scope, from, i);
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

/* `given` says where the user's grid is, which the step may move. */
static void report_words(const struct request *request, struct given *given, struct completion from,
                         struct completion to, int64_t score)
{
    struct scope *scope = request->scope;
    struct report *report = request->report;
    int64_t top = given->top, left = given->left;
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
        struct run run = {word->word, top + down + word->row, left + right + word->column,
                          word->down};
        buffer_print(&message, "%s %s %s from row %" PRId64 ", column %" PRId64,
                     word == to.words.items + from.laid ? "add" : " and", buffer_string(&name),
                     run.down ? "down" : "across", run.row + 1, run.column + 1);
        if (list)
            json_push(scope, list, placement_json(scope, to.puzzle, run));
    }
    int64_t gain = score_of(scope, to) - score_of(scope, from);
    assert(gain >= 0 && gain <= score);
    if (to.laid == from.laid)
        buffer_add_string(&message, "no word was found that can be added");
    else
        buffer_print(&message, ", for %" PRId64 " points; that leads to a grid of %" PRId64, gain,
                     score);
    report_message(report, buffer_string(&message));
    if (list)
        json_put(scope, report->members, "shift",
                 json_pack("[II]", (json_int_t)down, (json_int_t)right));
    report_number(report, "gain", gain);
    report_number(report, "reachable", score);
    report_placements(report, to.puzzle, (placement_array){to.words.items, to.laid});
    given->top += down;
    given->left += right;
}

void report_next_words(const struct request *request, struct given given, placement_array full,
                       int64_t score)
{
    struct completion from = align_completion(request->scope, request->puzzle, given.words, full);
    size_t step = 0;
    do {
        struct completion to = best_step(request->scope, from);
        report_begin_step(request->report, ++step);
        report_words(request, &given, from, to, score);
        from = to;
    } while (report_end_step(request->report) && from.laid < full.count);
}
