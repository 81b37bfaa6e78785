/* Finds clues for a filled grid by local search. It writes a first clue for each line, and then
 * rewords part of one clue at a time. A change is kept if it leaves the puzzle no further from the
 * wanted difficulty, as grade.c measures it. This is hill climbing with sideways moves.
 *
 * Every clue is written to match its line, so the grid is always a solution. The goal is reached
 * only when deduction without search fills every cell, which proves that there is no other. For an
 * unsolvable puzzle, one clue is then rewritten for a different text until propagation fails, which
 * proves that there is no solution at all. */
#include "puzzles/crossword/generate/clues.h"

#include <assert.h>
#include <string.h>

#include "puzzles/crossword/explain/reasoning.h"

enum {
    TRIES_PER_NETWORK = 2000, /* each try leaves a graph in the network, so it is rebuilt */
    PATIENCE_PER_CELL = 40,   /* with BASE_PATIENCE: the tries allowed without progress */
    BASE_PATIENCE = 600,
    POLISHES_PER_LINE = 8,
    FIRST_DRAFTS = 500,
    SUBTLE_TRIES = 300,
    BASE_CLUE_SIZE = 11,
    CLUE_SIZE_PER_CELL = 2,
};

static const uint32_t LINES_PER_REFERENCE[DIFFICULTY_COUNT] = {0, 8, 3};

struct clue_search {
    const struct clue_style *style;
    struct generation *generation;
    const struct layout *layout;
    const uint32_t *cells;
    uint32_t slack;
    struct wording *wordings, trial;
    uint32_t *sizes; /* by line: of its clue, in characters */
    uint32_t *text;  /* of the line that is being worded */
    uint32_t references, wanted_references;

    struct scope *scope; /* of the network, whose constraint i is line i's */
    struct network *network;
    struct unroller *unroller;
    uint32_t tries;
};

static struct form *form_of(struct clue_search *search, struct wording wording, uint32_t length)
{
    struct scope *scope = scope_open(search->scope);
    write_wording(search->style->scratch, wording);
    const struct regex *regex = regex_compile(scope, buffer_text(search->style->scratch));
    struct form *form = network_form(search->network, search->unroller, regex, length);
    scope_close(scope);
    return form;
}

static void renew_network(struct clue_search *search)
{
    scope_clear(search->scope);
    search->network = network_new(search->scope, search->layout, NULL, MERGE_NOTHING);
    assert(search->network->constraint_count == search->layout->line_count);
    search->unroller = unroller_new(search->scope, search->network->circuits);
    for (uint32_t i = 0; i < search->layout->line_count && search->wordings[i].count; i++)
        search->network->constraints[i].form =
            form_of(search, search->wordings[i], search->layout->lines[i].length);
}

static void count_try(struct clue_search *search)
{
    scope_tick(search->scope, 1000);
    if (++search->tries % TRIES_PER_NETWORK == 0)
        renew_network(search);
}

static void load_text(struct clue_search *search, const struct line *line)
{
    for (uint32_t i = 0; i < line->length; i++)
        search->text[i] = search->cells[line->cells[i]];
}

static uint32_t trial_size(const struct clue_search *search)
{
    write_wording(search->style->scratch, search->trial);
    return (uint32_t)text_character_count(buffer_text(search->style->scratch));
}

static uint32_t longest_clue(const struct clue_search *search, uint32_t index)
{
    return BASE_CLUE_SIZE + CLUE_SIZE_PER_CELL * search->layout->lines[index].length +
           search->slack;
}

/* Puts the trial into the network if it is a fair clue: one that by itself fixes no more than half
 * of its line. The caller restores the old form unless it keeps the trial. */
static bool install_trial(struct clue_search *search, uint32_t index, uint32_t most_size)
{
    struct network *network = search->network;
    uint32_t length = search->layout->lines[index].length, fixed = 0;
    if (!wording_reads_well(search->trial) || trial_size(search) > most_size)
        return false;
    network->constraints[index].form = form_of(search, search->trial, length);
    if (!network_filter(network, index))
        scope_fault(search->scope, "a generated clue does not match its own text");
    for (uint32_t i = 0; i < length; i++)
        fixed += forced_symbol(network, network->supported + i * network->words) != NO_BIT;
    return 2 * fixed <= length;
}

static uint32_t references_with_trial(const struct clue_search *search, uint32_t index)
{
    return search->references - wording_refers(search->wordings[index]) +
           wording_refers(search->trial);
}

static void keep_trial(struct clue_search *search, uint32_t index)
{
    struct wording *wording = &search->wordings[index];
    search->references = references_with_trial(search, index);
    search->sizes[index] = trial_size(search);
    assert(search->trial.count <= search->layout->lines[index].length);
    wording->count = search->trial.count;
    memcpy(wording->phrases, search->trial.phrases, wording->count * sizeof *wording->phrases);
}

static bool write_first_draft(struct clue_search *search)
{
    const struct layout *layout = search->layout;
    uint32_t spacing = LINES_PER_REFERENCE[search->generation->difficulty];
    uint32_t wanted = spacing ? (layout->line_count + spacing - 1) / spacing : 0;
    for (uint32_t index = 0; index < layout->line_count; index++) {
        const struct line *line = &layout->lines[index];
        /* If too few clues so far have a backreference, the first tries must have one. */
        bool is_behind = search->references * layout->line_count < wanted * (index + 1);
        load_text(search, line);
        for (uint32_t tries = 0;; tries++) {
            if (tries == FIRST_DRAFTS * line->length)
                return false;
            count_try(search);
            word_line(search->style, search->text, line->length, &search->trial);
            if ((!is_behind || tries > FIRST_DRAFTS / 10 || wording_refers(search->trial)) &&
                install_trial(search, index, longest_clue(search, index)))
                break;
        }
        keep_trial(search, index);
    }
    search->wanted_references = MIN(wanted, search->references);
    return true;
}

