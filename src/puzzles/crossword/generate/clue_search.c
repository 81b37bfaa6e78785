#include "puzzles/crossword/generate/clue_search.h"

#include <string.h>

#include "puzzles/crossword/explain/grade.h"

enum {
    TRIES_PER_NETWORK = 2000, /* each leaves a graph behind in it */
    PATIENCE_PER_CELL = 40,   /* tries without progress, besides the next */
    BASE_PATIENCE = 600,
    POLISHES_PER_LINE = 8,
    FIRST_DRAFTS = 500,
    SUBTLE_TRIES = 300,
    BASE_CLUE_SIZE = 11,
    CLUE_SIZE_PER_CELL = 2,
};

static const uint32_t LINES_PER_REFERENCE[DIFFICULTY_COUNT] = {0, 8, 3};

struct clue_search {
    const struct manner *manner;
    struct generation *generation;
    const struct layout *layout;
    const uint32_t *cells;
    uint32_t slack;
    struct wording *wordings, trial;
    uint32_t *sizes; /* by line: of its clue, in characters */
    uint32_t *text;  /* of the line in hand */
    uint32_t references, wanted_references;

    struct scope *scope; /* of the network, whose constraint i is line i's */
    struct network *network;
    struct unroller *unroller;
    uint32_t tries;
};

static struct form *form_of(struct clue_search *clue_search, struct wording wording,
                            uint32_t length)
{
    struct scope *scope = scope_open(clue_search->scope);
    write_wording(clue_search->manner->scratch, wording);
    const struct regex *regex = regex_compile(scope, buffer_text(clue_search->manner->scratch));
    struct form *form = network_form(clue_search->network, clue_search->unroller, regex, length);
    scope_close(scope);
    return form;
}

static void renew_network(struct clue_search *clue_search)
{
    scope_clear(clue_search->scope);
    clue_search->network =
        network_new(clue_search->scope, clue_search->layout, NULL, MERGE_NOTHING);
    clue_search->unroller = unroller_new(clue_search->scope, clue_search->network->circuits);
    for (uint32_t i = 0; i < clue_search->layout->line_count && clue_search->wordings[i].count; i++)
        clue_search->network->constraints[i].form =
            form_of(clue_search, clue_search->wordings[i], clue_search->layout->lines[i].length);
}

static void count_try(struct clue_search *clue_search)
{
    scope_tick(clue_search->scope, 1000);
    if (++clue_search->tries % TRIES_PER_NETWORK == 0)
        renew_network(clue_search);
}

static void load_text(struct clue_search *clue_search, const struct line *line)
{
    for (uint32_t i = 0; i < line->length; i++)
        clue_search->text[i] = clue_search->cells[line->cells[i]];
}

static uint32_t trial_size(const struct clue_search *clue_search)
{
    write_wording(clue_search->manner->scratch, clue_search->trial);
    return (uint32_t)text_character_count(buffer_text(clue_search->manner->scratch));
}

static uint32_t longest_clue(const struct clue_search *clue_search, uint32_t index)
{
    return BASE_CLUE_SIZE + CLUE_SIZE_PER_CELL * clue_search->layout->lines[index].length +
           clue_search->slack;
}

/* Puts the trial into the network if it is a fair clue: one that by itself fixes no more than half
 * of its line. The caller restores the old form unless it keeps the trial. */
static bool install_trial(struct clue_search *clue_search, uint32_t index, uint32_t most_size)
{
    struct network *network = clue_search->network;
    uint32_t length = clue_search->layout->lines[index].length, fixed = 0;
    if (!wording_reads_well(clue_search->trial) || trial_size(clue_search) > most_size)
        return false;
    network->constraints[index].form = form_of(clue_search, clue_search->trial, length);
    if (!network_filter(network, index))
        scope_fault(clue_search->scope, "a generated clue does not match its own text");
    for (uint32_t i = 0; i < length; i++)
        fixed += forced_symbol(network, network->supported + i * network->words) != NO_BIT;
    return 2 * fixed <= length;
}

static uint32_t references_with_trial(const struct clue_search *clue_search, uint32_t index)
{
    return clue_search->references - wording_refers(clue_search->wordings[index]) +
           wording_refers(clue_search->trial);
}

static void keep_trial(struct clue_search *clue_search, uint32_t index)
{
    struct wording *wording = &clue_search->wordings[index];
    clue_search->references = references_with_trial(clue_search, index);
    clue_search->sizes[index] = trial_size(clue_search);
    wording->count = clue_search->trial.count;
    memcpy(wording->phrases, clue_search->trial.phrases, wording->count * sizeof *wording->phrases);
}

static bool write_first_draft(struct clue_search *clue_search)
{
    const struct layout *layout = clue_search->layout;
    uint32_t spacing = LINES_PER_REFERENCE[clue_search->generation->difficulty];
    uint32_t wanted = spacing ? (layout->line_count + spacing - 1) / spacing : 0;
    for (uint32_t index = 0; index < layout->line_count; index++) {
        const struct line *line = &layout->lines[index];
        /* It insists on a backreference, for a while, if it is behind with them. */
        bool is_behind = clue_search->references * layout->line_count < wanted * (index + 1);
        load_text(clue_search, line);
        for (uint32_t tries = 0;; tries++) {
            if (tries == FIRST_DRAFTS * line->length)
                return false;
            count_try(clue_search);
            word_line(clue_search->manner, clue_search->text, line->length, &clue_search->trial);
            if ((!is_behind || tries > FIRST_DRAFTS / 10 || wording_refers(clue_search->trial)) &&
                install_trial(clue_search, index, longest_clue(clue_search, index)))
                break;
        }
        keep_trial(clue_search, index);
    }
    clue_search->wanted_references = MIN(wanted, clue_search->references);
    return true;
}

