/* Depth-first branch and bound (Land and Doig, 1960) over Crozzle layouts. The branching rule and
 * the bound are particular to this problem.
 *
 * A layout is grown from its lowest-numbered word, which is pinned to the middle of the work grid.
 * Each letter that lies in only one word is then settled in turn: either some word crosses it, or
 * none ever will. A further group starts from the lowest-numbered word that it has, at any place
 * that keeps clear of the earlier groups, and groups come in the order of those words.
 *
 * A finished layout determines every one of these choices, so the search reaches each legal layout
 * exactly once. That makes the count exact. A branch is cut only when `bound`, which no completion
 * can beat, is below the score that is wanted. So a search that runs to its end has proved that no
 * layout beats the incumbent, or that none reaches the goal. */
#include "puzzles/crozzle/solver/exact/exact.h"

#include <assert.h>

#include "puzzles/crozzle/solver/work_grid.h"

/* A letter that is in one word so far. `down` is the way that another would go. */
struct loose_end {
    int32_t at;
    bool down;
};

/* What has to be put back after a word. */
struct undo {
    size_t changes, ends;
    int64_t score;
};

/* A decision whose choices are being tried. A layout needs one for each of its letters, which is
 * too many for recursion, so they are kept on an explicit stack. */
struct decision {
    enum { CROSS_FRAGMENT, CROSS_LETTER, LEAVE_UNCROSSED, START_GROUP } kind;
    size_t next;    /* the first loose end that is left to settle after it */
    struct box box; /* around the layout before it */
    bool has_laid;
    struct undo undo;

    struct loose_end end;
    struct openings openings; /* its list has the words still to try */

    struct placement place; /* the next to try for a new group */
    uint32_t first_word;    /* as it was before that group */
};

struct exact {
    struct scope *scope;
    const struct lexicon *lexicon;
    const struct crozzle *puzzle;
    struct work_grid window;
    int32_t height, width; /* the most that a layout may measure */
    struct incumbent *incumbent;
    struct tally *tally; /* if counting */
    uint64_t count;
    int64_t work_limit;
    bool stopped;
    ARRAY(struct decision) decisions;

    placement_array words;
    ARRAY(struct loose_end) ends;
    int64_t score, groups;
    uint32_t first_word; /* words with lower numbers may no longer be laid */
    /* For the bound: how many words may still be laid, how many of each letter they have, and how
     * many of each letter on the grid are not settled yet. */
    int64_t free_words, free_letters[MAX_LETTERS + 1], open_letters[MAX_LETTERS + 1];
};

/* Adds a word to those that may still be laid, or with a `change` of -1 takes it out. */
static void count_free(struct exact *exact, uint32_t index, int change)
{
    struct word word = exact->lexicon->words[index];
    exact->free_words += word.length ? change : 0;
    for (int32_t i = 0; i < word.length; i++)
        exact->free_letters[word.letters[i]] += change;
}

/* No completion of the layout scores more. At best every free word is laid. Each new crossing uses
 * up a letter of a free word, and also either a second such letter or an unsettled one. */
static int64_t bound(const struct exact *exact)
{
    assert(exact->free_words >= 0);
    int64_t total = exact->score + exact->free_words * exact->puzzle->points;
    for (uint32_t letter = 1; letter < exact->lexicon->stride; letter++) {
        int64_t unused = exact->free_letters[letter];
        assert(unused >= 0 && exact->open_letters[letter] >= 0);
        total += exact->puzzle->letters[letter].value *
                 MIN(unused, (unused + exact->open_letters[letter]) / 2);
    }
    return total;
}

/* The least score that is still of interest. */
static int64_t wanted(const struct exact *exact)
{
    return exact->tally ? exact->puzzle->goal
                        : MAX(exact->incumbent->score + 1, exact->puzzle->goal);
}

static bool should_go_on(struct exact *exact)
{
    scope_tick(exact->scope, 30);
    exact->stopped |= exact->scope->task->work > exact->work_limit ||
                      (exact->tally ? exact->count >= exact->tally->limit
                                    : incumbent_is_final(exact->incumbent, exact->puzzle));
    return !exact->stopped && (wanted(exact) <= 0 || bound(exact) >= wanted(exact));
}

