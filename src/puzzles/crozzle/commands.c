/* A solution, which is a `placement_array`, and the commands. */
#include "puzzles/crozzle/type.h"

#include <inttypes.h>

#include "puzzles/crozzle/grid.h"
#include "puzzles/crozzle/solver/exact/exact.h"
#include "puzzles/crozzle/solver/heuristic/beam.h"
#include "puzzles/crozzle/solver/portfolio.h"

enum { SOLVE_SECONDS = 10, HINT_SECONDS = 2, MAX_GIVEN_SPAN = 2000, MAX_SOLUTION_SPAN = 100000000 };

/* Lists a grid's words, moved to the corner unless they are pinned. False if they span too much. */
static bool take_words(struct scope *scope, const struct judgement *judgement, int64_t span,
                       struct given *given)
{
    const struct run *runs = judgement->runs.items;
    for (size_t i = 0; i < judgement->runs.count && !given->pinned; i++) {
        given->top = i ? MIN(given->top, runs[i].row) : runs[i].row;
        given->left = i ? MIN(given->left, runs[i].column) : runs[i].column;
    }
    for (size_t i = 0; i < judgement->runs.count; i++) {
        int64_t row = runs[i].row - given->top, column = runs[i].column - given->left;
        if (MAX(row, column) > span)
            return false;
        ARRAY_PUSH(scope, given->words,
                   (struct placement){runs[i].word, (int32_t)row, (int32_t)column, runs[i].down});
    }
    return true;
}

static struct given read_given(const struct request *request)
{
    struct scope *scope = request->scope;
    if (!request->attachment)
        return (struct given){0};
    const struct source *source = request->attachment->source;
    struct typed_grid grid = grid_read(scope, request->puzzle, request->attachment);
    struct judgement judgement = judge_partial(scope, request->puzzle, grid.marks);
    if (grid.fault || judgement.fault)
        SOURCE_FAIL(scope, source, source->text.start, "the partial grid breaks a rule: %s",
                    grid.fault ? grid.fault : judgement.fault);
    struct given given = {.groups = judgement.groups,
                          .pinned = grid.is_whole_board && judgement.runs.count};
    if (!take_words(scope, &judgement, MAX_GIVEN_SPAN, &given) || given.groups > MAX_ISLANDS)
        SOURCE_FAIL(scope, source, source->text.start,
                    "a partial grid may span %d cells, and have %d groups", MAX_GIVEN_SPAN,
                    MAX_ISLANDS);
    return given;
}

/* Whether the search has found a grid that reaches the goal, or proved that there is none. */
static bool is_decided(const struct crozzle *puzzle, const struct incumbent *incumbent)
{
    return incumbent->score >= MAX(puzzle->goal, 0) || incumbent->ceiling < puzzle->goal;
}

static const void *find_words(const struct request *request)
{
    const struct crozzle *puzzle = request->puzzle;
    bool any_will_do = request->options->any && puzzle->goal == NO_GOAL;
    const struct incumbent *incumbent =
        search_grids(request, (struct given){0}, any_will_do ? BRIEFLY : SOLVE_SECONDS);
    if (!is_decided(puzzle, incumbent))
        scope_rethrow(request->scope);
    return incumbent->score >= MAX(puzzle->goal, 0) ? &incumbent->grid : NULL;
}

/* A whole grid is moved to the board's corner. */
static const void *read_words(const struct request *request, bool whole, const char **fault)
{
    struct scope *scope = request->scope;
    struct typed_grid grid = grid_read(scope, request->puzzle, request->attachment);
    struct judgement judgement =
        (whole ? judge : judge_partial)(scope, request->puzzle, grid.marks);
    struct given given = {.pinned = !whole};
    *fault = grid.fault ? grid.fault : judgement.fault;
    if (!*fault && !take_words(scope, &judgement, MAX_SOLUTION_SPAN, &given))
        PUZZLE_FAIL(request->reading, "the grid's groups lie too far apart to be translated");
    return scope_copy(scope, &given.words, 1, sizeof given.words);
}

static struct judgement judge_words(const struct request *request, const placement_array *words)
{
    return judge(request->scope, request->puzzle,
                 marks_of(request->scope, request->puzzle, *words));
}

static const char *verify_words(const struct request *request, const void *words)
{
    return judge_words(request, words).fault;
}

static void write_words(const struct request *request, const void *solution)
{
    const placement_array *words = solution;
    int64_t score = judge_words(request, words).score;
    report_placements(request->report, request->puzzle, *words);
    report_number(request->report, "score", score);
    report_flag(request->report, "optimal", false);
    report_headline(request->report, ": %zu word%s, scoring %" PRId64, words->count,
                    plural(words->count), score);
}

const struct solution_methods CROZZLE_SOLUTION = {
    .solve = find_words, .read = read_words, .verify = verify_words, .write = write_words};

/* The best grid that the budget allows, verified; or null, having reported that there is none. */
static const struct incumbent *find_grid(const struct request *request, struct given given,
                                         double seconds)
{
    const struct crozzle *puzzle = request->puzzle;
    const struct incumbent *incumbent = search_grids(request, given, seconds);
    struct report *report = request->report;
    scope_open_exempt(request->scope);
    if (!is_decided(puzzle, incumbent)) {
        if (incumbent->score >= 0) {
            report_number(report, "best_score", incumbent->score);
            report_headline(report, ", with a best score of %" PRId64, (int64_t)incumbent->score);
        }
        scope_rethrow(request->scope);
    }
    report->status = incumbent->score >= MAX(puzzle->goal, 0) ? STATUS_SOLVED : STATUS_UNSOLVABLE;
    if (report->status == STATUS_UNSOLVABLE) {
        report_headline(report, ": no grid%s scores %" PRId64,
                        given.words.count ? " with those words" : "", puzzle->goal);
        return NULL;
    }
    struct judgement judgement = judge_words(request, &incumbent->grid);
    if (judgement.fault || judgement.score != incumbent->score)
        scope_fault(request->scope, "the search's grid is illegal, or wrongly scored");
    return incumbent;
}