/* 0 if the puzzle can be solved at the wanted level, and not below it. */
static uint64_t distance_from_goal(const struct clue_search *clue_search)
{
    enum difficulty level = clue_search->generation->difficulty;
    uint32_t cells = clue_search->layout->cell_count, hard = propagations_for_hard(cells);
    struct grade grade = grade_of(clue_search->scope, clue_search->network, NULL,
                                  level == EASY ? BY_CROSSING : BY_PROPAGATION);
    uint32_t least = level == HARD ? hard : level == MEDIUM ? MAX(hard / 3, 1) : 0;
    uint32_t most = level == HARD ? cells : hard - 1, count = grade.cells[BY_PROPAGATION];
    if (grade.doubt)
        return cells + grade.doubt;
    return count < least ? least - count : count - MIN(count, most);
}

/* Returns the distance afterwards. When `polishing`, no clue may grow. */
static uint64_t try_rewording(struct clue_search *clue_search, uint64_t distance, bool polishing)
{
    count_try(clue_search);
    uint32_t index = draw(clue_search->generation, 0, clue_search->layout->line_count - 1);
    const struct line *line = &clue_search->layout->lines[index];
    struct form *old = clue_search->network->constraints[index].form;
    load_text(clue_search, line);
    reword_line(clue_search->manner, clue_search->text, line->length, clue_search->wordings[index],
                draw(clue_search->generation, 0, line->length - 1), &clue_search->trial);
    if (references_with_trial(clue_search, index) >= clue_search->wanted_references &&
        install_trial(clue_search, index,
                      polishing ? clue_search->sizes[index] : longest_clue(clue_search, index))) {
        uint64_t after = distance_from_goal(clue_search);
        if (after <= distance) {
            keep_trial(clue_search, index);
            return after;
        }
    }
    clue_search->network->constraints[index].form = old;
    return distance;
}

static bool reach_goal(struct clue_search *clue_search)
{
    const struct layout *layout = clue_search->layout;
    uint64_t patience = BASE_PATIENCE + PATIENCE_PER_CELL * (uint64_t)layout->cell_count;
    for (uint64_t distance = distance_from_goal(clue_search), idle = 0; distance > 0; idle++) {
        uint64_t after = try_rewording(clue_search, distance, false);
        if (after < distance) {
            note_standing(clue_search->generation, after > layout->cell_count
                                                       ? "no clues yet that leave one solution"
                                                       : "one solution, but not yet at that level");
            idle = 0;
        }
        distance = after;
        if (idle > patience)
            return false;
    }
    for (uint32_t i = 0; i < POLISHES_PER_LINE * layout->line_count; i++)
        try_rewording(clue_search, 0, true);
    return true;
}

/* Whether the clues through some cell, each taken alone, already leave it nothing. */
static bool has_plain_conflict(const struct clue_search *clue_search)
{
    struct network *network = clue_search->network;
    size_t words = network->words;
    uint64_t *candidates = scope_copy(clue_search->scope, network->domains,
                                      clue_search->layout->cell_count * words, sizeof *candidates);
    bool conflict = false;
    for (uint32_t index = 0; index < network->constraint_count && !conflict; index++) {
        const struct line *line = line_of(network, index);
        conflict = !network_filter(network, index);
        for (uint32_t i = 0; i < line->length && !conflict; i++) {
            uint64_t *set = candidates + line->cells[i] * words;
            conflict = !bits_and(set, set, network->supported + i * words, words);
        }
    }
    scope_free(clue_search->scope, candidates);
    return conflict;
}

/* Rewords one line as if one of its letters were another. */
static bool spoil(struct clue_search *clue_search)
{
    const index_array *letters = &clue_search->manner->letters;
    struct generation *generation = clue_search->generation;
    for (uint32_t tries = 0; tries < 2 * SUBTLE_TRIES; tries++) {
        count_try(clue_search);
        struct network *network = clue_search->network;
        uint32_t index = draw(generation, 0, clue_search->layout->line_count - 1);
        const struct line *line = &clue_search->layout->lines[index];
        uint32_t position = draw(generation, 0, line->length - 1);
        struct form *old = network->constraints[index].form;
        load_text(clue_search, line);
        clue_search->text[position] =
            letters->items[draw(generation, 0, (uint32_t)letters->count - 1)];
        reword_line(clue_search->manner, clue_search->text, line->length,
                    clue_search->wordings[index], position, &clue_search->trial);
        if (install_trial(clue_search, index, longest_clue(clue_search, index))) {
            size_t mark = network_mark(network);
            network_queue_all(network);
            bool refuted = !network_propagate(network);
            network_undo(network, mark);
            if (refuted && (generation->difficulty == EASY || tries > SUBTLE_TRIES ||
                            !has_plain_conflict(clue_search))) {
                keep_trial(clue_search, index);
                return true;
            }
        }
        network->constraints[index].form = old;
    }
    return false;
}

struct wording *set_clues(const struct manner *manner, const struct layout *layout,
                          const uint32_t *cells, uint32_t slack)
{
    struct generation *generation = manner->generation;
    struct scope *scope = generation->scope;
    uint32_t longest = MAX(layout->height, layout->width);
    struct clue_search clue_search = {manner,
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
        clue_search.wordings[i] = wording_new(scope, layout->lines[i].length);
    renew_network(&clue_search);
    bool done = write_first_draft(&clue_search) && reach_goal(&clue_search) &&
                (generation->wanted == WANT_YES || spoil(&clue_search));
    scope_close(clue_search.scope);
    return done ? clue_search.wordings : NULL;
}