/* Updates the bound's counts just before a word is laid (`change` is 1), or just after it is taken
 * back (-1). A letter of the word that crosses another settles that one; the rest become loose
 * ends. */
static void count_open(struct exact *exact, struct placement placement, int change)
{
    assert(!bits_has(exact->window.used, placement.word));
    const struct work_grid *window = &exact->window;
    struct word word = exact->lexicon->words[placement.word];
    int32_t at = work_grid_index(window, placement.row, placement.column);
    for (int32_t i = 0; i < word.length; i++, at += work_grid_step(window, placement.down)) {
        bool crosses = window->cells[at] & CELL_LETTER;
        exact->open_letters[word.letters[i]] += crosses ? -change : change;
        if (change > 0 && !crosses)
            ARRAY_PUSH(exact->scope, exact->ends, (struct loose_end){at, !placement.down});
    }
    count_free(exact, placement.word, -change);
}

static struct undo lay(struct exact *exact, struct placement placement)
{
    assert(placement.word >= exact->first_word);
    struct work_grid *window = &exact->window;
    struct undo undo = {window->changes.count, exact->ends.count, exact->score};
    count_open(exact, placement, 1);
    exact->score +=
        work_grid_lay(window, placement.word,
                      work_grid_index(window, placement.row, placement.column), placement.down);
    ARRAY_PUSH(exact->scope, exact->words, placement);
    return undo;
}

static void raise_tally(struct exact *exact)
{
    bignum count = {0};
    bignum_set(exact->scope, &count, exact->count);
    tally_raise(exact->tally, &count);
    bignum_free(exact->scope, &count);
}

static struct decision *push_decision(struct exact *exact, size_t next, struct box box)
{
    ARRAY_RESERVE(exact->scope, exact->decisions, exact->decisions.count + 1);
    struct decision *decision = &exact->decisions.items[exact->decisions.count++];
    decision->next = next;
    decision->box = box;
    decision->has_laid = false;
    return decision;
}

static void decide_on_group(struct exact *exact, struct box box)
{
    assert(exact->groups < exact->puzzle->groups);
    struct decision *decision = push_decision(exact, exact->ends.count, box);
    decision->kind = START_GROUP;
    decision->first_word = exact->first_word;
    decision->place.word = NO_ID;
    exact->groups++;
}

/* Offers or counts a layout whose letters are all settled, and goes on to another group if the
 * rules allow one. */
static void take_layout(struct exact *exact, struct box box)
{
    assert(exact->words.count > 0);
    assert(box.bottom - box.top < exact->height && box.right - box.left < exact->width);
    if (!exact->tally)
        incumbent_offer(exact->incumbent, exact->words, exact->score);
    else if (exact->score >= exact->puzzle->goal &&
             (++exact->count < 1024 || exact->count % 1024 == 0))
        raise_tally(exact);
    if (exact->groups < exact->puzzle->groups)
        decide_on_group(exact, box);
}

/* Pushes the next decision, for one of the loose ends from `next` on. A fragment must be crossed by
 * a word, so it has fewer choices and goes first. */
static void settle(struct exact *exact, size_t next, struct box box)
{
    assert(next <= exact->ends.count);
    struct work_grid *window = &exact->window;
    if (!should_go_on(exact))
        return;
    const struct loose_end *ends = exact->ends.items;
    while (next < exact->ends.count &&
           (window->cells[ends[next].at] & cell_in_word(ends[next].down)))
        next++;
    size_t fragment = next;
    while (fragment < exact->ends.count &&
           !work_grid_is_fragment(window, ends[fragment].at, ends[fragment].down))
        fragment++;
    scope_tick(exact->scope, fragment - next);
    if (next == exact->ends.count) {
        take_layout(exact, box);
        return;
    }
    bool has_fragment = fragment < exact->ends.count;
    struct decision *decision = push_decision(exact, next + !has_fragment, box);
    decision->kind = has_fragment ? CROSS_FRAGMENT : CROSS_LETTER;
    decision->end = ends[has_fragment ? fragment : next];
    decision->openings = work_grid_openings(window, decision->end.at, decision->end.down);
    scope_tick(exact->scope,
               3 * (size_t)(decision->openings.list.end - decision->openings.list.start));
}

