/* Finds the clues and the grid together, by simulated annealing (Kirkpatrick, Gelatt and Vecchi,
 * 1983). A move rewords one line's clue, or part of it. The new phrases may change the line's
 * letters to any that the crossing clues allow, which is how a whole line comes to fit one idea.
 *
 * The cost has two parts: how the clues read (taste.c), and how far the puzzle is from being solved
 * at the wanted level (grade.c). The price of that distance starts low and rises until it is 0.
 *
 * Every clue always matches the grid, so the grid is a solution. The distance is 0 only when
 * deduction without search fills every cell, which proves that there is no other. For an unsolvable
 * puzzle, one clue is then rewritten for a different text until propagation fails, which proves
 * that there is no solution at all. */
#include "puzzles/crossword/generate/brief.h"

#include <assert.h>
#include <string.h>

#include "puzzles/crossword/explain/reasoning.h"
#include "puzzles/crossword/generate/taste.h"

enum {
    FORMS_PER_NETWORK = 2000, /* each leaves a graph in the network, so that is rebuilt */
    /* A round visits each line, and tries so many moves for each of its cells. */
    MOVES_PER_CELL = 3,
    FEWEST_ROUNDS = 8,
    POLISHING_ROUNDS = 5,
    PATIENCE = 20, /* rounds without a new best, and then it gives up */
    WHOLE_CLUE_PERCENT = 40,
    /* In the taste's units of cost. A price is in sixteenths of those. */
    TEMPERATURE = 2,
    PRICE_UNIT = 16,
    FIRST_PRICE = 12,
    PRICE_RISE_PERCENT = 30,
    BITS_PER_PROPAGATION = 8, /* the distance for each cell too few or too many that takes it */
    SUBTLE_TRIES = 300,
};

struct clue_search {
    struct brief *brief;
    struct generation *generation;
    const struct layout *layout;
    uint32_t attempt;
    struct taste *taste;
    struct wording *wordings, trial; /* by line; one has no phrases until it is first written */
    uint32_t unwritten;
    uint64_t distance, price; /* of each unit of distance, in PRICE_UNITs */

    /* The line that is being worded. */
    uint32_t line;
    struct slot *slots, *trial_slots;
    uint64_t *marks; /* by cell: the symbols that propagation leaves, without this line's clue */
    uint64_t *set;   /* is overwritten */

    struct scope *scope; /* of the network */
    struct network *network;
    struct unroller *unroller;
    uint32_t forms;
    uint32_t *symbols; /* by cell: that of its letter */
    uint32_t palette_symbols[MAX_PALETTE];
};

static struct constraint *constraint_of(const struct clue_search *search, uint32_t line)
{
    return &search->network->constraints[search->network->first_constraint[line]];
}

static struct form *form_of(struct clue_search *search, struct wording wording, uint32_t line)
{
    struct scope *scope = scope_open(search->scope);
    struct buffer *text = search->brief->style.scratch;
    write_wording(text, wording);
    struct form *form =
        network_form(search->network, search->unroller, regex_compile(scope, buffer_text(text)),
                     search->layout->lines[line].length);
    scope_close(scope);
    search->forms++;
    return form;
}

static void renew_network(struct clue_search *search)
{
    scope_clear(search->scope);
    search->network = network_new(search->scope, search->layout, NULL, MERGE_TO_FIND);
    search->unroller = unroller_new(search->scope, search->network->circuits);
    for (uint32_t line = 0; line < search->layout->line_count; line++)
        if (search->wordings[line].count)
            constraint_of(search, line)->form = form_of(search, search->wordings[line], line);
    search->forms = 0;
}

/* ---- The line in hand ---- */

/* Runs a constraint's filter on the grid's letters, with one cell, or NO_ID, left open. */
static bool filter_on_grid(struct clue_search *search, uint32_t constraint, uint32_t open_cell,
                           uint64_t *allowed)
{
    struct network *network = search->network;
    const struct line *line = line_of(network, constraint);
    size_t words = network->words, open = 0;
    bits_clear(network->line_domains, line->length * words);
    for (uint32_t i = 0; i < line->length; i++) {
        if (line->cells[i] == open_cell)
            bits_copy(network->line_domains + (open = i) * words, allowed, words);
        else
            bits_add(network->line_domains + i * words, search->symbols[line->cells[i]]);
    }
    bool matches = graph_filter(network->constraints[constraint].form->graph, &network->filter,
                                network->line_domains, network->supported);
    if (matches && open_cell != NO_ID)
        bits_copy(allowed, network->supported + open * words, words);
    return matches;
}