void crozzle_solve(const struct request *request)
{
    if (request->options->all || request->options->unique)
        PUZZLE_FAIL(request->reading, "--all and --unique do not apply to a Crozzle; count --goal "
                                      "N counts the grids that score N or more");
    struct given given = read_given(request);
    const struct incumbent *incumbent = find_grid(request, given, SOLVE_SECONDS);
    if (!incumbent)
        return;
    struct report *report = request->report;
    bool exhausted = incumbent->score >= incumbent->ceiling;
    write_words(request, &incumbent->grid);
    report_optimality(report, exhausted && given.words.count == 0, incumbent->score);
    report_headline(report, ", %s",
                    !exhausted          ? "not proved the best"
                    : given.words.count ? "the best with the given words"
                                        : "the best possible");
}

void crozzle_hint(const struct request *request)
{
    struct given given = read_given(request);
    const struct incumbent *incumbent = find_grid(request, given, HINT_SECONDS);
    if (incumbent)
        report_next_words(request, given, incumbent->grid, incumbent->score);
}

static void report_breakdown(struct report *report, const struct crozzle *puzzle,
                             const struct judgement *judgement)
{
    int64_t words = (int64_t)judgement->runs.count;
    report_number(report, "score", report->score = judgement->score);
    report_number(report, "words", words);
    report_number(report, "word_points", words * puzzle->points);
    report_number(report, "letter_points", judgement->score - words * puzzle->points);
    report_number(report, "groups", judgement->groups);
    report_headline(report, ", scoring %" PRId64, judgement->score);
    report_print(report, "  words:     %4" PRId64 " x %2" PRId64 " = %4" PRId64 "\n", words,
                 puzzle->points, words * puzzle->points);
    json_t *crossings = report_is_json(report)
                            ? json_put(report->scope, report->members, "crossings", json_object())
                            : NULL;
    for (uint32_t letter = 1; letter <= puzzle->letter_count; letter++) {
        int64_t count = judgement->crossings[letter], value = puzzle->letters[letter].value;
        if (count == 0)
            continue;
        struct buffer name = {.scope = report->scope};
        buffer_add_character(&name, puzzle->letters[letter].character);
        if (crossings)
            json_put(report->scope, crossings, buffer_string(&name), json_integer(count));
        report_print(report, "  crossed %s: %4" PRId64 " x %2" PRId64 " = %4" PRId64 "\n",
                     buffer_string(&name), count, value, count * value);
    }
}

struct listing {
    const struct request *request;
    const json_t *placements;
    struct typed_grid grid;
};

static void read_listing(struct scope *scope, void *argument)
{
    struct listing *listing = argument;
    listing->grid =
        grid_read(scope, listing->request->puzzle, attachment_of(scope, listing->placements));
}

/* What the file says of its grid must be true too. */
static const char *claims_fault(const struct request *request, const struct judgement *judgement)
{
    const struct crozzle *puzzle = request->puzzle;
    int64_t words = (int64_t)judgement->runs.count;
    const char *const names[] = {"score", "words", "word_points", "letter_points", "groups"};
    const int64_t figures[] = {judgement->score, words, words * puzzle->points,
                               judgement->score - words * puzzle->points, judgement->groups};
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < COUNT_OF(names); i++)
        fault = stated_figure_fault(request->scope, request->attachment, names[i], figures[i]);
    const json_t *placements = json_object_get(request->attachment->result, "placements");
    if (fault || !json_is_array(placements))
        return fault;
    struct listing listed = {request, placements};
    if (!scope_try_input(request->scope, read_listing, &listed))
        return "the solution keeps the rules, but the file's placements cannot be read";
    struct judgement other = judge(request->scope, puzzle, listed.grid.marks);
    bool same = !listed.grid.fault && !other.fault && other.runs.count == judgement->runs.count;
    const struct run *a = judgement->runs.items, *b = other.runs.items;
    for (size_t i = 0; same && i < other.runs.count; i++)
        same = a[i].word == b[i].word && a[i].down == b[i].down &&
               a[i].row - a->row == b[i].row - b->row &&
               a[i].column - a->column == b[i].column - b->column;
    return same ? NULL
                : "the solution keeps the rules, but the file's placements are of another grid";
}

void crozzle_verify(const struct request *request)
{
    struct typed_grid grid = grid_read(request->scope, request->puzzle, request->attachment);
    struct judgement judgement = judge(request->scope, request->puzzle, grid.marks);
    struct fault fault = {FAULT_WRONG_SHAPE, grid.fault};
    if (!fault.message)
        fault = (struct fault){judgement.code, judgement.fault};
    if (!fault.message)
        fault = (struct fault){FAULT_FALSE_CLAIM, claims_fault(request, &judgement)};
    report_grade(request->report, fault, judgement_closeness(request->puzzle, &judgement));
    if (!fault.message)
        report_breakdown(request->report, request->puzzle, &judgement);
}

static void count_layouts(const struct request *request, struct scope *scope, struct tally *tally)
{
    struct lexicon lexicon = lexicon_make(scope, request->puzzle);
    exact_count(scope, &lexicon, tally);
}

void crozzle_count(const struct request *request)
{
    tally_run(request, count_layouts, "layout");
}