/* Each try_ function returns whether it made a choice. Making one may push a new decision and move
 * the stack, so `decision` must not be used afterwards. */
static bool try_word(struct exact *exact, struct decision *decision, struct placement placement,
                     struct box box)
{
    assert(decision == &ARRAY_LAST(exact->decisions) && !decision->has_laid);
    box = box_union(box, box_of(exact->puzzle, placement));
    if (box.bottom - box.top >= exact->height || box.right - box.left >= exact->width)
        return false;
    decision->undo = lay(exact, placement);
    decision->has_laid = true;
    settle(exact, decision->next, box);
    return true;
}

static bool try_crossing(struct exact *exact, struct decision *decision)
{
    assert(decision->kind == CROSS_FRAGMENT || decision->kind == CROSS_LETTER);
    struct work_grid *window = &exact->window;
    struct openings openings = decision->openings;
    bool down = decision->end.down;
    for (const struct occurrence *it = openings.list.start; it < openings.list.end; it++) {
        if (it->word < exact->first_word || it->before > openings.before ||
            it->after > openings.after || bits_has(window->used, it->word))
            continue;
        int32_t start = openings.at - it->before * work_grid_step(window, down);
        decision->openings.list.start = it + 1;
        if (work_grid_try(window, exact->lexicon->words[it->word], start, down) >= 0 &&
            try_word(exact, decision, work_grid_placement(window, it->word, start, down),
                     decision->box))
            return true;
    }
    if (decision->kind == CROSS_FRAGMENT)
        return false;
    decision->kind = LEAVE_UNCROSSED;
    decision->undo.changes = window->changes.count;
    work_grid_close(window, decision->end.at, down);
    exact->open_letters[window->cells[decision->end.at] & CELL_LETTER]--;
    settle(exact, decision->next, decision->box);
    return true;
}

/* Tries the next place for the first word of a new group. Every cell beside an earlier group is
 * blocked by now, so a word that has room keeps clear of them. The first group has one place, in
 * the middle, in either direction. */
static bool try_place(struct exact *exact, struct decision *decision)
{
    struct box box = decision->box;
    struct placement *next = &decision->place;
    bool is_first = exact->words.count == 0;
    int32_t left = box.right - exact->width + 1;
    if (next->word != exact->first_word)
        *next = is_first
                    ? (struct placement){exact->first_word, exact->height - 1, exact->width - 1}
                    : (struct placement){exact->first_word, box.bottom - exact->height + 1, left};
    while (next->row < (is_first ? exact->height : box.top + exact->height)) {
        struct placement place = *next;
        next->down = !next->down;
        if (place.down && (is_first || ++next->column == box.left + exact->width))
            *next = (struct placement){place.word, place.row + 1, left};
        scope_tick(exact->scope, 10);
        if ((is_first || work_grid_has_room(&exact->window, place)) &&
            try_word(exact, decision, place, is_first ? box_of(exact->puzzle, place) : box))
            return true;
    }
    return false;
}

static bool try_group(struct exact *exact, struct decision *decision)
{
    assert(exact->first_word >= decision->first_word);
    for (; exact->first_word < exact->lexicon->word_count; exact->first_word++) {
        uint32_t word = exact->first_word;
        if (decision->place.word != word && !should_go_on(exact))
            break;
        if (bits_has(exact->window.used, word) || exact->lexicon->words[word].length == 0)
            continue;
        if (try_place(exact, decision))
            return true;
        count_free(exact, word, -1);
    }
    while (exact->first_word > decision->first_word)
        if (!bits_has(exact->window.used, --exact->first_word))
            count_free(exact, exact->first_word, 1);
    exact->groups--;
    return false;
}

