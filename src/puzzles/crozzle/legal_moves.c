/* A place is decided from the cells around it. The whole grid is judged only if the word would make
 * other words across it, since those may be in use. A place that is refused is next to a laid
 * letter, so on a huge board the limit of the list is soon reached. */
#include "puzzles/crozzle/legal_moves.h"

struct spot {
    int64_t row, column;
};

struct lister {
    struct move_list *list;
    struct scope *scope;
    const struct crozzle *puzzle;
    mark_array marks;
    struct interner spots;  /* that have a letter */
    ARRAY(uint8_t) letters; /* by spot */
    index_array spots_of[MAX_LETTERS + 1];
    ARRAY(uint8_t) crossing;
};

static struct spot along(struct spot spot, bool down, int64_t cells)
{
    return (struct spot){spot.row + (down ? cells : 0), spot.column + (down ? 0 : cells)};
}

/* 0 if there is none. */
static uint8_t letter_at(const struct lister *lister, struct spot spot)
{
    scope_tick(lister->scope, 10);
    uint32_t id = lister->letters.count ? interner_find(&lister->spots, &spot, sizeof spot) : NO_ID;
    return id == NO_ID ? 0 : lister->letters.items[id];
}

/* Sets `crossing` to the run that this letter would make in an empty spot. */
static void read_crossing(struct lister *lister, struct spot spot, bool down, uint8_t own)
{
    int64_t at = 0;
    while (letter_at(lister, along(spot, down, at - 1)))
        at--;
    lister->crossing.count = 0;
    for (uint8_t letter; (letter = at ? letter_at(lister, along(spot, down, at)) : own) != 0; at++)
        ARRAY_PUSH(lister->scope, lister->crossing, letter);
}

static bool passes_judge(struct lister *lister, struct run run)
{
    size_t laid = lister->marks.count;
    marks_add(lister->scope, &lister->marks, lister->puzzle, run);
    struct scope *scope = scope_open(lister->scope);
    bool passes = !judge_partial(scope, lister->puzzle, lister->marks).fault;
    scope_close(scope);
    lister->marks.count = laid;
    return passes;
}

/* The word's first `alone` letters must be in empty spots. */
static bool can_lay(struct lister *lister, struct run run, int32_t alone)
{
    const struct crozzle *puzzle = lister->puzzle;
    struct word word = word_at(puzzle, run.word);
    struct spot start = {run.row, run.column}, last = along(start, run.down, word.length - 1);
    if (MIN(run.row, run.column) < 0 || last.row >= puzzle->height ||
        last.column >= puzzle->width || letter_at(lister, along(start, run.down, -1)) ||
        letter_at(lister, along(last, run.down, 1)))
        return false;
    bool makes_others = false;
    for (int32_t i = 0; i < word.length; i++) {
        struct spot spot = along(start, run.down, i);
        uint8_t there = letter_at(lister, spot);
        if (there && (there != word.letters[i] || i < alone))
            return false;
        if (there)
            continue;
        read_crossing(lister, spot, !run.down, word.letters[i]);
        if (lister->crossing.count == 1)
            continue;
        if (interner_find(&puzzle->words, lister->crossing.items, lister->crossing.count) == NO_ID)
            return false;
        makes_others = true;
    }
    return !makes_others || passes_judge(lister, run);
}

static void offer(struct lister *lister, struct run run, int32_t alone)
{
    scope_tick(lister->scope, 5);
    if (!can_lay(lister, run, alone))
        return;
    struct buffer *out = &lister->list->texts;
    write_word(out, lister->puzzle, word_at(lister->puzzle, run.word));
    buffer_add_string(out, " ");
    buffer_add_number(out, run.row + 1);
    buffer_add_string(out, " ");
    buffer_add_number(out, run.column + 1);
    buffer_add_string(out, run.down ? " down" : " across");
    move_list_end_move(lister->list);
}

static void offer_anywhere(struct lister *lister, uint32_t word, bool down)
{
    const struct crozzle *puzzle = lister->puzzle;
    struct spot end =
        along((struct spot){puzzle->height, puzzle->width}, down, 1 - word_at(puzzle, word).length);
    for (int64_t row = 0; row < end.row && end.column > 0; row++)
        for (int64_t column = 0; column < end.column; column++)
            offer(lister, (struct run){word, row, column, down}, 0);
}

/* Each place is offered for the first of the spots that it shares, and so only once. */
static void offer_crossings(struct lister *lister, uint32_t word, bool down)
{
    struct word letters = word_at(lister->puzzle, word);
    for (int32_t i = 0; i < letters.length; i++) {
        const index_array *spots = &lister->spots_of[letters.letters[i]];
        for (size_t k = 0; k < spots->count; k++) {
            const struct spot *shared = interner_key(&lister->spots, spots->items[k]);
            struct spot start = along(*shared, down, -i);
            offer(lister, (struct run){word, start.row, start.column, down}, i);
        }
    }
}

void list_placements(struct move_list *list, const struct crozzle *puzzle,
                     const struct judgement *laid)
{
    struct scope *scope = list->scratch;
    struct lister lister = {list, scope, puzzle, .spots.scope = scope};
    bool *used = NEW(scope, bool, word_count(puzzle));
    for (size_t i = 0; i < laid->runs.count; i++) {
        used[laid->runs.items[i].word] = true;
        marks_add(scope, &lister.marks, puzzle, laid->runs.items[i]);
    }
    for (size_t i = 0; i < lister.marks.count; i++) {
        struct mark mark = lister.marks.items[i];
        struct spot spot = {mark.row, mark.column};
        uint32_t id = interner_add(&lister.spots, &spot, sizeof spot);
        if (id < lister.letters.count)
            continue;
        ARRAY_PUSH(scope, lister.letters, letter_of(puzzle, mark.character));
        ARRAY_PUSH(scope, lister.spots_of[ARRAY_LAST(lister.letters)], id);
    }
    bool must_cross = laid->runs.count && puzzle->groups == 1;
    for (uint32_t word = 0; word < word_count(puzzle); word++) {
        scope_tick(scope, (size_t)word_at(puzzle, word).length);
        for (int down = 0; down < 2 && !used[word]; down++)
            (must_cross ? offer_crossings : offer_anywhere)(&lister, word, down);
    }
}