/* Narrows `allowed` to what the other lines through the cell allow. False if that is nothing. */
static bool filter_crossing(struct clue_search *search, uint32_t cell, uint64_t *allowed)
{
    const uint32_t *first = search->network->first_constraint;
    for (enum axis axis = 0; axis < axis_count(search->layout->puzzle); axis++) {
        uint32_t line = line_through(search->layout, cell, axis);
        for (uint32_t i = first[line]; line != search->line && i < first[line + 1]; i++)
            if (!filter_on_grid(search, i, cell, allowed))
                return false;
    }
    return true;
}

static void propagate_other_clues(struct clue_search *search)
{
    struct network *network = search->network;
    size_t mark = network_mark(network);
    constraint_of(search, search->line)->enabled = false;
    network_queue_all(network);
    network_propagate(network);
    bits_copy(search->marks, network->domains, search->layout->cell_count * network->words);
    network_undo(network, mark);
    constraint_of(search, search->line)->enabled = true;
}

/* Another line meets this one in one cell at most, so its cells can change independently. */
static void take_up_line(struct clue_search *search, uint32_t index)
{
    if (search->forms > FORMS_PER_NETWORK)
        renew_network(search);
    const struct brief *brief = search->brief;
    const struct line *line = &search->layout->lines[search->line = index];
    size_t words = search->network->words;
    for (uint32_t i = 0; i < line->length; i++) {
        uint32_t cell = line->cells[i];
        uint64_t *leeway = search->set;
        struct slot *slot = &search->slots[i];
        bits_copy(leeway, domain_of(search->network, cell), words);
        if (!filter_crossing(search, cell, leeway))
            scope_fault(search->scope, "a generated clue does not match its own text");
        *slot = (struct slot){brief->cells[cell], letter_set(&brief->style, brief->cells[cell])};
        for (size_t j = 0; j < brief->style.palette.count && !brief->is_secret[cell]; j++)
            slot->choices |=
                brief->style.filler & (uint64_t)bits_has(leeway, search->palette_symbols[j]) << j;
    }
    propagate_other_clues(search);
}

static uint32_t symbol_of(const struct clue_search *search, uint32_t letter)
{
    uint64_t set = letter_set(&search->brief->style, letter);
    return set ? search->palette_symbols[bits_next(&set, 1, 0)]
               : symbols_find(&search->network->symbols, letter);
}

/* Writes the slots' letters into the grid. Returns the change in the taste's cost. */
static int64_t put_letters(struct clue_search *search, const struct slot *slots)
{
    const struct line *line = &search->layout->lines[search->line];
    int64_t change = 0;
    for (uint32_t i = 0; i < line->length; i++) {
        uint32_t *letter = &search->brief->cells[line->cells[i]];
        if (*letter == slots[i].letter)
            continue;
        change += taste_count_letter(search->taste, *letter, -1);
        change += taste_count_letter(search->taste, *letter = slots[i].letter, 1);
        search->symbols[line->cells[i]] = symbol_of(search, *letter);
    }
    return change;
}

/* The leeway is too wide where a filter is not exact, so each new letter is checked. */
static bool crossing_clues_match(struct clue_search *search)
{
    const struct line *line = &search->layout->lines[search->line];
    size_t words = search->network->words;
    uint64_t *only = search->set;
    for (uint32_t i = 0; i < line->length; i++) {
        bits_clear(only, words);
        bits_add(only, search->symbols[line->cells[i]]);
        if (search->trial_slots[i].letter != search->slots[i].letter &&
            !filter_crossing(search, line->cells[i], only))
            return false;
    }
    return true;
}

/* ---- Judging a trial ---- */

/* A fair clue by itself fixes at most half of its line, and no two neighbouring cells of a message.
 * Beside kept clues that may be impossible, so later attempts do without the first rule. */
static bool is_fair(struct clue_search *search)
{
    struct network *network = search->network;
    const struct brief *brief = search->brief;
    const struct line *line = &search->layout->lines[search->line];
    if (!network_filter(network, network->first_constraint[search->line]))
        scope_fault(search->scope, "a generated clue matches nothing");
    uint32_t fixed = 0, secrets = 0;
    for (uint32_t i = 0; i < line->length && secrets < 2; i++) {
        bool is_fixed = forced_symbol(network, network->supported + i * network->words) != NO_BIT;
        fixed += is_fixed;
        secrets = is_fixed && line->axis == AXIS_ROW && brief->is_secret[line->cells[i]]
                      ? secrets + 1
                      : 0;
    }
    bool is_lenient = search->attempt > 1 && brief->open_lines.count < search->layout->line_count;
    return is_lenient || (secrets < 2 && 2 * fixed <= line->length);
}

/* What propagation leaves unknown with the line's new clue. That is a part of the distance, and
 * much cheaper to find than the whole, since it starts from the marks. */
static uint64_t bits_left_by_propagation(struct clue_search *search)
{
    struct network *network = search->network;
    uint64_t *domains = network->domains;
    size_t mark = network_mark(network);
    network->domains = search->marks;
    network_queue(network, network->first_constraint[search->line]);
    network_propagate(network);
    uint64_t bits = missing_bits(network, network->domains);
    network_undo(network, mark);
    network->domains = domains;
    return bits;
}

