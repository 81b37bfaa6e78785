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

struct setter {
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

static struct form *form_of(struct setter *setter, struct wording wording, uint32_t length)
{
    struct scope *scope = scope_open(setter->scope);
    write_wording(setter->manner->scratch, wording);
    const struct regex *regex = regex_compile(scope, buffer_text(setter->manner->scratch));
    struct form *form = network_form(setter->network, setter->unroller, regex, length);
    scope_close(scope);
    return form;
}

static void renew_network(struct setter *setter)
{
    scope_clear(setter->scope);
    setter->network = network_new(setter->scope, setter->layout, NULL, MERGE_NOTHING);
    setter->unroller = unroller_new(setter->scope, setter->network->circuits);
    for (uint32_t i = 0; i < setter->layout->line_count && setter->wordings[i].count; i++)
        setter->network->constraints[i].form =
            form_of(setter, setter->wordings[i], setter->layout->lines[i].length);
}

static void count_try(struct setter *setter)
{
    scope_tick(setter->scope, 1000);
    if (++setter->tries % TRIES_PER_NETWORK == 0)
        renew_network(setter);
}

static void load_text(struct setter *setter, const struct line *line)
{
    for (uint32_t i = 0; i < line->length; i++)
        setter->text[i] = setter->cells[line->cells[i]];
}

static uint32_t trial_size(const struct setter *setter)
{
    write_wording(setter->manner->scratch, setter->trial);
    return (uint32_t)text_character_count(buffer_text(setter->manner->scratch));
}

static uint32_t longest_clue(const struct setter *setter, uint32_t index)
{
    return BASE_CLUE_SIZE + CLUE_SIZE_PER_CELL * setter->layout->lines[index].length +
           setter->slack;
}

/* Puts the trial into the network if it is a fair clue: one that by itself fixes no more than half
 * of its line. The caller restores the old form unless it keeps the trial. */
static bool install_trial(struct setter *setter, uint32_t index, uint32_t most_size)
{
    struct network *network = setter->network;
    uint32_t length = setter->layout->lines[index].length, fixed = 0;
    if (!wording_reads_well(setter->trial) || trial_size(setter) > most_size)
        return false;
    network->constraints[index].form = form_of(setter, setter->trial, length);
    if (!network_filter(network, index))
        scope_fault(setter->scope, "a generated clue does not match its own text");
    for (uint32_t i = 0; i < length; i++)
        fixed += forced_symbol(network, network->supported + i * network->words) != NO_BIT;
    return 2 * fixed <= length;
}

static uint32_t references_with_trial(const struct setter *setter, uint32_t index)
{
    return setter->references - wording_refers(setter->wordings[index]) +
           wording_refers(setter->trial);
}

static void keep_trial(struct setter *setter, uint32_t index)
{
    struct wording *wording = &setter->wordings[index];
    setter->references = references_with_trial(setter, index);
    setter->sizes[index] = trial_size(setter);
    wording->count = setter->trial.count;
    memcpy(wording->phrases, setter->trial.phrases, wording->count * sizeof *wording->phrases);
}

static bool write_first_draft(struct setter *setter)
{
    const struct layout *layout = setter->layout;
    uint32_t spacing = LINES_PER_REFERENCE[setter->generation->difficulty];
    uint32_t wanted = spacing ? (layout->line_count + spacing - 1) / spacing : 0;
    for (uint32_t index = 0; index < layout->line_count; index++) {
        const struct line *line = &layout->lines[index];
        /* It insists on a backreference, for a while, if it is behind with them. */
        bool is_behind = setter->references * layout->line_count < wanted * (index + 1);
        load_text(setter, line);
        for (uint32_t tries = 0;; tries++) {
            if (tries == FIRST_DRAFTS * line->length)
                return false;
            count_try(setter);
            word_line(setter->manner, setter->text, line->length, &setter->trial);
            if ((!is_behind || tries > FIRST_DRAFTS / 10 || wording_refers(setter->trial)) &&
                install_trial(setter, index, longest_clue(setter, index)))
                break;
        }
        keep_trial(setter, index);
    }
    setter->wanted_references = MIN(wanted, setter->references);
    return true;
}

/* 0 if the puzzle can be solved at the wanted level, and not below it. */
static uint64_t distance_from_goal(const struct setter *setter)
{
    enum difficulty level = setter->generation->difficulty;
    uint32_t cells = setter->layout->cell_count, hard = propagations_for_hard(cells);
    struct grade grade = grade_of(setter->scope, setter->network, NULL,
                                  level == EASY ? BY_CROSSING : BY_PROPAGATION);
    uint32_t least = level == HARD ? hard : level == MEDIUM ? MAX(hard / 3, 1) : 0;
    uint32_t most = level == HARD ? cells : hard - 1, count = grade.cells[BY_PROPAGATION];
    if (grade.doubt)
        return cells + grade.doubt;
    return count < least ? least - count : count - MIN(count, most);
}

/* Returns the distance afterwards. When `polishing`, no clue may grow. */
static uint64_t try_rewording(struct setter *setter, uint64_t distance, bool polishing)
{
    count_try(setter);
    uint32_t index = draw(setter->generation, 0, setter->layout->line_count - 1);
    const struct line *line = &setter->layout->lines[index];
    struct form *old = setter->network->constraints[index].form;
    load_text(setter, line);
    reword_line(setter->manner, setter->text, line->length, setter->wordings[index],
                draw(setter->generation, 0, line->length - 1), &setter->trial);
    if (references_with_trial(setter, index) >= setter->wanted_references &&
        install_trial(setter, index,
                      polishing ? setter->sizes[index] : longest_clue(setter, index))) {
        uint64_t after = distance_from_goal(setter);
        if (after <= distance) {
            keep_trial(setter, index);
            return after;
        }
    }
    setter->network->constraints[index].form = old;
    return distance;
}

static bool reach_goal(struct setter *setter)
{
    const struct layout *layout = setter->layout;
    uint64_t patience = BASE_PATIENCE + PATIENCE_PER_CELL * (uint64_t)layout->cell_count;
    for (uint64_t distance = distance_from_goal(setter), idle = 0; distance > 0; idle++) {
        uint64_t after = try_rewording(setter, distance, false);
        if (after < distance) {
            note_standing(setter->generation, after > layout->cell_count
                                                  ? "no clues yet that leave one solution"
                                                  : "one solution, but not yet at that level");
            idle = 0;
        }
        distance = after;
        if (idle > patience)
            return false;
    }
    for (uint32_t i = 0; i < POLISHES_PER_LINE * layout->line_count; i++)
        try_rewording(setter, 0, true);
    return true;
}

/* Whether the clues through some cell, each taken alone, already leave it nothing. */
static bool has_plain_conflict(const struct setter *setter)
{
    struct network *network = setter->network;
    size_t words = network->words;
    uint64_t *candidates = scope_copy(setter->scope, network->domains,
                                      setter->layout->cell_count * words, sizeof *candidates);
    bool conflict = false;
    for (uint32_t index = 0; index < network->constraint_count && !conflict; index++) {
        const struct line *line = line_of(network, index);
        conflict = !network_filter(network, index);
        for (uint32_t i = 0; i < line->length && !conflict; i++) {
            uint64_t *set = candidates + line->cells[i] * words;
            conflict = !bits_and(set, set, network->supported + i * words, words);
        }
    }
    scope_free(setter->scope, candidates);
    return conflict;
}

/* Rewords one line as if one of its letters were another. */
static bool spoil(struct setter *setter)
{
    const index_array *letters = &setter->manner->letters;
    struct generation *generation = setter->generation;
    for (uint32_t tries = 0; tries < 2 * SUBTLE_TRIES; tries++) {
        count_try(setter);
        struct network *network = setter->network;
        uint32_t index = draw(generation, 0, setter->layout->line_count - 1);
        const struct line *line = &setter->layout->lines[index];
        uint32_t position = draw(generation, 0, line->length - 1);
        struct form *old = network->constraints[index].form;
        load_text(setter, line);
        setter->text[position] = letters->items[draw(generation, 0, (uint32_t)letters->count - 1)];
        reword_line(setter->manner, setter->text, line->length, setter->wordings[index], position,
                    &setter->trial);
        if (install_trial(setter, index, longest_clue(setter, index))) {
            size_t mark = network_mark(network);
            network_queue_all(network);
            bool refuted = !network_propagate(network);
            network_undo(network, mark);
            if (refuted && (generation->difficulty == EASY || tries > SUBTLE_TRIES ||
                            !has_plain_conflict(setter))) {
                keep_trial(setter, index);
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
    struct setter setter = {manner,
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
        setter.wordings[i] = wording_new(scope, layout->lines[i].length);
    renew_network(&setter);
    bool done = write_first_draft(&setter) && reach_goal(&setter) &&
                (generation->wanted == WANT_YES || spoil(&setter));
    scope_close(setter.scope);
    return done ? setter.wordings : NULL;
}