/* 0 if the puzzle can be solved at the wanted level, and not below it. */
static uint64_t distance_from_goal(const struct clue_search *search)
{
    enum difficulty level = search->generation->difficulty;
    uint32_t cells = search->layout->cell_count, hard = propagations_for_hard(cells);
    struct grade grade = grade_of(search->scope, search->network, NULL,
                                  level == EASY ? BY_CROSSING : BY_PROPAGATION);
    uint32_t least = level == HARD ? hard : level == MEDIUM ? MAX(hard / 3, 1) : 0;
    uint32_t most = level == HARD ? cells : hard - 1, count = grade.cells[BY_PROPAGATION];
    if (grade.missing_bits)
        return cells + grade.missing_bits;
    return count < least ? least - count : count - MIN(count, most);
}

/* Returns the distance afterwards. When `polishing`, no clue may grow. */
static uint64_t try_rewording(struct clue_search *search, uint64_t distance, bool polishing)
{
    count_try(search);
    uint32_t index = draw(search->generation, 0, search->layout->line_count - 1);
    const struct line *line = &search->layout->lines[index];
    struct form *old = search->network->constraints[index].form;
    load_text(search, line);
    reword_line(search->style, search->text, line->length, search->wordings[index],
                draw(search->generation, 0, line->length - 1), &search->trial);
    if (references_with_trial(search, index) >= search->wanted_references &&
        install_trial(search, index,
                      polishing ? search->sizes[index] : longest_clue(search, index))) {
        uint64_t after = distance_from_goal(search);
        if (after <= distance) {
            keep_trial(search, index);
            return after;
        }
    }
    search->network->constraints[index].form = old;
    return distance;
}

static bool reach_goal(struct clue_search *search)
{
    const struct layout *layout = search->layout;
    uint64_t patience = BASE_PATIENCE + PATIENCE_PER_CELL * (uint64_t)layout->cell_count;
    for (uint64_t distance = distance_from_goal(search), idle = 0; distance > 0; idle++) {
        uint64_t after = try_rewording(search, distance, false);
        if (after < distance) {
            note_standing(search->generation, after > layout->cell_count
                                                  ? "no clues yet that leave one solution"
                                                  : "one solution, but not yet at that level");
            idle = 0;
        }
        distance = after;
        if (idle > patience)
            return false;
    }
    for (uint32_t i = 0; i < POLISHES_PER_LINE * layout->line_count; i++)
        try_rewording(search, 0, true);
    return true;
}

/* Whether the clues through some cell, each taken alone, already leave it nothing. */
static bool has_plain_conflict(const struct clue_search *search)
{
    struct network *network = search->network;
    size_t words = network->words;
    uint64_t *candidates = scope_copy(search->scope, network->domains,
                                      search->layout->cell_count * words, sizeof *candidates);
    bool conflict = false;
    for (uint32_t index = 0; index < network->constraint_count && !conflict; index++) {
        const struct line *line = line_of(network, index);
        conflict = !network_filter(network, index);
        for (uint32_t i = 0; i < line->length && !conflict; i++) {
            uint64_t *set = candidates + line->cells[i] * words;
            conflict = !bits_and(set, set, network->supported + i * words, words);
        }
    }
    scope_free(search->scope, candidates);
    return conflict;
}

/* Rewords one line as if one of its letters were another, until propagation refutes the puzzle.
 * Above the easy level, the first SUBTLE_TRIES tries must not leave a conflict within a single
 * cell. */
static bool make_unsolvable(struct clue_search *search)
{
    struct generation *generation = search->generation;
    for (uint32_t tries = 0; tries < 2 * SUBTLE_TRIES; tries++) {
        count_try(search);
        struct network *network = search->network;
        uint32_t index = draw(generation, 0, search->layout->line_count - 1);
        const struct line *line = &search->layout->lines[index];
        uint32_t position = draw(generation, 0, line->length - 1);
        struct form *old = network->constraints[index].form;
        load_text(search, line);
        search->text[position] = draw_letter(search->style);
        reword_line(search->style, search->text, line->length, search->wordings[index], position,
                    &search->trial);
        if (install_trial(search, index, longest_clue(search, index))) {
            size_t mark = network_mark(network);
            network_queue_all(network);
            bool refuted = !network_propagate(network);
            network_undo(network, mark);
            if (refuted && (generation->difficulty == EASY || tries > SUBTLE_TRIES ||
                            !has_plain_conflict(search))) {
                keep_trial(search, index);
                return true;
            }
        }
        network->constraints[index].form = old;
    }
    return false;
}

struct wording *find_clues(const struct clue_style *style, const struct layout *layout,
                           const uint32_t *cells, uint32_t slack)
{
    struct generation *generation = style->generation;
    struct scope *scope = generation->scope;
    uint32_t longest = MAX(layout->height, layout->width);
    struct clue_search search = {style,
                                 generation,
                                 layout,
                                 cells,
                                 slack,
                                 NEW(scope, struct wording, layout->line_count),
                                 wording_new(scope, longest),
                                 NEW(scope, uint32_t, layout->line_count),
                                 NEW(scope, uint32_t, longest),
                                 .scope = scope_open(scope)};
    for (uint32_t i = 0; i < layout->line_count; i++)
        search.wordings[i] = wording_new(scope, layout->lines[i].length);
    renew_network(&search);
    bool done = write_first_draft(&search) && reach_goal(&search) &&
                (generation->wanted == WANT_YES || make_unsolvable(&search));
    scope_close(search.scope);
    return done ? search.wordings : NULL;
}