static struct grade grade_now(const struct clue_search *search)
{
    bool is_easy = search->generation->difficulty == EASY && !search->brief->takes_any_level;
    return grade_of(search->scope, search->network, NULL, is_easy ? BY_CROSSING : BY_PROPAGATION);
}

/* 0 if the puzzle can be solved at the wanted level, and not below it. */
static uint64_t distance_from_goal(const struct clue_search *search)
{
    enum difficulty level = search->generation->difficulty;
    uint32_t cells = search->layout->cell_count, hard = propagations_for_hard(cells);
    struct grade grade = grade_now(search);
    uint32_t least = level == HARD ? hard : level == MEDIUM ? MAX(hard / 3, 1) : 0;
    uint32_t most = level == HARD ? cells : hard - 1, count = grade.cells[BY_PROPAGATION];
    uint32_t gap = count < least ? least - count : count - MIN(count, most);
    return grade.missing_bits + (search->brief->takes_any_level ? 0 : BITS_PER_PROPAGATION * gap);
}

/* ---- Moves ---- */

/* Writes a trial clue for the line in hand, with new phrases at least around that position. */
static bool draw_trial(struct clue_search *search, uint32_t position)
{
    const struct clue_style *style = &search->brief->style;
    struct wording old = search->wordings[search->line];
    if (old.count == 0 || draw_chance(search->generation, WHOLE_CLUE_PERCENT))
        word_line(style, search->trial_slots, search->layout->lines[search->line].length,
                  &search->trial);
    else
        reword_line(style, search->trial_slots, old, position, &search->trial);
    return wording_reads_well(style, search->trial);
}

static void keep_trial(struct clue_search *search)
{
    struct wording *wording = &search->wordings[search->line];
    search->unwritten -= wording->count == 0;
    wording->count = search->trial.count;
    memcpy(wording->phrases, search->trial.phrases, wording->count * sizeof *wording->phrases);
}

/* Puts the trial into the network, and keeps it there if the distance is then at most `bound`. The
 * cheap reasons to refuse come first. */
static bool install_trial(struct clue_search *search, int64_t bound)
{
    if (bound < 0)
        return false;
    struct constraint *constraint = constraint_of(search, search->line);
    struct form *old = constraint->form;
    constraint->form = form_of(search, search->trial, search->line);
    /* After a crossing line's move, the phrases that were kept may lie on other cells than they
     * were written for, so the trial may not match. */
    if (filter_on_grid(search, search->network->first_constraint[search->line], NO_ID, NULL) &&
        bits_left_by_propagation(search) <= (uint64_t)bound && is_fair(search) &&
        crossing_clues_match(search)) {
        uint64_t distance = distance_from_goal(search);
        if (distance <= (uint64_t)bound) {
            search->distance = distance;
            return true;
        }
    }
    constraint->form = old;
    return false;
}

/* The Metropolis rule: a move may cost more, with a chance that halves for each `temperature`. */
static void try_move(struct clue_search *search, uint32_t temperature)
{
    uint32_t length = search->layout->lines[search->line].length;
    struct wording old = search->wordings[search->line];
    memcpy(search->trial_slots, search->slots, length * sizeof *search->slots);
    if (!draw_trial(search, draw(search->generation, 0, length - 1)))
        return;
    int64_t allowance = old.count ? 0 : INT32_MAX;
    while (draw_chance(search->generation, 50))
        allowance += temperature;
    allowance -= taste_count_clue(search->taste, old, -1);
    allowance -= taste_count_clue(search->taste, search->trial, 1);
    allowance -= put_letters(search, search->trial_slots);
    int64_t budget = allowance * PRICE_UNIT + (int64_t)(search->distance * search->price);
    if (install_trial(search, budget < 0 ? -1 : budget / (int64_t)search->price)) {
        keep_trial(search);
        memcpy(search->slots, search->trial_slots, length * sizeof *search->slots);
        return;
    }
    put_letters(search, search->slots);
    taste_count_clue(search->taste, search->trial, -1);
    taste_count_clue(search->taste, old, 1);
}

static void visit_every_line(struct clue_search *search, uint32_t temperature)
{
    index_array lines = search->brief->open_lines;
    draw_some(search->generation, lines.items, (uint32_t)lines.count, (uint32_t)lines.count);
    for (size_t i = 0; i < lines.count; i++) {
        take_up_line(search, lines.items[i]);
        uint32_t tries = MOVES_PER_CELL * search->layout->lines[search->line].length;
        while (tries-- > 0)
            try_move(search, temperature);
    }
}