/* Takes back the top decision's last choice, and makes its next, until none is left. */
static void search(struct exact *exact)
{
    while (exact->decisions.count && !exact->stopped) {
        struct decision *decision = &ARRAY_LAST(exact->decisions);
        if (decision->has_laid) {
            assert(exact->words.count > 0);
            assert(exact->ends.count >= decision->undo.ends &&
                   exact->score >= decision->undo.score);
            struct placement placement = exact->words.items[--exact->words.count];
            exact->ends.count = decision->undo.ends;
            exact->score = decision->undo.score;
            work_grid_undo(&exact->window, decision->undo.changes, placement.word);
            count_open(exact, placement, -1);
            decision->has_laid = false;
        }
        if (decision->kind == LEAVE_UNCROSSED) {
            exact->open_letters[exact->window.cells[decision->end.at] & CELL_LETTER]++;
            work_grid_undo(&exact->window, decision->undo.changes, NO_ID);
        } else if ((decision->kind == START_GROUP ? try_group : try_crossing)(exact, decision)) {
            continue;
        }
        exact->decisions.count--;
    }
}

static void count_all_free(struct exact *exact)
{
    for (uint32_t word = 0; word < exact->lexicon->word_count; word++)
        count_free(exact, word, 1);
}

int64_t exact_ceiling(const struct lexicon *lexicon)
{
    struct exact exact = {.lexicon = lexicon, .puzzle = lexicon->puzzle};
    count_all_free(&exact);
    return bound(&exact);
}

/* `reach` is the most that a layout need measure either way. */
static struct exact *exact_new(struct scope *scope, const struct lexicon *lexicon, int64_t reach,
                               int64_t work)
{
    const struct crozzle *puzzle = lexicon->puzzle;
    struct exact *exact = NEW(scope, struct exact, 1);
    reach = MIN(reach, INT32_MAX / 4);
    int32_t height = (int32_t)MIN(puzzle->height, reach),
            width = (int32_t)MIN(puzzle->width, reach);
    *exact = (struct exact){scope,
                            lexicon,
                            puzzle,
                            work_grid_make(scope, lexicon, 2 * height - 1, 2 * width - 1),
                            height,
                            width,
                            .work_limit = scope->task->work + work};
    count_all_free(exact);
    return exact;
}

void exact_optimise(struct scope *scope, const struct lexicon *lexicon, placement_array given,
                    struct incumbent *incumbent, int64_t work)
{
    task_uses(scope->task, "branch-and-bound");
    scope = scope_open(scope);
    struct exact *exact =
        exact_new(scope, lexicon, lexicon->total_length + lexicon->word_count, work);
    exact->incumbent = incumbent;
    if (given.count) {
        struct box box = box_around(lexicon->puzzle, given);
        for (const struct placement *word = given.items; word < given.items + given.count; word++)
            lay(exact, (struct placement){word->word, word->row - box.top + exact->height - 1,
                                          word->column - box.left + exact->width - 1, word->down});
        exact->groups = 1;
        settle(exact, 0, box_around(lexicon->puzzle, exact->words));
    } else {
        decide_on_group(exact, (struct box){0});
    }
    search(exact);
    assert(exact->stopped ||
           (exact->words.count == given.count && exact->groups == (given.count > 0)));
    if (!exact->stopped)
        incumbent->ceiling = MIN(incumbent->ceiling, wanted(exact) - 1);
    scope_close(scope);
}

/* Groups can lie any distance apart, so with several the whole board matters. */
void exact_count(struct scope *scope, const struct lexicon *lexicon, struct tally *tally)
{
    task_uses(scope->task, "enumeration");
    struct exact *exact =
        exact_new(scope, lexicon, lexicon->puzzle->groups > 1 ? INT64_MAX : lexicon->total_length,
                  UNLIMITED_WORK);
    exact->tally = tally;
    decide_on_group(exact, (struct box){0});
    search(exact);
    assert(exact->stopped || (exact->window.changes.count == 0 && exact->score == 0));
    assert(exact->stopped || bound(exact) == exact_ceiling(lexicon));
    raise_tally(exact);
}
