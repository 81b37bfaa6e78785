/* Looks for the change among *splices*: a stretch of a clue is replaced by nothing, by any one
 * character that could matter, by a short piece of syntax, or by a stretch of a solution's line.
 * They are tried in order of size, so a change of one character is found if there is one. The last
 * resort is to spell the line out, which works whenever any change to that line's clue does.
 *
 * A *sample* of the solutions makes this cheap. A changed clue must match just one of them, and
 * that one must differ on the line from all the rest. Only a change that passes is given to the
 * solver, which proves the puzzle unique. So the solution that is left is one that the puzzle had.
 */
#include "puzzles/crossword/explain/repair.h"

#include "puzzles/crossword/solve.h"

enum { MOST_SAMPLES = 100, LONGEST_SPLICE = 12, WORK = 600000000, WORK_PER_PROOF = 100000000 };

static const char *const SYNTAX[] = {"",  ".", "|", "+", "*", "?",   "^",   "-",   "\\",
                                     "$", "(", ")", "[", "]", "{2}", "{3}", "{4}", ".*"};

/* A line whose text could single out a solution. */
struct suspect {
    uint32_t line;
    index_array keys;      /* the samples that it singles out */
    text_array insertions; /* what a splice may put in */
};

struct repairer {
    struct scope *scope, *scratch;
    const struct layout *layout;
    ARRAY(uint32_t *) samples;
    bool has_all; /* of the solutions */
    int64_t limit;
    uint32_t *text; /* is overwritten */
    struct repair best;
};

static void take_samples(struct repairer *repairer, struct network *network)
{
    network_queue_all(network);
    struct solver *solver = solver_open(repairer->scope, network, FIND_ALL);
    enum answer answer = ANSWER_YES;
    bool is_merged = false;
    while (repairer->samples.count < MOST_SAMPLES &&
           (answer = solver_next(solver, WORK_PER_PROOF)) == ANSWER_YES) {
        is_merged |= uses_merged_symbol(solver);
        for (uint32_t which = 0; which <= uses_merged_symbol(solver); which++) {
            ARRAY_PUSH(repairer->scope, repairer->samples,
                       NEW(repairer->scope, uint32_t, repairer->layout->cell_count));
            spell_solution(solver, which, ARRAY_LAST(repairer->samples));
        }
    }
    repairer->has_all = answer == ANSWER_NO && !is_merged;
    solver_close(solver);
}

static const uint32_t *text_on(struct repairer *repairer, uint32_t line, size_t sample)
{
    const struct line *cells = &repairer->layout->lines[line];
    for (uint32_t i = 0; i < cells->length; i++)
        repairer->text[i] = repairer->samples.items[sample][cells->cells[i]];
    return repairer->text;
}

static struct text literal(struct scope *scope, const uint32_t *text, uint32_t length)
{
    struct buffer out = {.scope = scope};
    for (uint32_t i = 0; i < length; i++)
        write_letter(&out, text[i], false);
    return buffer_text(&out);
}

/* Whether the puzzle has one solution with that clue changed. */
static bool is_unique_with(struct repairer *repairer, struct repair change)
{
    struct scope *scope = scope_open(repairer->scope);
    const struct layout *layout =
        layout_with_clue(scope, repairer->layout, change.line, change.clue, change.new);
    struct network *network = network_new(scope, layout, NULL, MERGE_TO_FIND);
    struct solver *solver = solver_open(scope, network, FIND_ALL);
    bool is_unique = solver_next(solver, WORK_PER_PROOF) == ANSWER_YES &&
                     !uses_merged_symbol(solver) &&
                     solver_next(solver, WORK_PER_PROOF) == ANSWER_NO;
    scope_close(scope);
    return is_unique;
}

/* ---- Lines ---- */

static void add_insertions(struct repairer *repairer, struct suspect *suspect)
{
    struct scope *scope = repairer->scope;
    const struct crossword *puzzle = repairer->layout->puzzle;
    uint32_t length = repairer->layout->lines[suspect->line].length;
    struct interner seen = {.scope = scope};
    for (size_t i = 0; i < COUNT_OF(SYNTAX); i++)
        ARRAY_PUSH(scope, suspect->insertions, text_of(SYNTAX[i]));
    for (size_t i = 0; i < suspect->keys.count; i++) {
        const uint32_t *text = text_on(repairer, suspect->line, suspect->keys.items[i]);
        for (uint32_t start = 0; start < length; start++) {
            for (uint32_t size = 1; size <= MIN(length - start, LONGEST_SPLICE); size++) {
                uint32_t known = interner_count(&seen);
                if (interner_add(&seen, text + start, size * sizeof *text) == known)
                    ARRAY_PUSH(scope, suspect->insertions, literal(scope, text + start, size));
            }
        }
    }
    for (size_t i = 0; i < puzzle->alphabet.count; i++)
        if (interner_find(&seen, &puzzle->alphabet.items[i], sizeof(uint32_t)) == NO_ID)
            ARRAY_PUSH(scope, suspect->insertions, literal(scope, &puzzle->alphabet.items[i], 1));
}