static bool anneal(struct clue_search *search)
{
    uint64_t best = UINT64_MAX;
    search->distance = distance_from_goal(search);
    search->price = FIRST_PRICE;
    for (uint32_t round = 0, idle = 0;
         round < FEWEST_ROUNDS || search->distance || search->unwritten; round++) {
        note_standing(search->generation, "no clues yet that leave one solution at that level");
        visit_every_line(search, TEMPERATURE);
        search->price = MIN(search->price * (100 + PRICE_RISE_PERCENT) / 100, UINT16_MAX);
        idle = search->distance < best ? 0 : idle + 1;
        best = MIN(best, search->distance);
        if (idle == PATIENCE)
            return false;
    }
    search->price = UINT32_MAX;
    for (int round = 0; round < POLISHING_ROUNDS; round++)
        visit_every_line(search, TEMPERATURE / 2);
    assert(search->distance == 0);
    return true;
}

/* ---- Puzzles with no solution ---- */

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

static bool is_refuted(struct network *network)
{
    size_t mark = network_mark(network);
    network_queue_all(network);
    bool refuted = !network_propagate(network);
    network_undo(network, mark);
    return refuted;
}

/* Rewords one line as if one of its letters were another, until propagation refutes the puzzle.
 * Above the easy level, the first SUBTLE_TRIES tries must not leave a conflict within a single
 * cell. */
static bool make_unsolvable(struct clue_search *search)
{
    struct generation *generation = search->generation;
    const struct brief *brief = search->brief;
    for (uint32_t tries = 0; tries < 2 * SUBTLE_TRIES; tries++) {
        take_up_line(
            search,
            brief->open_lines.items[draw(generation, 0, (uint32_t)brief->open_lines.count - 1)]);
        uint32_t length = search->layout->lines[search->line].length,
                 position = draw(generation, 0, length - 1), letter = draw_letter(&brief->style);
        memcpy(search->trial_slots, search->slots, length * sizeof *search->slots);
        search->trial_slots[position] = (struct slot){letter, letter_set(&brief->style, letter)};
        if (!draw_trial(search, position) ||
            search->trial.count > search->wordings[search->line].count + 1)
            continue;
        struct constraint *constraint = constraint_of(search, search->line);
        struct form *old = constraint->form;
        constraint->form = form_of(search, search->trial, search->line);
        if (is_fair(search) && is_refuted(search->network) &&
            (generation->difficulty == EASY || tries > SUBTLE_TRIES ||
             !has_plain_conflict(search))) {
            keep_trial(search);
            return true;
        }
        constraint->form = old;
    }
    return false;
}

static struct clue_search search_for(struct brief *brief, uint32_t attempt)
{
    struct generation *generation = brief->style.generation;
    struct scope *scope = generation->scope;
    const struct layout *layout = brief->layout;
    uint32_t longest = MAX(layout->height, layout->width);
    struct clue_search search = {
        brief,
        generation,
        layout,
        attempt,
        .taste = taste_new(&brief->style, (uint32_t)brief->open_lines.count, layout->cell_count),
        .wordings = NEW(scope, struct wording, layout->line_count),
        .trial = wording_new(scope, longest),
        .unwritten = (uint32_t)brief->open_lines.count,
        .slots = NEW(scope, struct slot, longest),
        .trial_slots = NEW(scope, struct slot, longest),
        .scope = scope_open(scope),
        .symbols = NEW(scope, uint32_t, layout->cell_count),
    };
    for (uint32_t i = 0; i < layout->line_count; i++)
        search.wordings[i] = wording_new(scope, layout->lines[i].length);
    renew_network(&search);
    search.marks = NEW(scope, uint64_t, layout->cell_count * search.network->words);
    search.set = NEW(scope, uint64_t, search.network->words);
    for (size_t i = 0; i < brief->style.palette.count; i++)
        search.palette_symbols[i] =
            symbols_find(&search.network->symbols, brief->style.palette.items[i]);
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        search.symbols[cell] = symbol_of(&search, brief->cells[cell]);
        taste_count_letter(search.taste, brief->cells[cell], 1);
    }
    return search;
}

struct text *find_clues(struct brief *brief, uint32_t attempt)
{
    struct clue_search search = search_for(brief, attempt);
    struct generation *generation = search.generation;
    if (!anneal(&search))
        return NULL;
    if (brief->takes_any_level)
        generation->grade = grade_level(grade_now(&search));
    if (generation->wanted != WANT_YES && !make_unsolvable(&search))
        return NULL;
    struct text *clues = NEW(generation->scope, struct text, search.layout->line_count);
    for (size_t i = 0; i < brief->open_lines.count; i++) {
        uint32_t line = brief->open_lines.items[i];
        write_wording(brief->style.scratch, search.wordings[line]);
        clues[line] = text_copy(generation->scope, buffer_text(brief->style.scratch));
    }
    return clues;
}