/* Also keeps the line spelled out as the best change, if that is the smallest so far. */
static struct suspect examine_line(struct repairer *repairer, uint32_t index)
{
    struct scope *scope = repairer->scope;
    const struct line *line = &repairer->layout->lines[index];
    const struct crossword *puzzle = repairer->layout->puzzle;
    struct suspect suspect = {index};
    struct interner texts = {.scope = repairer->scratch};
    size_t count = repairer->samples.count;
    uint32_t *ids = NEW(repairer->scratch, uint32_t, count),
             *uses = NEW(repairer->scratch, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        uses[ids[i] = interner_add(&texts, text_on(repairer, index, i),
                                   line->length * sizeof(uint32_t))]++;
    for (uint32_t i = 0; i < count && scope->task->work < repairer->limit; i++) {
        if (uses[ids[i]] > 1)
            continue;
        struct repair change = {index, 0,
                                line->clues.count
                                    ? puzzle->clues.items[clue_id(puzzle, line->clues, 0)].text
                                    : text_of(""),
                                literal(scope, text_on(repairer, index, i), line->length),
                                .cells = repairer->samples.items[i]};
        change.size =
            (uint32_t)MAX(text_character_count(change.old), text_character_count(change.new));
        if (!repairer->has_all && !is_unique_with(repairer, change))
            continue;
        ARRAY_PUSH(scope, suspect.keys, i);
        if (change.size < repairer->best.size)
            repairer->best = change;
    }
    if (suspect.keys.count)
        add_insertions(repairer, &suspect);
    scope_clear(repairer->scratch);
    return suspect;
}

/* ---- Splices ---- */

struct trial {
    struct repairer *repairer;
    const struct suspect *suspect;
    struct repair change;
};

/* Sets the change's cells if its clue matches one sample alone, and that is a key. */
static void match_samples(struct scope *scope, void *argument)
{
    struct trial *trial = argument;
    struct repairer *repairer = trial->repairer;
    const struct regex *regex = regex_compile(scope, trial->change.new);
    uint32_t line = trial->change.line, length = repairer->layout->lines[line].length,
             match = NO_ID;
    for (uint32_t i = 0; i < repairer->samples.count; i++) {
        if (!regex_matches(scope, regex, text_on(repairer, line, i), length))
            continue;
        if (match != NO_ID || !sorted_has(&trial->suspect->keys, i))
            return;
        match = i;
    }
    trial->change.cells = match == NO_ID ? NULL : repairer->samples.items[match];
}

static bool try_splice(struct trial trial, struct text cut, struct text insertion)
{
    struct repairer *repairer = trial.repairer;
    struct text old = trial.change.old;
    scope_clear(repairer->scratch);
    scope_tick(repairer->scratch, 1000);
    struct buffer clue = {.scope = repairer->scratch};
    buffer_add(&clue, (struct text){old.start, cut.start});
    buffer_add(&clue, insertion);
    buffer_add(&clue, (struct text){cut.end, old.end});
    trial.change.new = buffer_text(&clue);
    if (text_is_empty(trial.change.new) ||
        !scope_try_input(repairer->scratch, match_samples, &trial) || !trial.change.cells ||
        !is_unique_with(repairer, trial.change))
        return false;
    trial.change.new = text_copy(repairer->scope, trial.change.new);
    repairer->best = trial.change;
    return true;
}

/* Those of the change's size. The empty insertion comes first, since taking a decoy away is the
 * neatest change. */
static void try_splices(struct trial trial)
{
    const text_array *insertions = &trial.suspect->insertions;
    const struct task *task = trial.repairer->scope->task;
    uint32_t size = trial.change.size, character;
    for (const struct text *it = insertions->items; it < insertions->items + insertions->count;
         it++) {
        size_t inserted = text_character_count(*it);
        struct text from = trial.change.old;
        do {
            struct text rest = from;
            for (uint32_t cut = 0;
                 cut <= size && inserted <= size && task->work < trial.repairer->limit; cut++) {
                if (MAX(cut, inserted) == size &&
                    try_splice(trial, (struct text){from.start, rest.start}, *it))
                    return;
                if (!text_take_character(&rest, &character))
                    break;
            }
        } while (text_take_character(&from, &character));
    }
}

struct repair find_repair(struct scope *scope, struct network *network)
{
    const struct layout *layout = network->layout;
    const struct crossword *puzzle = layout->puzzle;
    struct repairer repairer = {scope,
                                scope_open(scope),
                                layout,
                                .limit = scope->task->work + WORK,
                                .text = NEW(scope, uint32_t, MAX(layout->height, layout->width)),
                                .best.size = UINT32_MAX};
    take_samples(&repairer, network);
    ARRAY(struct suspect) suspects = {0};
    for (uint32_t line = 0; line < layout->line_count && scope->task->work < repairer.limit;
         line++) {
        struct suspect suspect = examine_line(&repairer, line);
        if (suspect.keys.count)
            ARRAY_PUSH(scope, suspects, suspect);
    }
    repairer.best.is_impossible =
        repairer.has_all && suspects.count == 0 && scope->task->work < repairer.limit;
    repairer.limit = scope->task->work + WORK;
    for (uint32_t size = 1; size < MIN(repairer.best.size, LONGEST_SPLICE + 1); size++) {
        for (size_t i = 0; i < suspects.count && size < repairer.best.size; i++) {
            struct clue_list clues = layout->lines[suspects.items[i].line].clues;
            for (uint32_t clue = 0; clue < clues.count && size < repairer.best.size; clue++)
                try_splices((struct trial){&repairer,
                                           &suspects.items[i],
                                           {suspects.items[i].line, clue,
                                            puzzle->clues.items[clue_id(puzzle, clues, clue)].text,
                                            .size = size}});
        }
    }
    return repairer.best;
}
